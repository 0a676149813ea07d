import pytest

from solvers.formats import read_tour
from solvers.text import InputError


@pytest.mark.parametrize(
    "text",
    [
        "NAME: t\nTYPE: TOUR\nTOUR_SECTION\n2\n3 1\n-1\n-1\nEOF",
        "2 3 1",
        "2-3-1-2",
        "2→3→1",
        "tour = np.array([1, 2, 0])",
        "Best tour: 2, 3, 1",
        "{2, 3, 1};",
        "[1, 2, 0]",
        "2 -> 3 -> 1 -> 2",
        "3\n1 2 0",
        "city\n2\n3\n1",
    ],
)
def test_tours(text):
    assert read_tour(text.encode(), 3) == [1, 2, 0]


@pytest.mark.parametrize(
    ("text", "words"),
    [("1 2", "2 stops"), ("1\n2\n2", "Line 3"), ("1 2 4", "“4”"), ("1 x 3", "“x”"), ("", "0")],
)
def test_bad_tours(text, words):
    with pytest.raises(InputError, match=words):
        read_tour(text.encode(), 3)
