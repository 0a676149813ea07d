"""Shares, spreads and bins, as plain JSON."""

import math

import numpy as np

from solvers.arrays import Floats, Ints

_Z = 1.959964  # standard deviations that hold 95% of a normal distribution
_MOST_BINS = 25
_NARROWEST_BIN = 0.01  # percent


def proportion(count: int, total: int) -> dict[str, float]:
    """With Wilson's 95% interval, which stays sensible near 0% and 100%."""
    if not total:
        return {"count": 0, "share": 0.0, "low": 0.0, "high": 1.0}
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    reach = _Z * math.sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    low, high = centre - reach if count else 0.0, centre + reach if count < total else 1.0
    return {"count": count, "share": count / total, "low": low, "high": high}


def bin_edges(largest: float, smallest: float = 0, narrowest: float = _NARROWEST_BIN) -> list[float]:
    """From `smallest` past `largest`, in steps of 1, 2 or 5 times a power of ten."""
    least = max((largest - smallest) / _MOST_BINS, narrowest)
    power = 10.0 ** math.floor(math.log10(least))
    width = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)
    bins = range(math.floor(smallest / width), math.floor(largest / width) + 2)
    return [float(f"{width * each:.12g}") for each in bins]


def spread(values: Floats | Ints) -> dict[str, float] | None:
    if not len(values):
        return None
    measures = {"mean": values.mean(), "min": values.min(), "median": np.median(values), "max": values.max()}
    return {name: float(value) for name, value in measures.items()}
