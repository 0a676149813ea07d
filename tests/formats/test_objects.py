import copy
import pickle
from collections import namedtuple

import numpy as np
import pytest

from solvers import Cities, InputError, InputWarning, experiment, load, optimum, solve

XS, YS, NAMES = [0, 3, 3, 0], [0, 0, 4, 4], ["A", "B", "C", "D"]
POINTS = np.column_stack([XS, YS])
MATRIX = np.array([[0, 3, 5, 4], [3, 0, 4, 5], [5, 4, 0, 3], [4, 5, 3, 0]], dtype=float)


class Frame:
    """As much of a data frame as the reader uses."""

    def __init__(self, values, columns, index=range(4)):
        self.values, self.columns, self.index = values, columns, index

    def __len__(self):
        return len(self.values)

    def to_numpy(self):
        return np.array(self.values, dtype=object)


@pytest.mark.parametrize(
    "holder",
    [
        [XS, YS],
        zip(XS, YS, strict=True),
        zip(NAMES, XS, YS, strict=True),
        dict(zip(NAMES, POINTS, strict=True)),
        {"x": np.array(XS, dtype=float), "y": YS},
        map(complex, XS, YS),
        map(namedtuple("City", "y x"), YS, XS),
        Frame(np.column_stack([[7, 9, 2, 5], YS, XS]), ["demand", "y", "x"], NAMES),
        Frame(POINTS, range(2)),
    ],
)
def test_whatever_holds_points(holder):
    assert load(holder).points.tolist() == POINTS.tolist()


@pytest.mark.parametrize(
    "holder",
    [MATRIX, MATRIX + np.triu(MATRIX * 1e-8), MATRIX + np.diag([np.inf] * 4), Frame(MATRIX, NAMES, NAMES)],
)
def test_a_matrix_is_a_matrix(holder):
    assert load(holder).matrix == pytest.approx(MATRIX)


def test_one_way_distances_are_not_taken_for_points():
    with pytest.raises(InputError, match=r"symmetric|average"):
        solve(MATRIX + np.triu(MATRIX))
    with pytest.warns(InputWarning, match="no distance matrix"):
        load(np.arange(16).reshape(4, 4) ** 2)


def test_the_entry_points_take_the_same_and_warn_at_the_caller(tmp_path):
    (path := tmp_path / "box.csv").write_text("x,y\n0,0\n3,0\n3,4\n0,4\nTotal,6,8")
    with pytest.warns(InputWarning, match="Total") as caught:
        made = [solve(path), optimum(str(path)), experiment(path, runs=1, workers=1), load(path)]
    assert [each.filename for each in caught] == [__file__] * 4
    assert made[0].length == made[1].length == solve(MATRIX).length == optimum([XS, YS]).length == 14


def test_cities_cannot_change_under_their_distances():
    cities = Cities(points=(own := POINTS.astype(float)))
    assert cities.length(range(4)) == 14
    for each in (cities, copy.deepcopy(cities), pickle.loads(pickle.dumps(cities, protocol=4))):
        with pytest.raises(ValueError, match="read-only"):
            each.points[0] = 9
    assert cities.model_copy(update={"points": 2 * own}).length(range(4)) == 28
    assert all(each.flags.writeable for each in (own, cities.space.table, cities.positions))
