import json

import pytest

from tests.formats.samples import read, refusal

MATRIX = [[0, 5, 9], [5, 0, 3], [9, 3, 0]]


@pytest.mark.parametrize(
    "document",
    [
        {
            "status": 1,
            "data": {"stops": [{"name": "A", "lat": 1, "lon": 2}, {"name": "B", "lat": 3, "lon": 4}]},
        },
        {"A": {"lon": 2, "lat": 1}, "B": {"lon": 4, "lat": 3}},
        {"name": ["A", "B"], "lon": [2, 4], "lat": [1, 3]},
        [{"name": "A", "at": {"lng": 2, "lat": 1}}, {"name": "B", "at": {"lng": 4, "lat": 3}}],
    ],
)
def test_places(document):
    cities = read(json.dumps(document)).cities
    assert (cities.geographic, cities.names, cities.points.tolist()) == (True, ("A", "B"), [[1, 2], [3, 4]])


@pytest.mark.parametrize(
    "document",
    [
        {"durations": [[0, 1, 1]] * 3, "distances": MATRIX, "sources": [{"location": [1, 2]}] * 3},
        {"sources_to_targets": [[{"time": 1, "distance": each} for each in row] for row in MATRIX]},
        {"rows": [{"elements": [{"distance": {"value": each}} for each in row]} for row in MATRIX]},
        {"A": {"B": 5, "C": 9}, "B": {"C": 3, "A": 5}, "C": {"A": 9, "B": 3}},
    ],
)
def test_matrices(document):
    assert read(json.dumps(document)).cities.matrix.tolist() == MATRIX


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[[1, 2], [null, null], [3, 4]]", "Item 2"),
        ("[[1, 2], null, [3, 4]]", "Item 2"),
        ('[{"x": 1, "y": 2}, {"x": null, "y": null}]', "Item 2"),
        ('{"distances": [[0, 1], [1, 0], [4, 5]]}', "from 3 places to 2"),
    ],
)
def test_refusals(text, words):
    assert words in refusal(text)
