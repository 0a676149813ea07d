"""Ready-made cities, in the unit square unless they are a textbook's."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from solvers.arrays import Floats
from solvers.problems.cities import Cities
from solvers.text import Text


def classic() -> Cities:
    """Hopfield and Tank's ten cities."""
    x = [0.4000, 0.2439, 0.1707, 0.2293, 0.5171, 0.8732, 0.6878, 0.8488, 0.6683, 0.6195]
    y = [0.4439, 0.1463, 0.2293, 0.7610, 0.9414, 0.6536, 0.5219, 0.3609, 0.2536, 0.2634]
    return Cities(points=np.column_stack([x, y]))


def five_cities() -> Cities:
    """The textbook's worked example of local search."""
    rows = [[0, 10, 15, 6, 2], [10, 0, 8, 13, 9], [15, 8, 0, 20, 15], [6, 13, 20, 0, 5], [2, 9, 15, 5, 0]]
    return Cities(metric="matrix", matrix=np.array(rows, dtype=np.float64))


def uniform(count: int, seed: int = 0) -> Cities:
    return _placed(np.random.default_rng(seed).random((count, 2)))


def circle(count: int, seed: int = 0) -> Cities:
    angles = 2 * np.pi * np.random.default_rng(seed).permutation(count) / count
    return _placed(0.5 + 0.5 * np.column_stack([np.cos(angles), np.sin(angles)]))


def grid(count: int, seed: int = 0) -> Cities:
    side = math.ceil(math.sqrt(count))
    rows, columns = np.divmod(np.random.default_rng(seed).permutation(count), side)
    return Cities(points=np.column_stack([columns, side - 1 - rows]) / 2.0 ** math.ceil(math.log2(side)))


def clusters(count: int, seed: int = 0) -> Cities:
    rng = np.random.default_rng(seed)
    centres = 0.1 + 0.8 * rng.random((max(3, round(math.sqrt(count) / 1.5)), 2))
    spread = 0.11 / math.sqrt(len(centres))
    return _placed(centres[np.arange(count) % len(centres)] + rng.normal(0, spread, (count, 2)))


def _placed(points: Floats) -> Cities:
    """Rounded, to keep links short."""
    return Cities(points=points.round(4 if len(points) < 1000 else 6))


@dataclass(frozen=True)
class Preset:
    title: Text
    make: Callable[[int, int], Cities]  # from a count and a seed, which a fixed example ignores


PRESETS = {
    "classic": Preset(Text("Classic 10", "经典 10 城"), lambda count, seed: classic()),
    "random": Preset(Text("Random", "随机"), uniform),
    "circle": Preset(Text("Circle", "圆"), circle),
    "grid": Preset(Text("Grid", "网格"), grid),
    "clusters": Preset(Text("Clusters", "聚簇"), clusters),
    "five": Preset(Text("Textbook 5", "教材 5 城"), lambda count, seed: five_cities()),
}
