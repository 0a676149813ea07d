"""The paper's table: the learning steps at which one run's route changes."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from solvers import limits
from solvers.arrays import Ints
from solvers.clock import MINIMUM, ROUND
from solvers.experiments.results import TIE
from solvers.experiments.words import assignments
from solvers.exports.table import csv_text
from solvers.problems.cities import Cities
from solvers.runs.playhead import Playhead
from solvers.runs.reading import present_tour
from solvers.runs.result import NOT_CITIES
from solvers.runs.run import Run
from solvers.runs.solving import TimedRun
from solvers.text import InputError
from solvers.validation import Model
from solvers.view import Matrix

TabulatedSteps = Annotated[int, Field(ge=0, le=limits.TABULATED_STEPS)]
_COLUMNS = ("learning_step", "steps", "updates", "energy", "length", "new_best")


class _Request(Model):
    learning_steps: TabulatedSteps


@dataclass(frozen=True)
class RouteTable:
    rows: list[dict[str, Any]]
    learning_steps: int  # that were followed: fewer than asked for if the run ended, or the time was up
    timed_out: bool


def learning_table(run: Run, learning_steps: int) -> list[dict[str, Any]]:
    """A row for the first minimum, and for each later one that is another tour than the row before."""
    return tabulate(run, learning_steps).rows


def tabulate(run: Run, learning_steps: int, seconds: float | None = None) -> RouteTable:
    if not isinstance(cities := run.problem, Cities):
        raise InputError(NOT_CITIES())
    last = _Request.checked({"learning_steps": learning_steps}).learning_steps
    timed, shortest = TimedRun(run, seconds), math.inf
    rows: list[dict[str, Any]] = []
    timed.advance({ROUND: 1, MINIMUM: 1})
    playhead = timed.playhead
    sweep = playhead.step if playhead.count(ROUND) else None
    for learning_step in range(last + 1):
        timed.advance(goal := {MINIMUM: learning_step + 1})
        if not playhead.reached(goal):
            return RouteTable(rows, max(learning_step - 1, 0), timed_out=True)
        route = _route(present_tour(playhead))
        if not rows or route not in (None, rows[-1]["route"]):
            length = math.inf if route is None else cities.length(route)
            tour = {"length": route and length, "new_best": length < shortest * (1 - TIE), "route": route}
            rows.append({"learning_step": learning_step, **_progress(playhead, sweep), **tour})
            shortest = min(shortest, length)
        if playhead.ended:
            break
    return RouteTable(rows, learning_step, timed_out=False)


def table_csv(tables: Iterable[tuple[Run, list[dict[str, Any]]]], partial: bool = False) -> str:
    """Each run's rows, with the routes by the cities' names. `partial` says that some are missing."""
    lines = (
        [run.solver, run.seed, *(row[name] for name in _COLUMNS), *_described(run, row["route"]), partial]
        for run, rows in tables
        for row in rows
    )
    return csv_text(["solver", "seed", *_COLUMNS, "route", "parameters", "map", "cities", "partial"], lines)


def _described(run: Run, route: list[int] | None) -> list[object]:
    cities = run.problem
    assert isinstance(cities, Cities)
    named = " → ".join(cities.labels[city] for city in route) if route else None
    return [named, assignments(run.parameters), cities.title, len(cities)]


def _route(tour: Ints | None) -> list[int] | None:
    """From city 0 toward its lower neighbour: a tour that has only shifted or turned round is no change."""
    if tour is None:
        return None
    order: list[int] = tour.tolist()
    first = order.index(0)
    rest = order[first + 1 :] + order[:first]
    return [0, *min(rest, rest[::-1])]


def _progress(playhead: Playhead, sweep: int | None) -> dict[str, Any]:
    """Only a network has updates and an energy. `sweep` is the steps in one, if the first was completed."""
    solver = playhead.solver
    view = solver.observe(playhead.state, None)
    neurons = next((layer.values.size for layer in view.layers if isinstance(layer, Matrix)), None)
    energy = view.levels.get(solver.charts[0].series[0], math.nan) if neurons else math.nan
    return {
        "steps": playhead.step,
        "updates": neurons and _updates(playhead, neurons, sweep or neurons),
        "energy": float(energy) if math.isfinite(energy) else None,
    }


def _updates(playhead: Playhead, neurons: int, sweep: int) -> int:
    """A change of weights updates no neuron. It is a round of one step, `sweep - 1` short of a sweep."""
    missing_steps = max(0, sweep * playhead.count(ROUND) - playhead.step)
    weight_changes = missing_steps // (sweep - 1) if sweep > 1 else 0
    return round((playhead.step - weight_changes) * neurons / sweep)
