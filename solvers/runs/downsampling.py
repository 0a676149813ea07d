"""A trace at a chart's resolution: true samples only, the lows and highs."""

import numpy as np
from numpy.typing import NDArray

from solvers.arrays import Ints
from solvers.kernel import kernel
from solvers.trace import keep_extremes


@kernel
def downsample(
    points: NDArray[np.void], starts: Ints, ends: Ints, across: int, kept: NDArray[np.void], sizes: Ints
) -> int:
    """Copy each series from start to end into `kept`, at about `across` points to the whole series."""
    total = 0
    for series in range(len(sizes)):
        row, first, before = points[series, : ends[series]], starts[series], total
        width = 2 * row[-1]["step"] / across if len(row) > across else 0.0
        while first < len(row):
            first, total = keep_extremes(row, first, row[first]["step"] + width, kept, total)
        sizes[series] = total - before
    return total
