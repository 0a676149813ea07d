"""The statistics of each group, as plain JSON. Shares are of the runs that did not fail."""

import math
from typing import Any

import numpy as np

from solvers.arrays import Floats
from solvers.experiments.plan import Plan
from solvers.experiments.results import FAILED, ResultArrays, excess, is_optimal

_Z = 1.959964  # standard deviations that hold 95% of a normal distribution
_MOST_BINS = 25
_NARROWEST_BIN = 0.01  # percent


class Summariser:
    """Remembers each group's statistics until they change, since a page asks several times a second."""

    def __init__(self, plan: Plan, results: ResultArrays) -> None:
        self._plan, self._results = plan, results
        self._known: dict[int, tuple[object, dict[str, Any]]] = {}

    def summary(self) -> dict[str, Any]:
        results = self._results
        excesses = excess(results.lengths, results.shortest_by_seed())
        edges = bin_edges(float(excesses.max(initial=0, where=np.isfinite(excesses))))
        for group, done in enumerate(results.done):
            version = (done, results.revisions, edges)
            if group not in self._known or self._known[group][0] != version:
                self._known[group] = version, self._group(group, excesses[group], edges)
        proved = bool(results.proved.any() and results.proved[results.has_optimum].all())
        known = self._plan.problem is not None and np.isfinite(results.shortest[0])
        return {
            "optimum": {"length": float(results.shortest[0]), "proved": proved} if known else None,
            "proved": proved,
            "groups": [dict(statistics) for _, statistics in self._known.values()],
        }

    def _group(self, index: int, excesses: Floats, edges: list[float]) -> dict[str, Any]:
        results, group = self._results, self._plan.groups[index]
        ran, valid = results.statuses[index] > FAILED, np.isfinite(results.lengths[index])
        count, valid_count, excesses = int(ran.sum()), int(valid.sum()), excesses[np.isfinite(excesses)]
        has_optimum = ran & results.has_optimum
        minima, shortest = results.minima[index][has_optimum], results.shortest_by_seed()[has_optimum]
        return {
            "contender": group.contender,
            "solver": group.first_run.solver,
            "settings": group.settings,
            "cell": list(group.cell),
            "runs": results.done[index],
            "failed": results.done[index] - count,
            "error": results.first_error(index),
            "invalid": proportion(count - valid_count, count),
            "valid": proportion(valid_count, count),
            "optimal": proportion(int((excesses == 0).sum()), int(has_optimum.sum())),
            "length": _spread(results.lengths[index][valid]),
            "excess": _spread(excesses),
            "seconds": _spread(results.seconds[index][ran]),
            "histogram": {"edges": edges, "counts": np.histogram(excesses, edges)[0].tolist()},
            "learning": _learning(minima, shortest),
            "optimal_after": _optimal_after(minima, shortest),
        }


def proportion(count: int, total: int) -> dict[str, float]:
    """With Wilson's 95% interval, which stays sensible near 0% and 100%."""
    if not total:
        return {"count": 0, "share": 0.0, "low": 0.0, "high": 1.0}
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    reach = _Z * math.sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    low, high = centre - reach if count else 0.0, centre + reach if count < total else 1.0
    return {"count": count, "share": count / total, "low": low, "high": high}


def bin_edges(largest: float) -> list[float]:
    """From 0 past `largest`, in steps of 1, 2 or 5 times a power of ten."""
    least = max(largest / _MOST_BINS, _NARROWEST_BIN)
    power = 10.0 ** math.floor(math.log10(least))
    width = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)
    return [round(width * each, 6) for each in range(int(largest / width) + 2)]


def _spread(values: Floats) -> dict[str, float] | None:
    if not len(values):
        return None
    measures = {"mean": values.mean(), "min": values.min(), "median": np.median(values), "max": values.max()}
    return {name: float(value) for name, value in measures.items()}


def _learning(minima: Floats, shortest: Floats) -> dict[str, dict[str, list[float]]] | None:
    if not minima.shape[2]:
        return None
    return {name: _shares(minima[:, kind], shortest) for kind, name in enumerate(("state", "best"))}


def _optimal_after(minima: Floats, shortest: Floats) -> dict[str, int | None] | None:
    """A rule that goes on learning leaves the optimum again, so having found it is not standing on it."""
    if not minima.size:
        return None
    runs = len(minima)
    standing, found = is_optimal(minima, shortest[:, None, None]).sum(axis=0)
    met = {"half_found": 2 * found >= runs, "all_found": found == runs, "all_at_once": standing == runs}
    firsts = {name: int(steps.argmax()) if steps.any() else None for name, steps in met.items()}
    return {"runs": runs, "found": int(found[-1]), "most_at_once": int(standing.max()), **firsts}


def _shares(lengths: Floats, shortest: Floats) -> dict[str, list[float]]:
    valid = np.isfinite(lengths)
    outcomes = {"invalid": ~valid, "valid": valid, "optimal": is_optimal(lengths, shortest[:, None])}
    return {name: (met.sum(axis=0) / max(len(met), 1)).tolist() for name, met in outcomes.items()}
