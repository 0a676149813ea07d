"""The statistics of each group, as plain JSON. Shares are of the runs that did not fail."""

from typing import Any

import numpy as np

from solvers.arrays import Floats
from solvers.experiments.plan import Plan
from solvers.experiments.results import FAILED, ResultArrays, is_optimal
from solvers.experiments.scoring import scoring_of
from solvers.experiments.statistics import spread


class Summariser:
    """Remembers each group's statistics until they change, since a page asks several times a second."""

    def __init__(self, plan: Plan, results: ResultArrays) -> None:
        self._plan, self._results, self._scoring = plan, results, scoring_of(plan, results)
        self._known: dict[int, tuple[object, dict[str, Any]]] = {}

    def summary(self) -> dict[str, Any]:
        results, plotted = self._results, self._scoring.plotted()
        edges = self._scoring.edges(plotted[np.isfinite(plotted)])
        for group, done in enumerate(results.done):
            version = (done, results.revisions, edges)
            if group not in self._known or self._known[group][0] != version:
                self._known[group] = version, self._group(group, plotted[group], edges)
        return {
            "measure": self._plan.measure.key,
            **self._scoring.overall(),
            "groups": [dict(statistics) for _, statistics in self._known.values()],
        }

    def _group(self, index: int, plotted: Floats, edges: list[float]) -> dict[str, Any]:
        results, group = self._results, self._plan.groups[index]
        ran, plotted = results.statuses[index] > FAILED, plotted[np.isfinite(plotted)]
        counts, _ = np.histogram(plotted.clip(edges[0], edges[-1]), edges)  # the edges are rounded
        has_optimum = ran & results.has_optimum
        minima, shortest = results.minima[index][has_optimum], results.shortest_by_seed()[has_optimum]
        curves = {"learning": _learning(minima, shortest), "optimal_after": _optimal_after(minima, shortest)}
        return {
            "contender": group.contender,
            "solver": group.first_run.solver,
            "settings": group.settings,
            "cell": list(group.cell),
            "runs": results.done[index],
            "failed": results.done[index] - int(ran.sum()),
            "error": results.first_error(index),
            **self._scoring.statistics(index, ran, plotted),
            "seconds": spread(results.seconds[index][ran]),
            "histogram": {"edges": edges, "counts": counts.tolist()},
            **(curves if self._plan.binary is None else {}),
        }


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
