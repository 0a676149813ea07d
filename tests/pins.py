"""Seeded runs of every solver, read only through its public interface. To write them to `pins.json`:

python -m tests.pins [SOLVER ...]
"""

import json
import math
import sys
from pathlib import Path

import numpy as np

from solvers.clock import MINIMUM, NEVER, ROUND, STEP
from solvers.problems import presets
from solvers.problems.samples import sample
from solvers.registry import SOLVERS, solver_class
from solvers.runs.playhead import Playhead
from solvers.runs.run import Edit, new_run
from solvers.solver import Action
from solvers.view import Matrix

FILE = Path(__file__).with_name("pins.json")
TOLERANCE = 1e-6  # another processor sums in another order
GOALS = ({STEP: 7}, {ROUND: 3}, {MINIMUM: 1, ROUND: 400}, {MINIMUM: 8, ROUND: 2000})
EDIT_STEP = 5

# Settings that reach code which no single choice or switch does.
FURTHER = {
    "hopfield-abd": [{"learning_rate": 0.3, "until_escape": True, "restore_weights": True}],
    "boltzmann": [{"sweeps": 30}],
    "chaotic": [{"feedback": 0.0}, {"decay": 0.1}],
    "elastic": [{"cooling": 0.3}],
}
# Chaos magnifies rounding, and so does a growing ring, so these are followed only briefly.
BRIEFLY = {("chaotic", "defaults"): 4, ("chaotic", "clicked"): 4, ("elastic", "defaults"): 30}  # rounds
# So does warming a ring again, which is followed only a little past the first rest.
BRIEFLY |= {("elastic", "method=textbook"): 385, ("elastic", "grow=False"): 390}
BRIEFLY |= {("elastic", "cooling=0.3"): 13, ("som", "defaults"): 106}


def choices(name):
    """The defaults, then each other choice and switch."""
    model = solver_class(name).parameters_model
    yield {}
    for key, control in model.controls().items():
        field = model.model_fields[key]
        values = (True, False) if field.annotation is bool else control.choices
        yield from ({key: value} for value in values if value != field.default)


def runs(name):
    kind = solver_class(name).problem_kinds[0]
    problem = presets.uniform(9, seed=1) if kind == "cities" else sample(kind)
    for settings in (*choices(name), *FURTHER.get(name, ())):
        case = " ".join(f"{key}={value}" for key, value in settings.items())
        yield case or "defaults", new_run(problem, name, settings, seed=3)
    run = new_run(problem, name, seed=3)
    if (matrix := _matrix(_view(Playhead(run)))) and matrix.click:
        click = Action(name=matrix.click, values=(0, 1, 1))
        yield "clicked", run.changed(edits=[Edit(step=EDIT_STEP, action=click)])


def trajectory(run, most_rounds):
    playhead, readings = Playhead(run), []
    for goal in GOALS:
        playhead.advance({**goal, ROUND: min(goal.get(ROUND, NEVER), most_rounds)})
        if (reading := _reading(playhead)) not in readings:
            readings.append(reading)
    return readings


def _reading(playhead):
    """The clock's counters, the best tour, the leading curve, and a weighted mean of the neurons."""
    view, tour = _view(playhead), playhead.best_tour
    numbers = [view.levels.get(playhead.solver.charts[0].series[0], 0.0)]
    if matrix := _matrix(view):
        numbers.append(np.average(matrix.values.ravel(), weights=np.arange(matrix.values.size) + 1))
    return [
        playhead.state.clock.counts.tolist(),
        "" if tour is None else _spelled(tour),
        [float(f"{number:.9g}") for number in numbers],
    ]


def _spelled(tour):
    """From city 0 and in one direction: rounding decides between a tour's equally long spellings."""
    onward = np.roll(tour, -tour.argmin())[1:].tolist()
    return " ".join(map(str, [0, *min(onward, onward[::-1])]))


def _view(playhead):
    return playhead.solver.observe(playhead.state, None)


def _matrix(view):
    return next((layer for layer in view.layers if isinstance(layer, Matrix)), None)


def pin(name):
    found = {case: trajectory(run, BRIEFLY.get((name, case), NEVER)) for case, run in runs(name)}
    return {"revision": solver_class(name).revision, "runs": found}


def agree(old, new):
    if isinstance(old, list):
        return len(old) == len(new) and all(map(agree, old, new))
    if isinstance(old, float):
        return math.isclose(old, new, rel_tol=TOLERANCE, abs_tol=TOLERANCE / 1000)
    return old == new


def changed_runs(old, new):
    return [case for case, run in new["runs"].items() if not agree(old["runs"].get(case, run), run)]


def read(file=FILE):
    return json.loads(file.read_text("utf-8"))


def rewrite(names, file=FILE):
    pins = {name: old for name, old in read(file).items() if name in SOLVERS}
    for name in names:
        new = pin(name)
        old = pins.get(name, new)
        if new["revision"] <= old["revision"] and (changed := changed_runs(old, new)):
            raise SystemExit(f"{name} has changed ({', '.join(changed)}). Raise its `revision` first.")
        pins[name] = new
    lines = [f'"{name}": {_a_run_a_line(pins[name])}' for name in SOLVERS if name in pins]
    file.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def _a_run_a_line(pinned):
    lines = [f'  "{case}": {json.dumps(run, separators=(",", ":"))}' for case, run in pinned["runs"].items()]
    return f'{{"revision": {pinned["revision"]}, "runs": {{\n' + ",\n".join(lines) + "\n}}"


if __name__ == "__main__":
    rewrite(sys.argv[1:] or SOLVERS)
