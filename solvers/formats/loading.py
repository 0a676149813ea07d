"""Cities from a path, a link or a Python object, with the reader's notes as warnings."""

import os
import warnings
from pathlib import Path

from solvers import stored
from solvers.formats.detection import read_cities
from solvers.formats.objects import read_object
from solvers.formats.options import ReadOptions
from solvers.problems.cities import Cities
from solvers.problems.kinds import Problem
from solvers.runs.result import NOT_CITIES
from solvers.runtime.files import read_file
from solvers.text import InputError, tidy


class InputWarning(UserWarning):
    """The reader guessed something, or left something out."""


def load(source: object, **options: object) -> Cities:
    """The cities in a file, a saved run, a link or an object. The options are those of `ReadOptions`."""
    return cities_in(source, ReadOptions.checked(options), stacklevel=3)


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
