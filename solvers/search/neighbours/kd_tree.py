"""A k-d tree that finds the nearest points, overall or in one quadrant.

SciPy's cannot search by quadrant, and takes longer to import than a thousand cities take to solve.
"""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.kernel import inner_kernel, inner_part, kernel

ANYWHERE = 4  # after the four quadrants of the first two axes
NOBODY = -1
_LEAF_POINTS = 12
_MOST_NODES = 300  # of one search: only many dimensions reach it, and get nearly the nearest


class Tree(NamedTuple):
    """Node 1 is the root, and node v has the children 2v and 2v+1."""

    points: Floats  # reordered so that each node holds a range of rows
    names: Ints  # the row that each point came from
    ranges: Ints
    lows: Floats  # the corners of each node's box
    highs: Floats


def unsplit_tree(points: Floats) -> Tree:
    nodes = 2 << (len(points) // _LEAF_POINTS).bit_length()
    ranges = np.zeros((nodes, 2), np.int64)
    ranges[1, 1] = len(points)
    lows, highs = np.empty((2, nodes, points.shape[1]))
    return Tree(np.array(points, order="C"), np.arange(len(points)), ranges, lows, highs)


@kernel
def split_level(tree: Tree, level: int) -> None:
    """Measure the boxes of one level's nodes, and halve each along its longest side."""
    points, _, ranges, lows, highs = tree
    for node in range(1 << level, 2 << level):
        first, end, widest = ranges[node, 0], ranges[node, 1], 0
        for axis in range(points.shape[1]):
            low, high = np.inf, -np.inf
            for row in range(first, end):
                low, high = min(low, points[row, axis]), max(high, points[row, axis])
            lows[node, axis], highs[node, axis] = low, high
            if high - low > highs[node, widest] - lows[node, widest]:
                widest = axis
        if 2 * node < len(ranges):
            middle = (first + end) // 2
            _partition(tree, widest, first, end - 1, middle)
            ranges[2 * node, 0], ranges[2 * node, 1] = first, middle
            ranges[2 * node + 1, 0], ranges[2 * node + 1, 1] = middle, end


@inner_part
def _partition(tree: Tree, axis: int, first: int, last: int, middle: int) -> None:
    """Hoare's selection: no row before `middle` is greater than one after it."""
    points, names = tree.points, tree.names
    while first < last:
        pivot, up, down = points[middle, axis], first, last
        while up <= down:
            while points[up, axis] < pivot:
                up += 1
            while points[down, axis] > pivot:
                down -= 1
            if up <= down:
                names[up], names[down] = names[down], names[up]
                for each in range(points.shape[1]):
                    points[up, each], points[down, each] = points[down, each], points[up, each]
                up, down = up + 1, down - 1
        first, last = up if down < middle else first, down if middle < up else last


@kernel
def find_nearest(tree: Tree, first: int, quadrant: int, found: Ints, gaps: Floats, stack: Ints) -> None:
    """For the tree's rows from `first` on, fill `found` with the nearest rows. `gaps` starts infinite."""
    points, ranges = tree.points, tree.ranges
    for query in range(len(found)):
        row, stack[0], depth = first + query, 1, 1
        for _ in range(_MOST_NODES):
            if depth == 0:
                break
            depth -= 1
            node = stack[depth]
            if _gap_to_box(tree, row, node, quadrant) >= gaps[query, -1]:
                continue
            if 2 * node < len(ranges):
                left, right = 2 * node, 2 * node + 1
                if ranges[node, 0] <= row < ranges[node, 1]:  # so twins find their own leaf's twins
                    nearer = left + (row >= ranges[left, 1])
                else:
                    nearer = left + (
                        _gap_to_box(tree, row, right, quadrant) < _gap_to_box(tree, row, left, quadrant)
                    )
                stack[depth], stack[depth + 1] = nearer ^ 1, nearer
                depth += 2
                continue
            for other in range(ranges[node, 0], ranges[node, 1]):
                gap = 0.0
                for axis in range(points.shape[1]):
                    gap += (points[other, axis] - points[row, axis]) ** 2
                x, y = points[other, 0] - points[row, 0], points[other, 1] - points[row, 1]
                if gap < gaps[query, -1] and other != row and _reaches(quadrant, x, x, y, y):
                    insert(found[query], gaps[query], other, gap)


@inner_kernel
def insert(found: Ints, keys: Floats, item: int, key: float) -> None:
    """Put an item into a short list that is sorted by key. The last one drops out."""
    place = len(found) - 1
    while place > 0 and keys[place - 1] > key:
        found[place], keys[place] = found[place - 1], keys[place - 1]
        place -= 1
    found[place], keys[place] = item, key


@inner_kernel
def _gap_to_box(tree: Tree, row: int, node: int, quadrant: int) -> float:
    points, _, _, lows, highs = tree
    x, y = points[row, 0], points[row, 1]
    if not _reaches(quadrant, lows[node, 0] - x, highs[node, 0] - x, lows[node, 1] - y, highs[node, 1] - y):
        return np.inf
    gap = 0.0
    for axis in range(points.shape[1]):
        gap += max(lows[node, axis] - points[row, axis], points[row, axis] - highs[node, axis], 0.0) ** 2
    return gap


@inner_kernel
def _reaches(quadrant: int, left: float, right: float, bottom: float, top: float) -> bool:
    """Whether a box reaches into a quadrant. Each quadrant owns one half-axis, and none the origin."""
    if quadrant == 0:
        return right > 0 and top >= 0
    if quadrant == 1:
        return left <= 0 and top > 0
    if quadrant == 2:
        return left < 0 and bottom <= 0
    return quadrant == ANYWHERE or (right >= 0 and bottom < 0)
