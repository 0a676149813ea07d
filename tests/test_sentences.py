"""The sentence never contradicts the chart."""

import re
from dataclasses import replace

import numpy as np
import pytest

from app.embedding import CONTROLS, PARAMETER
from solvers.clock import MINIMUM, MOMENT, REST, ROUND, STEP
from solvers.discrete.examples import EXAMPLES
from solvers.problems import presets
from solvers.problems.samples import sample
from solvers.registry import SOLVERS, solver_class
from solvers.runs.playhead import Playhead
from solvers.runs.run import CityMove, Edit, new_run
from solvers.solver import Action
from solvers.trace import new_trace
from solvers.view import Matrix, Table
from tests import pins
from tests.claims import Moment, judge

FIRST_STOPS, LATER_STOPS = 40, 25  # of each unit: all of the first, and a spread of the rest
MOST_ROUNDS = 3000


def runs(name):
    """Several seeds, then each choice, preset, end of a range and example."""
    solver = solver_class(name)
    kinds = solver.problem_kinds
    settings = [{}, {}, *pins.choices(name), *pins.FURTHER.get(name, ()), *solver.presets.values()]
    settings += [{key: end} for key, ends in solver.parameters_model.ranges().items() for end in ends]
    for seed, each in enumerate(settings):
        kind = kinds[seed % len(kinds)]
        problem = presets.uniform(6 + 3 * seed % 8, seed) if kind == "cities" else sample(kind)
        yield new_run(problem, name, each, seed)
    if "cities" in kinds and solver.max_cities > 1000:  # such a solver finds a small map's best tour at once
        yield new_run(presets.uniform(300), name, {"patience": 0.1} if name == "iterated" else {})
    yield from (
        new_run(each.problem, name, each.settings) for each in EXAMPLES.values() if each.solver == name
    )


def stops(run):
    """The steps on which a viewer lands who goes through the whole run by one unit or another."""
    whole = Playhead(run)
    whole.advance({REST: 2, ROUND: MOST_ROUNDS})
    found = {whole.step}
    for counter in {REST, MOMENT, *(unit.counter for unit in whole.solver.units)}:
        playhead, last = Playhead(run), whole.count(counter)
        for count in sorted({*range(min(FIRST_STOPS, last)), *np.linspace(0, last, LATER_STOPS, dtype=int)}):
            playhead.advance({counter: count})
            found.add(playhead.step)
    return sorted(found)


def look(playhead, trace, earlier=None):
    view = playhead.solver.observe(playhead.state, None)
    return Moment(playhead, trace, view, dict(earlier.view.levels) if earlier else {})


def watch(playhead, trace, steps):
    now = look(playhead, trace)
    for step in steps:
        if playhead.step < step - 1:
            playhead.advance({STEP: step - 1}, trace)
            now = look(playhead, trace)
        if playhead.step < step and not playhead.ended:
            playhead.advance({STEP: step}, trace)
            now = look(playhead, trace, now)
        yield now


def edits(now):
    """Each slider moved up and down, clicks on the neurons and on a table, and a dragged city."""
    solver, model = now.playhead.solver, now.playhead.solver.parameters_model
    for key, (low, high) in model.ranges().items():
        value = getattr(solver.parameters, key)
        for moved in {type(value)(np.clip(factor * value, low, high)) for factor in (0.5, 2)} - {value}:
            yield {"parameters": {key: moved}}
    for key, control in model.controls().items():
        yield from ({"parameters": {key: choice}} for choice in control.choices)
    for layer in now.view.layers:
        if isinstance(layer, Matrix) and layer.click:
            no_neurons = np.eye(*layer.values.shape) * layer.columns_are_cities
            for neuron in ((layer.values + no_neurons).argmin(), layer.values.argmax()):
                place = np.unravel_index(neuron, layer.values.shape)
                yield {"action": Action(name=layer.click, values=(*place, layer.values[place] < 0.5))}
        if isinstance(layer, Table) and layer.click:
            yield {"action": Action(name=layer.click, values=layer.rows[-1].values)}
    if solver.follows_cities:
        yield {"move": CityMove(city=1, place=(1.3, 0.4))}


def edited(run, step):
    playhead, trace = started(run)
    playhead.advance({STEP: step}, trace)
    now = look(playhead, trace)
    for edit in edits(now):
        twin, twin_trace = playhead.copy(), trace.until(step)
        twin.run = run.changed(edits=[Edit(step=step, **edit)])
        twin.apply_due_edits(twin_trace)
        after = look(twin, twin_trace, now)
        if after.view.levels != now.view.levels or after.view.sentence != now.view.sentence:
            yield after
        yield from watch(twin, twin_trace, (step + 1, step + 2, step + 50))


def started(run):
    trace = new_trace(len(solver_class(run.solver).series))
    return Playhead(run, trace), trace


def moments(name):
    for number, run in enumerate(runs(name)):
        steps = stops(run)
        yield from watch(*started(run), steps)
        if number < 2:
            minimum = Playhead(run)
            minimum.advance({MINIMUM: 1, ROUND: MOST_ROUNDS})
            for step in {0, 3, minimum.step // 2, minimum.step - 1, minimum.step, steps[-1]}:
                yield from edited(run, step)


@pytest.mark.parametrize("name", SOLVERS)
def test_the_charts_bear_out_every_sentence(name):
    checked, found = 0, {}
    controls = {*CONTROLS, *(PARAMETER + each for each in solver_class(name).parameters_model.model_fields)}
    for now in moments(name):
        assert {advice.needs for advice in now.view.sentence.advice} <= controls, now.view.sentence
        count, complaints = judge(now)
        checked += count
        for complaint in complaints:
            run = now.playhead.run
            where = f"seed {run.seed}, step {now.playhead.step}, {run.edits}"
            kind = (now.view.sentence.text, re.sub(r"\(.*|[\d.]+", "", complaint))
            found.setdefault(kind, f"{now.view.sentence}\n    {complaint}\n    {where}")
    assert not found, "\n".join(found.values())
    assert checked or name == "memory"  # which speaks only of pixels


@pytest.mark.parametrize(
    ("when", "lie", "complaint"),
    [
        ("lifted", "Each update lowers the energy.", "falling"),
        ("lifted", "The energy never rises.", "never_rises"),
        ("lifted", "Learning lifts the energy e by 7.5.", "rose_by"),
        ("lifted", "The weights are A = 3 and B = 3.", "equals"),
        ("stuck", "No flip raises the energy.", "will_not_rise"),
        ("descending", "The network is stuck.", "stuck"),
        ("descending", "The energy F rises.", "rising"),
        ("stuck", "It spells a tour of length 1.", "equals"),
        ("stuck", "Its height above sea level decreases.", "no reading"),
    ],
)
def test_a_false_sentence_is_caught(when, lie, complaint):
    run = new_run(presets.classic(), "hopfield-abd", {"learning_rate": 0.05})
    scout = Playhead(run)
    scout.advance({MINIMUM: 1})
    step = {"descending": 1, "stuck": scout.step, "lifted": scout.step + 1}[when]
    [now] = watch(*started(run), [step])
    assert judge(now)[1] == []
    now.view = replace(now.view, sentence=lie)
    assert complaint in judge(now)[1][0]
