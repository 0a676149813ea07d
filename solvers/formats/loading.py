"""Cities from a path, a link or a Python object, with the reader's notes as warnings."""

import os
import warnings
from pathlib import Path
from typing import Any, overload

from solvers import stored
from solvers.formats.binary.reading import KINDS, FileProblem, as_kind, check_choices, read_problem
from solvers.formats.detection import read_cities
from solvers.formats.objects import read_object
from solvers.formats.options import ReadOptions
from solvers.problems.binary.general import BinaryProblem
from solvers.problems.cities import Cities
from solvers.problems.kinds import Problem
from solvers.runs.result import NOT_CITIES
from solvers.runtime.files import read_file
from solvers.text import InputError, tidy


class InputWarning(UserWarning):
    """The reader guessed something, or left something out."""


@overload
def load(  # type: ignore[overload-overlap]
    source: object, *, problem: str, colours: int | None = None, **options: object
) -> FileProblem: ...
@overload
def load(source: object, **options: object) -> Cities: ...
def load(source: object, *, problem: Any = None, colours: Any = None, **options: object) -> Problem:
    """The cities, or the `problem`, in a file, a saved run, a link or an object. See `ReadOptions`."""
    chosen = ReadOptions.checked(options)
    check_choices(problem, colours, chosen)
    if problem is None:
        return cities_in(source, chosen, stacklevel=3)
    if isinstance(source, Problem):
        return as_kind(source, problem, colours)
    if not isinstance(source, str | os.PathLike):
        made = BinaryProblem.from_qubo(source) if problem == "qubo" else KINDS[problem](source)
        return as_kind(made, problem, colours)
    if stored.is_link(path := os.fspath(source)):
        return as_kind(stored.from_link(path).run.problem, problem, colours)
    if stored.is_saved_run(data := read_file(path)):
        return as_kind(stored.from_file(data).run.problem, problem, colours)
    reading = read_problem(data, problem, colours, chosen)
    for note in reading.notes:
        warnings.warn(str(note), InputWarning, stacklevel=2)
    return reading.problem


def cities_in(source: object, options: ReadOptions, stacklevel: int) -> Cities:
    """`stacklevel` leads to the user's line, which the warnings name."""
    if isinstance(source, Cities):
        return source
    if isinstance(source, Problem):
        raise InputError(NOT_CITIES())
    if not isinstance(source, str | os.PathLike):
        reading, title = read_object(source, options), ""
    elif stored.is_link(path := os.fspath(source)):
        return stored.from_link(path).cities
    elif stored.is_saved_run(data := read_file(path)):
        return stored.from_file(data).cities
    else:
        reading, title = read_cities(data, options), tidy(Path(path).stem)
    for note in reading.notes:
        warnings.warn(str(note), InputWarning, stacklevel=stacklevel)
    return reading.cities.model_copy(update={"title": reading.cities.title or title})
