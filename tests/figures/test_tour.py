import re
import subprocess
import sys
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.text import Text

from solvers import Cities, InputError, Queens, solve
from solvers.figures.tour import Solution, tour_figure
from solvers.problems.presets import uniform
from tests.servers import ROOT


def drawn(cities):
    return ElementTree.fromstring(solve(cities, "local-search")._repr_svg_())


def texts(svg):
    return [each.text for each in svg.findall(".//{*}text")]


def test_names_stay_text():
    names = ("$\\frac{$", "<b>x</b>", "=1+1", "北京", "$x^2$")
    assert set(names) <= set(texts(drawn(Cities(points=uniform(5).points, names=names, title="\x00$^$"))))


def test_both_axes_have_one_scale():
    path = drawn(Cities(points=[[0, 0], [6, 0], [6, 1], [0, 1]])).find(".//*[@id='tour']/{*}path")
    width, height = np.ptp(np.array(re.findall(r"[\d.]+", path.get("d")), float).reshape(-1, 2), axis=0)
    assert width / height == pytest.approx(6)


def test_the_map_says_what_kind_it_is():
    globe = texts(drawn(Cities(metric="great-circle", points=[[-18, 178], [-21, -175], [-14, -171]])))
    assert {"180°", "20°S"} <= set(globe)
    assert "multidimensional scaling" in "".join(
        texts(drawn(Cities(metric="matrix", matrix=uniform(5).distances)))
    )


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("points", [[[0, 0]], [[5, 5]] * 4, [[0, 0], [0, 1], [0, 2]], [[1, 2, 3], [4, 5, 6]]])
def test_degenerate_cities_are_drawn(points):
    assert "A" in texts(drawn(Cities(points=points)))


def test_the_extension_picks_the_format(tmp_path):
    result = solve(uniform(3))
    result.plot(tmp_path / "map.pdf")
    assert (tmp_path / "map.pdf").read_bytes().startswith(b"%PDF")
    with pytest.raises(InputError, match="png"):
        result.plot(tmp_path / "map.doc")


def test_a_result_is_brief_and_a_network_has_no_picture():
    result = solve(uniform(500), "local-search", steps=1)
    assert len(repr(result)) < 120
    assert len(str(result)) < 120
    assert solve(Queens(), "queens", steps=1)._repr_svg_() is None


def test_optimum_stays_a_function_and_matplotlib_waits_until_needed():
    code = """
import sys, solvers.bounds.best_known, solvers.exports
from solvers import Cities, optimum
print(optimum(Cities(points=[[0, 0], [3, 4]])).length, "matplotlib" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "10.0 False\n"


def test_a_flat_map_has_axes_and_a_legend():
    assert {"x", "y", "100", "Tour", "Cities"} <= set(
        texts(drawn(Cities(points=[[0, 0], [100, 0], [50, 80]])))
    )


def test_names_never_overprint_and_those_left_out_are_counted():
    points = np.vstack([np.random.default_rng(1).normal(0, 1, (58, 2)), [[-90, -60], [90, 60]]])
    cities = Cities(points=points, names=tuple(f"Town number {index}" for index in range(60)))
    figure = tour_figure(Solution(cities, list(range(60)), 1.0, "local-search", 1, 0))
    figure.draw_without_rendering()
    words = figure.axes[0].texts
    boxes = [Text.get_window_extent(each) for each in words if each.get_text() in cities.names]
    assert len(boxes) > 6
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert f"Names left out for lack of room: {60 - len(boxes)}." in [each.get_text() for each in words]
