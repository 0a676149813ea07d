"""The colours that carry meaning stay apart for colour-blind viewers, and figures share them."""

import re
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

import app
from solvers.figures.palette import COLOURS, CONTENDER_COLOURS, OUTCOME_COLOURS

ROLES = ("state", "lift", "fade", "valid", "invalid", "heat", "baseline")
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISION = {
    "usual": np.eye(3),
    "protanopia": [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.0520]],
    "deuteranopia": [[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
    "tritanopia": [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]],
}
TO_XYZ = np.array(
    [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]]
)  # white is 1
STATIC = Path(app.__file__).parent / "static"
THEMES = (STATIC / "css/theme.css").read_text("utf-8").split('[data-scheme="dark"]')


def seen(colour, vision):
    """In CIE Lab, where a distance of 2 is just noticeable."""
    rgb = np.frombuffer(bytes.fromhex(colour), np.uint8) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    x, y, z = np.cbrt(TO_XYZ @ np.clip(vision @ linear, 0, 1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("theme", THEMES, ids=["light", "dark"])
@pytest.mark.parametrize("vision", VISION)
def test_any_two_roles_look_different(theme, vision):
    looks = {role: seen(re.search(rf"--{role}: #(\w+)", theme)[1], VISION[vision]) for role in ROLES}
    for first, second in combinations(ROLES, 2):
        assert np.linalg.norm(looks[first] - looks[second]) > 15, (first, second)


def test_exported_figures_have_the_pages_colours():
    light = dict(re.findall(r"--([a-z-]+): (#\w+)", THEMES[0]))
    assert COLOURS.items() <= light.items()

    def names_in(script, constant):
        source = (STATIC / "js/comparing" / script).read_text("utf-8")
        return re.findall(r'"(\w+)"', re.search(rf"const {constant} = ([^;]*);", source)[1])

    outcomes = names_in("scores.js", "OUTCOMES")
    assert dict(zip(outcomes[::2], map(light.get, outcomes[1::2]), strict=True)) == OUTCOME_COLOURS
    assert tuple(map(light.get, names_in("lineup.js", "TINTS"))) == CONTENDER_COLOURS
