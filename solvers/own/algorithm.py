"""A user's algorithm as a solver's name that carries its code.

The code goes wherever a run goes within Python, to workers too. As JSON the name is only text, so no link or
saved run can hold code.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar

import numpy as np

from solvers import limits
from solvers.clock import FAILED
from solvers.own import process, words
from solvers.own.errors import AlgorithmError
from solvers.own.feed import Feed, ProcessFeed, Start
from solvers.own.name import OwnName
from solvers.own.parameters import parameters_model
from solvers.own.program import FIRST_REVISION, Program
from solvers.own.signature import Argument, Signature
from solvers.own.solver import GeneratorSolver, GeneratorState
from solvers.parameters import Value
from solvers.problems.cities import Cities
from solvers.text import Message, as_text, literal
from solvers.trace import Trace


@dataclass(frozen=True)
class Algorithm:
    name: str
    revision: int = FIRST_REVISION
    program: Program | None = None
    signature: Signature = Signature()  # noqa: RUF009
    failure: Message | None = None  # why there is no program to run
    quiet: bool = False  # what it prints is dropped

    def __hash__(self) -> int:
        return hash((self.name, self.revision))

    def named(self) -> OwnName:
        return OwnName(self.name, self)

    @property
    def solver(self) -> type["OwnSolver"]:
        return _solver_class(self)

    @property
    def absent(self) -> bool:
        return self.failure is not None and self.failure.text is words.NO_CODE


def absent(name: str, revision: int, parameters: Mapping[str, Value]) -> OwnName:
    """It stands in for the algorithm of a saved run, so that the run opens without the code."""
    arguments = tuple(Argument(*each) for each in list(parameters.items())[: limits.OWN_PARAMETERS])
    return Algorithm(name, revision, None, Signature("", arguments), words.NO_CODE(solver=name)).named()


class OwnSolver(GeneratorSolver):
    algorithm: ClassVar[Algorithm]

    @classmethod
    def load(cls) -> None:
        super().load()
        if cls.algorithm.program:
            with suppress(AlgorithmError):  # the run will meet it again, and report it
                process.loaded(cls.algorithm.program)

    def feed(self, start: Start) -> Feed:
        return ProcessFeed(start, self.algorithm.program or Program(""), self.algorithm.quiet)

    def start(self, rng: np.random.Generator, trace: Trace) -> GeneratorState:
        state = super().start(rng, trace)
        if failure := self.algorithm.failure:
            state.feed.last, state.feed.failure, state.clock.status = 0, failure, FAILED
        return state

    def __reduce__(self) -> tuple[Any, ...]:
        """Its class has no name to be imported by."""
        return _solver, (self.algorithm, self.problem, dict(self.parameters))


def _solver(algorithm: Algorithm, cities: Cities, settings: Mapping[str, Value]) -> OwnSolver:
    return algorithm.solver(cities, algorithm.solver.parameters_model.checked(settings))


@lru_cache(maxsize=2 * limits.CONTENDERS)
def _solver_class(algorithm: Algorithm) -> type[OwnSolver]:
    file = os.path.basename(algorithm.program.path) if algorithm.program else algorithm.name
    about = algorithm.failure or words.FROM_FILE(file=file)
    summary = algorithm.signature.summary
    members = {
        "algorithm": algorithm,
        "title": literal(algorithm.name),
        "summary": literal(summary) if summary else as_text(about),
        "revision": algorithm.revision,
        "parameters_model": parameters_model(algorithm.signature.arguments),
    }
    return type("Own", (OwnSolver,), members)
