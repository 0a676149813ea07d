"""The problem that a command asks for, and the run that carries a user's choices over to it."""

import secrets

from app.live.protocol.commands.problem import (
    AddCity,
    ChoosePreset,
    DeleteCity,
    MoveCity,
    ProblemCommand,
    SetProblem,
)
from app.live.stages.stage import NOT_HERE
from solvers.parameters import Settings
from solvers.problems import editing
from solvers.problems.cities import Cities
from solvers.problems.kinds import Problem
from solvers.problems.presets import PRESETS
from solvers.registry import DEFAULT_SOLVER, SOLVERS
from solvers.runs.run import Run, fits, new_run
from solvers.text import InputError, Text

NO_SUCH_PRESET = Text("There is no preset “{name}”.", "没有预设“{name}”。")


def fresh_seed() -> int:
    """Short enough to read out to a class."""
    return secrets.randbelow(100_000)


def edited(problem: Problem, command: ProblemCommand) -> Problem:
    match command:
        case SetProblem():
            return command.problem
        case ChoosePreset(name=name, count=count, seed=seed):
            if name not in PRESETS:
                raise InputError(NO_SUCH_PRESET(name=name))
            return PRESETS[name].make(count, fresh_seed() if seed is None else seed)
    if not isinstance(problem, Cities):
        raise InputError(NOT_HERE(command=command.type))
    return _edited_cities(problem, command)


def _edited_cities(problem: Cities, command: ProblemCommand) -> Cities:
    match command:
        case AddCity(place=place):
            return editing.with_city(problem, place)
        case MoveCity(city=city, place=place):
            return editing.with_city_moved(problem, city, place)
        case DeleteCity(city=city):
            return editing.without_city(problem, city)
    return editing.no_cities()


def carried_over(run: Run, parameters: Settings, problem: Problem) -> Run:
    """Parameters that the user changed stay; the others take their defaults for the new problem."""
    if not fits(problem, run.solver):
        able = next(name for name in (DEFAULT_SOLVER, *SOLVERS) if fits(problem, name))
        return new_run(problem, able, seed=run.seed)
    defaults = new_run(run.problem, run.solver).parameters
    chosen = {name: value for name, value in parameters.items() if value != defaults.get(name)}
    return new_run(problem, run.solver, chosen, run.seed)
