"""The statistics of each group, as plain JSON. Shares are of the runs that did not fail."""

import math
from typing import Any

import numpy as np

from solvers.arrays import Floats
from solvers.experiments.ledger import FAILED, Ledger, excess, is_optimal
from solvers.experiments.plan import Plan

_Z = 1.959964  # standard deviations that hold 95% of a normal distribution
_MOST_BINS = 25
_NARROWEST_BIN = 0.01  # percent


class Summariser:
    """Remembers each group's statistics until they change, since a page asks several times a second."""

    def __init__(self, plan: Plan, ledger: Ledger) -> None:
        self._plan, self._ledger = plan, ledger
        self._known: dict[int, tuple[object, dict[str, Any]]] = {}

    def summary(self) -> dict[str, Any]:
        ledger = self._ledger
        excesses = excess(ledger.lengths, ledger.yardsticks())
        edges = bin_edges(float(excesses.max(initial=0, where=np.isfinite(excesses))))
        for group, done in enumerate(ledger.done):
            version = (done, ledger.revisions, edges)
            if group not in self._known or self._known[group][0] != version:
                self._known[group] = version, self._group(group, excesses[group], edges)
        proved = bool(ledger.proved.any() and ledger.proved[ledger.judged].all())
        known = self._plan.problem is not None and np.isfinite(ledger.shortest[0])
        return {
            "optimum": {"length": float(ledger.shortest[0]), "proved": proved} if known else None,
            "proved": proved,
            "groups": [dict(statistics) for _, statistics in self._known.values()],
        }

    def _group(self, index: int, excesses: Floats, edges: list[float]) -> dict[str, Any]:
        ledger, group = self._ledger, self._plan.groups[index]
        ran, valid = ledger.statuses[index] > FAILED, np.isfinite(ledger.lengths[index])
        count, valid_count, excesses = int(ran.sum()), int(valid.sum()), excesses[np.isfinite(excesses)]
        judged = ran & ledger.judged
        minima, shortest = ledger.minima[index][judged], ledger.yardsticks()[judged]
        return {
            "contender": group.contender,
            "solver": group.first_run.solver,
            "settings": group.settings,
            "cell": list(group.cell),
            "runs": ledger.done[index],
            "failed": ledger.done[index] - count,
            "invalid": proportion(count - valid_count, count),
            "valid": proportion(valid_count, count),
            "optimal": proportion(int((excesses == 0).sum()), int(judged.sum())),
            "length": _spread(ledger.lengths[index][valid]),
            "excess": _spread(excesses),
            "seconds": _spread(ledger.seconds[index][ran]),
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
