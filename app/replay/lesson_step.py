"""A lesson step's replay. It holds several takes, so that New seed and the sliders still do something."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import get_args

from app.embedding import RECORDED, Framing
from app.lessons.embed_link import commands, view_options
from app.lessons.lesson import Step
from app.live.protocol.commands.comparison import StartExperiment
from app.live.protocol.commands.run import ChooseLandscapeMoves, Open
from app.replay.document import document, page_of
from app.replay.recorder import Extent, Recorder
from app.replay.tape import Take, tape_of
from solvers.landscapes import whole
from solvers.parameters import Value
from solvers.problems.cities import Cities
from solvers.registry import solver_class
from solvers.runs.playhead import Playhead
from solvers.runs.run import Run, new_run
from solvers.search.neighbourhoods import Moves
from solvers.text import InputError

_SEEDS = 5
_FURTHER_TAKE = Extent(frames=60)
_FACTORS = (0.25, 0.5, 0.75, 1.5, 2)  # of the step's own value of a parameter
_MOST_DRAWN = 100  # cities; a drawn tour is measured from a table of all their distances


def replay_of(step: Step, started: bool) -> str:
    """An experiment is only `started` once the student has predicted."""
    first, *starts = commands(step, started)
    opening, framing, problem = Open.checked(first), _framing(step), step.config.run.problem
    recorder = Recorder(
        with_optimum=not opening.experiment and bool(opening.race or "optimum" in framing.shown),
        with_landscapes="landscape" in framing.shown or step.config.panel > 1,
    )
    if opening.experiment:
        takes = [recorder.experiment(opening, *map(StartExperiment.checked, starts))]
    else:
        takes = list(_takes(recorder, opening, framing))
    drawn = "draw" in framing.shown
    distances = problem.distances.tolist() if drawn and isinstance(problem, Cities) else None
    return document(page_of(opening), framing, tape_of(takes, distances=distances))


def _framing(step: Step) -> Framing:
    asked, run = Framing.asked_by(view_options(step.config)), step.config.run
    controls = solver_class(run.solver).parameters_model.controls()
    sliders = [name for name in asked.only_parameters if name in controls]
    sliders = sliders or [name for name, control in controls.items() if control.main]
    possible = {
        "seed": True,
        "draw": len(run.problem) <= _MOST_DRAWN,
        "parameters": bool(sliders) and not step.config.contenders,
    }
    shown = frozenset(name for name in asked.shown if name in RECORDED or possible.get(name))
    return replace(asked, shown=shown, only_parameters=tuple(sliders), recorded=True)


def _takes(recorder: Recorder, opening: Open, framing: Framing) -> Iterator[Take]:
    """The step's own comes first."""
    run, own = opening.run, Extent(plays_on="play" in framing.shown)
    for offset in range(_SEEDS if "seed" in framing.shown else 1):
        seeded = _reseeded(opening, offset) if offset else opening
        for order, moves in enumerate(
            _landscape_moves(run) if run and "landscape" in framing.shown else [None]
        ):
            chosen = [ChooseLandscapeMoves(type="landscape", moves=moves)] if moves else []
            take = recorder.run(seeded, _FURTHER_TAKE if offset or order else own, *chosen)
            yield replace(take, choice={"seed": offset, "moves": moves, "parameters": run and run.parameters})
    if run and "parameters" in framing.shown:
        for varied in _varied(run, framing.only_parameters):
            take = recorder.run(_restarted(opening, run=varied), _FURTHER_TAKE)
            yield replace(take, choice={"seed": 0, "moves": None, "parameters": varied.parameters})


def _restarted(opening: Open, **subject: object) -> Open:
    return opening.model_copy(update={"step": 0, "stored": "", **subject})


def _reseeded(opening: Open, offset: int) -> Open:
    if opening.race:
        return _restarted(opening, race=opening.race.changed(seed=opening.race.seed + offset))
    assert opening.run
    return _restarted(opening, run=opening.run.changed(seed=opening.run.seed + offset))


def _landscape_moves(run: Run) -> list[Moves | None]:
    """What the menu above the landscape of all tours offers, with the run's own move first."""
    playhead = Playhead(run)
    if not whole.is_small(run.problem) or playhead.solver.holds_ring:
        return [None]
    return [*dict.fromkeys([whole.own_moves(playhead), *get_args(Moves)])]


def _varied(run: Run, names: tuple[str, ...]) -> Iterator[Run]:
    """With one parameter changed at a time."""
    for name in names:
        for value in _other_values(run, name):
            with suppress(InputError):  # the value is out of range, or does not go with the others
                yield new_run(run.problem, run.solver, run.parameters | {name: value}, run.seed)


def _other_values(run: Run, name: str) -> list[Value]:
    model, own = solver_class(run.solver).parameters_model, run.parameters[name]
    values: list[Value] = [*model.controls()[name].choices] or [False, True]
    if name in model.ranges():
        base = float(own) or model.ranges()[name][1] / max(_FACTORS)
        convert = round if model.model_fields[name].annotation is int else float
        values = [convert(base * each) for each in _FACTORS]
    return [value for value in dict.fromkeys(values) if value != own]
