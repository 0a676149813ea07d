"""Random commands, sensible and not, sent to each kind of stage."""

import json
from concurrent.futures import Executor, Future
from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.live.protocol import commands
from app.live.protocol.commands.comparison import TakeResults
from app.live.protocol.commands.playback import Press
from app.live.protocol.commands.run import Export, Open
from app.live.protocol.replies import as_reply
from app.live.stages.comparison.matches import MATCHES
from app.live.stages.opening import open_stage
from solvers import InputError, limits
from solvers.discrete.examples import EXAMPLES
from solvers.problems.editing import no_cities
from solvers.problems.presets import PRESETS, uniform
from solvers.problems.samples import sample
from solvers.registry import SOLVERS, solver_class
from solvers.runs.run import new_run
from tests.live.stages.driver import SERVICES, posted
from tests.test_every_solver import AWKWARD, variations


class Idle(Executor):
    """Workers that never get round to anything, so that only commands change a stage."""

    def submit(self, *_):
        return Future()


def one_of(*values):
    return st.sampled_from(values)


def choices(model, field):
    return one_of(*get_args(model.model_fields[field].annotation))


def lineup(match):
    return {"contenders": [each.model_dump() for each in MATCHES[match].contenders]}


def run_of(solver):
    return {"run": new_run(sample(solver_class(solver).problem_kinds[0]), solver).model_dump()}


OPENINGS = {
    **{name: run_of(name) for name in ("hopfield-learning", "elastic", "discrete", "memory", "queens")},
    "race": {"race": lineup("families")},
    "experiment": {"experiment": lineup("learning")},
}
PROBLEMS = [*AWKWARD.values(), no_cities(), uniform(2), *map(sample, ("network", "patterns", "queens"))]

FLAG, INDEX = st.booleans(), st.integers(0, 12)
NUMBER = one_of(0, 1, 2, 3, 0.5, -1, 1e30, -1e308)
STEP = st.integers(0, 300) | st.just(limits.STEPS)
PLACE = st.lists(NUMBER, min_size=2, max_size=3)
SOLVER = one_of(*SOLVERS, "ants")
TOUR = st.permutations(range(12)) | st.lists(INDEX, max_size=5)
SETTINGS = one_of(*(each for name in SOLVERS for each in variations(name)), {"temperature": "hot"})
ACTION = st.fixed_dictionaries(
    {
        "name": one_of("set-neuron", "update-neuron", "take-move", "start-tour", ""),
        "values": st.tuples(NUMBER, NUMBER, NUMBER) | st.lists(NUMBER, max_size=1) | TOUR,
    }
)
FIELDS = {
    **{kind: {} for kind in get_args(Press.model_fields["type"].annotation)},
    **{kind: {} for kind in ("clear", "undo", "redo", "cancel", "branch", "board")},
    "open": {"example": one_of("", "none", *EXAMPLES), "step": STEP, "unit": INDEX},
    "seek": {"step": STEP},
    "zoom": {"first": STEP, "steps": one_of(None, 0, 1, 50, limits.STEPS)},
    "pace": {"unit": st.integers(0, 6), "speed": one_of(-4, 0, 10, 11)},
    "seed": {"seed": one_of(0, 1, limits.SEED, -1)},
    "solver": {"name": SOLVER},
    "kind": {"name": one_of("network", "sudoku", "colouring", "max-cut", "binary", "none")},
    "set": {"parameters": SETTINGS, "from_defaults": FLAG},
    "act": {"action": ACTION},
    "point": {"at": st.none() | st.tuples(INDEX, INDEX)},
    "landscape": {"moves": one_of("swap", "2-opt", "or-opt", "3-opt", "none")},
    "example": {"name": one_of("", "none", *EXAMPLES)},
    "hand": {"tour": TOUR},
    "polish": {"by_hand": FLAG},
    "export": {"what": choices(Export, "what"), "language": one_of("en", "zh")},
    "contenders": {"contenders": st.lists(st.fixed_dictionaries({"solver": SOLVER}), max_size=3)},
    "start": {
        "runs": one_of(0, 1, 3, 10**9),
        "fresh_cities": one_of(None, None, 0, 1, 5, 10**4),
        "learning_steps": one_of(None, None, 0, 2, -1),
        "sweep": one_of([], [], [{"parameter": "temperature", "values": [0.1, 0.2]}]),
    },
    "trials": {"group": INDEX, "order": one_of("seed", "length"), "start": STEP},
    "tabulate": {"learning_steps": one_of(0, 2)},
    "take": {"what": choices(TakeResults, "what"), "index": one_of(0, 1, limits.STEPS)},
    "challenge": {"open": FLAG},
    "close-board": {},
    "remove-entry": {"nickname": one_of("", "甲")},
    "rounds": {"rounds": one_of([], [{"number": 1, "seed": 0, "cities": {"points": [[0, 0], [1, 1]]}}])},
    "submit": {"entrant": one_of("a", "b"), "nickname": one_of("", "甲", "=1"), "tour": TOUR},
    "add-city": {"place": PLACE},
    "move-city": {"city": INDEX, "place": PLACE, "continues": FLAG},
    "delete-city": {"city": INDEX},
    "preset": {"name": one_of(*PRESETS, "none"), "count": one_of(0, 1, 3, 4, 12)},
    "problem": {"problem": one_of(*(each.model_dump() for each in PROBLEMS))},
}
COMMAND = one_of(*FIELDS).flatmap(lambda kind: st.fixed_dictionaries({"type": st.just(kind), **FIELDS[kind]}))


def handled(stage, command):
    """The stage that a room would have afterwards."""
    parsed = commands.parse(json.dumps(command))
    if not isinstance(parsed, Open):
        if answer := stage.handle(parsed):
            as_reply(answer).encoded()
        return stage
    if stage:
        stage.close()
    return open_stage(stage, parsed, replace(SERVICES, engine=(Idle(), 1)))


def shown(stage):
    """Without what also depends on the time: when curves and landscapes are sent, and an experiment's age."""
    timed = ("words", "curves", "milestones", "excerpt", "findings", "valleys", "ball", "tours", "path")
    return {topic: repr(body) for topic, body in posted(stage).items() if topic not in timed}


def test_every_command_is_tried():
    kinds = {
        kind
        for model in get_args(commands.Command)
        for kind in get_args(model.model_fields["type"].annotation)
    }
    assert kinds == FIELDS.keys()


@pytest.mark.parametrize("opening", OPENINGS)
@settings(max_examples=12)
@given(st.lists(COMMAND, min_size=25, max_size=40))
def test_a_command_is_obeyed_or_refused_and_a_refusal_changes_nothing(opening, sequence):
    stage = handled(None, {"type": "open", **OPENINGS[opening]})
    try:
        for command in sequence:
            if stage.player and stage.player.work(0.001) and not stage.player.playing:
                stage.player.halt()  # or the next command would first complete the seek
            before = shown(stage)
            try:
                stage = handled(stage, command)
            except InputError:
                assert shown(stage) == before
        posted(stage)
    finally:
        stage.close()
