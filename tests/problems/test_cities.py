import pickle

from solvers.problems import presets


def test_cities_travel_to_a_worker_without_their_cached_distances():
    cities = presets.uniform(100)
    before = len(pickle.dumps(cities))
    assert cities.distances.shape == (100, 100)
    assert len(pickle.dumps(cities)) == before
    assert (pickle.loads(pickle.dumps(cities)).distances == cities.distances).all()
