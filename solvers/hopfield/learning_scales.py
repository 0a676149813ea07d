"""Maps whose choices are far finer than their size: tight clusters, and cities near a line.

One temperature cannot serve both scales, so the fine one is brought up to the coarse. Tours that agree on the
coarse route keep their ranking exactly. Any other map is left as it is.
"""

import numpy as np

from solvers.arrays import Floats

_TIGHT = 4.0  # how many times the widest cluster fits into the narrowest gap between clusters
_MAGNIFIED = 0.4  # the share of that gap which it is made to fill
_OUTLIERS = 2  # with no more cities outside the largest cluster, tolls are enough
_THIN = 0.15  # a line's width, as a share of the length of its middle
_GAP_KEPT = 0.35  # in widths: still too dear to cross four times
ROUNDING = 1e-12  # of the longest distance


def on_one_scale(distances: Floats) -> Floats:
    return _with_gaps_closed(_with_clusters_magnified(distances))


def _with_clusters_magnified(distances: Floats) -> Floats:
    """Split each distance into the mean between two clusters and a rest, and magnify the rest."""
    n = len(distances)
    ladder = np.sort(distances[np.triu_indices(n, 1)])[n // 3 :]  # a few close pairs are not clusters
    ladder = ladder[ladder > ROUNDING * ladder[-1]]
    jumps = ladder[1:] / ladder[:-1]
    if jumps.max(initial=0) < _TIGHT:
        return distances
    together = distances <= ladder[jumps.argmax()]
    if together.sum(axis=1).max() >= n - _OUTLIERS:
        return distances
    averaging = together / together.sum(axis=1, keepdims=True)
    coarse = np.where(together, 0.0, averaging @ distances @ averaging.T)
    magnified: Floats = coarse + _MAGNIFIED * jumps.max() * (distances - coarse)
    return (magnified + magnified.T) / 2


def _with_gaps_closed(distances: Floats) -> Floats:
    """A tour that goes out and back crosses each gap along the line twice, so wide gaps can be narrowed."""
    first, last = np.unravel_index(distances.argmax(), distances.shape)
    span = distances[first, last]
    if span <= 0:
        return distances
    along = span / 2 * ((distances[first] / span) ** 2 - (distances[last] / span) ** 2)
    width = np.abs(distances - np.abs(along[:, None] - along)).max()
    if not ROUNDING * span < width < _THIN * np.ptp(np.quantile(along, [0.2, 0.8])):
        return distances
    order, closed = along.argsort(), np.zeros(len(along))
    closed[order[1:]] = np.maximum(np.diff(along[order]) - _GAP_KEPT * width, 0).cumsum()
    narrowed: Floats = distances - np.abs(closed[:, None] - closed)
    return narrowed
