"""What each run and group scored. Tours are set against the optimum, and other runs against each other."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from solvers.arrays import Bools, Floats, Ints
from solvers.experiments.plan import Plan
from solvers.experiments.results import FAILED, ResultArrays, excess, is_optimal
from solvers.experiments.statistics import bin_edges, proportion, spread
from solvers.problems.binary.base import Formulated
from solvers.runs.scoring import BROKEN


class Scoring(ABC):
    def __init__(self, plan: Plan, results: ResultArrays) -> None:
        self._plan, self._results = plan, results

    @abstractmethod
    def columns(self, group: int, offsets: list[int]) -> dict[str, list[Any]]:
        """What these runs scored, with None where there is nothing to say."""

    @abstractmethod
    def answer(self, group: int, offset: int) -> dict[str, Any]:
        """The fields of a run's `Result` that hold what it found."""

    @abstractmethod
    def exported(self, group: int, offset: int) -> dict[str, Any]:
        """The same, as `tourscape solve --json` gives it."""

    @abstractmethod
    def plotted(self) -> Floats:
        """Each run's place in the histogram, if it is finite."""

    @abstractmethod
    def edges(self, plotted: Floats) -> list[float]:
        """Of the histogram's bins, for these finite values."""

    @abstractmethod
    def statistics(self, group: int, ran: Bools, plotted: Floats) -> dict[str, Any]:
        """A group's shares and spreads, given its finite `plotted` values."""

    @abstractmethod
    def overall(self) -> dict[str, Any]:
        """What the runs are set against."""

    def ranked(self, group: int, offsets: Ints) -> Ints:
        """The best first."""
        return offsets[np.argsort(self._results.costs[group, offsets], kind="stable")]


def scoring_of(plan: Plan, results: ResultArrays) -> Scoring:
    return TourScoring(plan, results) if plan.binary is None else BinaryScoring(plan, results, plan.binary)


class TourScoring(Scoring):
    def columns(self, group: int, offsets: list[int]) -> dict[str, list[Any]]:
        lengths, shortest = self._results.costs[group, offsets], self._results.shortest_by_seed()[offsets]
        return {"length": _finite(lengths), "excess": _finite(excess(lengths, shortest))}

    def answer(self, group: int, offset: int) -> dict[str, Any]:
        if not np.isfinite(length := float(self._results.costs[group, offset])):
            return {"tour": None, "length": None}
        return {"tour": self._results.bests[group, offset].tolist(), "length": length}

    def exported(self, group: int, offset: int) -> dict[str, Any]:
        return self.answer(group, offset)

    def plotted(self) -> Floats:
        return excess(self._results.costs, self._results.shortest_by_seed())

    def edges(self, plotted: Floats) -> list[float]:
        return bin_edges(float(plotted.max(initial=0)))

    def statistics(self, group: int, ran: Bools, plotted: Floats) -> dict[str, Any]:
        lengths = self._results.costs[group]
        count, lengths = int(ran.sum()), lengths[np.isfinite(lengths)]
        return {
            "invalid": proportion(count - len(lengths), count),
            "valid": proportion(len(lengths), count),
            "optimal": proportion(int((plotted == 0).sum()), int((ran & self._results.has_optimum).sum())),
            "length": spread(lengths),
            "excess": spread(plotted),
        }

    def overall(self) -> dict[str, Any]:
        results = self._results
        proved = bool(results.proved.any() and results.proved[results.has_optimum].all())
        known = self._plan.problem is not None and np.isfinite(results.shortest[0])
        return {
            "optimum": {"length": float(results.shortest[0]), "proved": proved} if known else None,
            "proved": proved,
        }


class BinaryScoring(Scoring):
    """Without a cost a run ends at its first solution, so its work and time are those to a solution."""

    def __init__(self, plan: Plan, results: ResultArrays, problem: Formulated) -> None:
        super().__init__(plan, results)
        self._problem, self._measure = problem, plan.measure
        self._has_rules = bool(len(problem.formulation.rules))

    def columns(self, group: int, offsets: list[int]) -> dict[str, list[Any]]:
        results = self._results
        ran = results.statuses[group, offsets] > FAILED
        columns = {}
        if self._has_rules:
            columns[BROKEN.key] = np.where(ran, results.broken[group, offsets], np.array(None)).tolist()
        if self._problem.has_cost:
            columns[self._measure.key] = _finite(self._values(results.costs[group, offsets]))
        return columns | {"work": results.work[group, offsets].tolist()}

    def answer(self, group: int, offset: int) -> dict[str, Any]:
        return {"tour": None, "length": None, "neurons": self._results.bests[group, offset].tolist()}

    def exported(self, group: int, offset: int) -> dict[str, Any]:
        if self._results.statuses[group, offset] == FAILED:
            return dict.fromkeys(("solution", "value", "broken"))
        problem, neurons = self._problem, self._results.bests[group, offset].tolist()
        broken = [str(problem.rule_name(rule)) for rule in problem.broken(neurons)]
        return {"solution": problem.solution(neurons), "value": problem.value(neurons), "broken": broken}

    def plotted(self) -> Floats:
        results = self._results
        if self._problem.has_cost:
            return self._values(results.costs)
        return np.where(results.statuses > FAILED, results.broken, np.nan)

    def edges(self, plotted: Floats) -> list[float]:
        low, high = (float(plotted.min()), float(plotted.max())) if len(plotted) else (0.0, 0.0)
        whole = (plotted == plotted.round()).all()
        edges = bin_edges(high, low, narrowest=max(float(whole), 1e-4 * max(abs(low), abs(high))))
        return [edge - 0.5 for edge in edges] if whole else edges  # so that a bar stands over its number

    def statistics(self, group: int, ran: Bools, plotted: Floats) -> dict[str, Any]:
        results, count = self._results, int(ran.sum())
        kept = np.isfinite(results.costs[group])
        share, broken = proportion(int(kept.sum()), count), {BROKEN.key: spread(results.broken[group][ran])}
        if not self._problem.has_cost:
            effort = {"work_to_solve": results.work, "seconds_to_solve": results.seconds}
            return {
                "solved": share,
                **broken,
                **{key: spread(each[group][kept]) for key, each in effort.items()},
            }
        as_good = int(is_optimal(results.costs[group], results.shortest).sum())
        costs = {"best_found": proportion(as_good, count), self._measure.key: spread(plotted)}
        return {"feasible": share, **broken, **costs} if self._has_rules else costs

    def overall(self) -> dict[str, Any]:
        [best] = _finite(self._values(self._results.shortest))
        return {"best_found": best if self._problem.has_cost else None, "proved": False}

    def ranked(self, group: int, offsets: Ints) -> Ints:
        results = self._results
        keys = (results.work, results.costs, results.broken, results.statuses == FAILED)
        return offsets[np.lexsort([each[group, offsets] for each in keys])]

    def _values(self, costs: Floats) -> Floats:
        return self._measure.sign * costs + 0.0  # never −0


def _finite(values: Floats) -> list[Any]:
    listed: list[Any] = np.where(np.isfinite(values), values, np.array(None)).tolist()
    return listed
