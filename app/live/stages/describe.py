"""Problems, solvers and states as the page wants them."""

import math
from typing import Any

import numpy as np

from app.live.stages import tours
from app.live.stages.graph_layout import layout
from solvers import menu
from solvers.clock import STEP
from solvers.parameters import Parameters
from solvers.problems.binary.general import BinaryProblem
from solvers.problems.binary.graphs import Colouring, Graph
from solvers.problems.cities import Cities
from solvers.problems.graticule import graticule
from solvers.problems.kinds import Problem
from solvers.problems.metric import EARTH_RADIUS
from solvers.registry import solver_class
from solvers.runs.run import Run, new_run
from solvers.runs.timeline import Timeline
from solvers.solver import Unit
from solvers.text import Message, format_number
from solvers.view import Edges, Focus, Layer, Matrix, Tour


def problem(cities: Problem, framing: int) -> dict[str, object]:
    if not isinstance(cities, Cities):
        return {"kind": cities.kind, "count": len(cities), **_without_cities(cities)}
    return {
        "kind": cities.kind,
        "title": cities.title,
        "metric": cities.metric,
        "count": len(cities),
        "dimensions": cities.layout.shape[1],
        "positions": cities.layout,
        "names": cities.names,
        "scaled": cities.points is None,
        "globe": EARTH_RADIUS if cities.geographic else None,
        "graticule": graticule(cities),
        "framing": framing,
    }


def _without_cities(shown: Problem) -> dict[str, object]:
    if isinstance(shown, Graph):
        colours = {"colours": shown.colours} if isinstance(shown, Colouring) else {}
        points = layout(shown)
        return {
            "ends": shown.ends,
            "weights": shown.weights,
            "points": points,
            "names": shown.names,
            **colours,
        }
    if isinstance(shown, BinaryProblem):
        rules = shown.formulation.rules
        return {"sizes": rules.sizes, "members": rules.members, "costs": shown.cost}
    return shown.model_dump()


def setup(run: Run) -> dict[str, object]:
    solver = solver_class(run.solver)
    return {
        "solver": run.solver,
        "solvers": solver_menu(run.problem, run.solver),
        "question": solver.question,
        "units": solver.units,
        "phases": solver.phases,
        "series": solver.series,
        "charts": solver.charts,
        "presets": list(solver.presets.items()),
        "parameters": parameter_controls(solver.parameters_model),
        "defaults": new_run(run.problem, run.solver).parameters,
    }


def solver_menu(problem: Problem, running: str = "") -> list[dict[str, object]]:
    """Those of this problem's page. One for another kind of problem brings its own, and so fits."""
    return [
        {
            "name": name,
            "title": solver.title,
            "family": family.title,
            "line": line,
            "fits": problem.kind not in solver.problem_kinds or solver.takes(problem),
            "limit": solver.max_cities,
        }
        for name, family, line in menu.entries(menu.page_of(problem), running)
        for solver in [solver_class(name)]
    ]


def parameter_controls(model: type[Parameters]) -> list[dict[str, object]]:
    ranges = model.ranges()
    return [
        {
            **vars(control),
            "name": name,
            "range": ranges.get(name),
            "whole": model.model_fields[name].annotation in (int, int | float),
            "text": model.model_fields[name].annotation is str,
        }
        for name, control in model.controls().items()
    ]


def frame(timeline: Timeline, unit: Unit, focus: Focus | None) -> dict[str, object]:
    playhead = timeline.playhead
    view = playhead.solver.observe(playhead.state, focus)
    off_best = tours.stopped_off_best(playhead, view)
    return {
        "step": timeline.count(STEP),
        "count": timeline.count(unit.counter),
        "frontier": timeline.frontier,
        "status": timeline.status,
        "ended": timeline.ended,
        "focus": focus,
        "layers": [_layer(each, playhead.solver.problem) for each in view.layers],
        "off_best": off_best,
        "sentence": tours.sentence(view, off_best),
        "advice": view.sentence.advice,
        "phase": view.phase,
        "detail": view.detail,
        "facts": [(label, _fact(value)) for label, value in view.facts],
        "levels": {
            series: float(f"{level:.9g}") for series, level in view.levels.items() if math.isfinite(level)
        },
    }


def _fact(value: Message | float | str) -> Message | str:
    return value if isinstance(value, Message | str) else format_number(value)


def _layer(layer: Layer, shown: Problem) -> dict[str, Any]:
    body = {"layer": type(layer).__name__.lower(), **vars(layer)}
    if isinstance(layer, Tour) and isinstance(shown, Cities):
        body["length"] = shown.length(layer.order) if len(shown) else None
    if isinstance(layer, Matrix):
        body["shape"], body["values"] = layer.values.shape, _bytes(layer.values)
        body["sums"] = layer.sums and [_bytes(np.asarray(sums) / (2 * layer.total)) for sums in layer.sums]
    if isinstance(layer, Edges) and layer.strengths is not None:
        body["strengths"] = _bytes(layer.strengths)
    return body


def _bytes(fractions: Any) -> Any:
    """0..1 as 0..255; a half, at which a neuron fires, becomes 128."""
    return np.minimum(np.maximum(fractions, 0) * 255 + 0.5, 255).astype(np.uint8)
