"""A trace at a chart's resolution: true samples only, the lows and highs."""

import numpy as np
from numpy.typing import NDArray

from solvers.arrays import Ints
from solvers.kernel import kernel


@kernel
def outline(
    points: NDArray[np.void], starts: Ints, ends: Ints, across: int, kept: NDArray[np.void], sizes: Ints
) -> int:
    """Copy each series from start to end into `kept`, at about `across` points to the whole series."""
    total = 0
    for series in range(len(sizes)):
        row, first, last, before = points[series], starts[series], ends[series] - 1, total
        width = 2 * row[last]["step"] / across if last >= across else 0.0
        while first <= last:
            low, high, end = first, first, first + 1
            while end <= last and row[end]["step"] < row[first]["step"] + width:
                low = end if row[end]["value"] < row[low]["value"] else low
                high = end if row[end]["value"] > row[high]["value"] else high
                end += 1
            kept[total] = row[min(low, high)]
            if low != high:
                total += 1
                kept[total] = row[max(low, high)]
            total, first = total + 1, end
        sizes[series] = total - before
    return total
