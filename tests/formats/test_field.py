"""Files in the forms that course material comes in. `field/EXPECTED.tsv` gives each one's right value."""

import re
from pathlib import Path

import pytest

from tests.formats.samples import read, refusal

FOLDER = Path(__file__).with_name("field")
ROWS = [line.split("\t") for line in (FOLDER / "EXPECTED.tsv").read_text("utf-8").splitlines()[1:]]
METRICS = {"planar": ("euclidean", "EUC_2D"), "great-circle": ("great-circle",), "matrix": ("matrix",)}
# What the message must say, and the options that follow its advice.
REFUSED = {
    "road-asymmetric.csv": ("average", {"asymmetric": "average"}),
    "X-error3.xlsx": (r"(?=.*\b4\b).*#REF!", None),
    "X-formula.xlsx": ("formula", None),
}


@pytest.mark.parametrize(("name", "expected"), [(name, expected) for name, _, expected in ROWS])
def test_a_file_gives_its_right_value(name, expected):
    data, options = (FOLDER / name).read_bytes(), {"encoding": "big5"} if "big5" in expected else {}
    if name in REFUSED:
        words, options = REFUSED[name]
        assert re.search(words, refusal(data))
        if options is None:
            return
    if expected.startswith("ambiguous"):
        assert "add the header x y x y" in refusal(data)
        data = b"x y x y\n" + data
    reading = read(data, **options)
    cities = reading.cities
    count = re.search(r"(\d+) cities", expected)
    names = re.search(r"names (.*)", expected.replace("1..5", "1, 2, 3, 4, 5"))
    assert count or names
    if count:
        assert len(cities) == int(count[1])
    if names:
        assert cities.names == tuple(names[1].split(", "))
    if metric := re.search("|".join(METRICS), expected):
        assert cities.metric in METRICS[metric[0]]
    if length := re.search(r"(?:planar, |circle, |matrix, |\()([\d.]+)", expected):
        assert cities.length(range(len(cities))) == pytest.approx(float(length[1]), abs=5e-4)
    if first := re.search(r"first name (\w+)", expected):
        assert cities.names[0] == first[1]
    assert reading.notes or "with a note" not in expected
    assert cities.names or "named" not in expected
