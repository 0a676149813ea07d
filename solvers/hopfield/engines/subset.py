"""A subset of 0…n−1 that a kernel can add to, take from and go through, each at a constant cost an item."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Bools, Indices, Ints
from solvers.kernel import inner_kernel


class Subset(NamedTuple):
    items: Indices  # the first `size` of them
    holds: Bools
    size: Ints

    @property
    def listed(self) -> Ints:
        return self.items[: self.size[0]].astype(np.int64)


def subset_where(holds: Bools) -> Subset:
    items = np.argsort(~holds, kind="stable").astype(np.uint32)
    return Subset(items, holds.copy(), np.array([np.count_nonzero(holds)], np.int64))


@inner_kernel
def include(subset: Subset, item: int) -> None:
    if not subset.holds[item]:
        subset.holds[item], subset.items[subset.size[0]] = True, item
        subset.size[0] += 1


@inner_kernel
def take(subset: Subset, place: int) -> int:
    """Remove the item at this place. The last one takes the place, so go through a subset backwards."""
    item: int = subset.items[place]
    subset.size[0] -= 1
    subset.holds[item], subset.items[place] = False, subset.items[subset.size[0]]
    return item
