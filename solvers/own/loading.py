"""From what the person running Tourscape names, a function, a file or a folder, to algorithms.

Nothing that comes from a page, a link or a saved run may be passed to this module.
"""

import inspect
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from solvers.own import process, words
from solvers.own.algorithm import Algorithm
from solvers.own.errors import AlgorithmError
from solvers.own.name import Named, OwnName
from solvers.own.pickling import from_function
from solvers.own.program import Program, from_file
from solvers.own.signature import signature_of
from solvers.text import InputError, tidy


def one(named: Named) -> str:
    """The name for a function, `mine.py` or `mine.py:function`. Any other text is a built-in's already."""
    if inspect.isgenerator(named):
        raise InputError(words.CALLED_ALREADY())
    if callable(named):
        program = from_function(named)
        return Algorithm(tidy(program.function), program.revision, program, signature_of(named)).named()
    if isinstance(named, OwnName) or not (file := _file_in(named)):
        return named if isinstance(named, str) else str(named)
    algorithm = of_file(*file)
    if algorithm.failure:
        raise AlgorithmError(algorithm.failure)
    return algorithm.named()


def several(named: Named) -> list[str]:
    """For an experiment, where a file that does not load fails only its own runs, and printing is dropped."""
    if isinstance(named, str | os.PathLike) and not isinstance(named, OwnName):
        if os.path.isdir(named):
            if not (found := of_folder(Path(named))):
                raise InputError(words.NO_FILES(folder=str(named)))
            return [replace(each, quiet=True).named() for each in found]
        if (file := _file_in(named)) and file[0].is_file():
            return [replace(of_file(*file), quiet=True).named()]
    name = one(named)
    return [replace(name.algorithm, quiet=True).named() if isinstance(name, OwnName) else name]


def of_file(path: Path, function: str = "") -> Algorithm:
    program = from_file(path, function)
    return _described(tidy(f"{path.stem}:{function}" if function else path.stem), program)


def files_in(folder: Path) -> list[Path]:
    """Without an editor's or an archiver's hidden files, and `__init__.py`."""
    found = (path for path in folder.glob("*.py") if not path.name.startswith((".", "__")))
    return sorted(path for path in found if path.is_file())


def of_folder(folder: Path, known: Sequence[Algorithm] = ()) -> list[Algorithm]:
    """A file without an algorithm is left out if another imports it. `known` ones are not loaded again."""
    unchanged = {(each.name, each.revision): each for each in known}

    def load(path: Path) -> tuple[Algorithm, list[str]]:
        name = tidy(path.stem)
        try:
            program = from_file(path)
        except InputError as error:
            return Algorithm(name, failure=error.message), []
        algorithm = unchanged.get((name, program.revision)) or _described(name, program)
        return algorithm, [Path(each).stem for each, _ in program.sources[1:]]

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        found = list(threads.map(load, files_in(folder)))
    imported = {name for _, names in found for name in names}
    return [each for each, _ in found if not (each.failure and each.name in imported)]


def _described(name: str, program: Program) -> Algorithm:
    try:
        algorithm = Algorithm(name, program.revision, program, process.loaded(program))
        assert algorithm.solver  # making it checks the declared ranges
    except InputError as error:
        return Algorithm(name, program.revision, failure=error.message)
    except Exception as error:
        what = words.RAISED(kind=type(error).__name__, error=tidy(str(error)))
        return Algorithm(name, program.revision, failure=words.IN_FILE(file=f"{name}.py", what=what))
    return algorithm


def _file_in(named: object) -> tuple[Path, str] | None:
    """Split at the last colon, since a path on Windows has one of its own."""
    text = str(named)
    file, _, function = text.rpartition(":")
    if text.endswith(".py"):
        return Path(text), ""
    return (Path(file), function) if file.endswith(".py") else None
