import numpy as np

from solvers import Cities
from solvers.problems.editing import with_city
from solvers.problems.graticule import graticule

PACIFIC = Cities(metric="great-circle", points=[[-18, 178], [-14, -172], [-21, -175], [-17, 168]])


def test_a_map_across_the_date_line_keeps_its_distances():
    drawn = np.linalg.norm(PACIFIC.layout[:, None] - PACIFIC.layout, axis=2)
    assert np.allclose(drawn, PACIFIC.distances, rtol=0.005)
    assert {"180°", "175°W", "175°E", "20°S"} <= {label for label, _ in graticule(PACIFIC)}


def test_a_city_added_on_a_line_has_its_latitude():
    place = dict(graticule(PACIFIC))["20°S"][10]
    assert np.isclose(with_city(PACIFIC, place.tolist()).points[-1, 0], -20)


def test_a_pole_and_the_whole_world_have_finite_lines():
    for points in ([[90, 0]], [[0, 0], [0, 180], [90, 0], [-90, 0]], [[89.999, 0], [89.999, 90]]):
        lines = graticule(Cities(metric="great-circle", points=points))
        assert 0 < len(lines) < 100
        assert all(np.isfinite(line).all() for _, line in lines)
