"""What the page is told about a file."""

import json
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest


def read(server, text, query="cities=4"):
    with urlopen(f"{server.url}/api/read?{query}", text.encode()) as answer:
        return json.load(answer)


@pytest.mark.parametrize(
    "text",
    [
        "1 3 2 4",
        "1\n3\n2\n4\n",
        "city\r\n1\r\n3\r\n2\r\n4",
        "[0, 2, 1, 3]",
        "tour = [0, 2, 1, 3, 0]",
        "1-3-2-4",
        "4\n0 2 1 3",
    ],
)
def test_a_plain_list_of_numbers_is_a_tour(server, text):
    assert read(server, text)["tour"] == [0, 2, 1, 3]


def test_a_wrong_list_is_refused_as_a_tour(server):
    with pytest.raises(HTTPError) as refusal:
        read(server, "1 3 3")
    with refusal.value as answer:
        assert b"stops" in answer.read()


@pytest.mark.parametrize("text", ["1 3\n2 4", "[[1, 3], [2, 4]]", "x,y\n1,3\n2,4", "1.05 3\n2 4"])
def test_pairs_are_cities_even_if_their_numbers_would_make_a_tour(server, text):
    assert read(server, text)["count"] == 2


def test_averaging_is_offered_only_where_it_helps(server):
    roads = ",A,B,C,D\nA,0,5,9,4\nB,7,0,3,7\nC,9,3,0,6\nD,4,7,6,0\n"
    assert read(server, roads)["averageable"]
    assert read(server, roads, "asymmetric=average")["count"] == 4
    assert not read(server, "x,y\n0,0\n1,nan\n2,2\n")["averageable"]
