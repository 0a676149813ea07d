"""A function, such as one in a notebook's cell, as a program."""

import inspect
import io
import linecache
import marshal
import sys
from collections.abc import Callable
from types import CodeType
from typing import Any

import cloudpickle

from solvers.own import words
from solvers.own.program import Program
from solvers.text import InputError


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """cloudpickle drops the names of the code's files, and an error must show its line."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.paths: dict[str, None] = {}

    def reducer_override(self, value: object) -> Any:
        if not isinstance(value, CodeType):
            return super().reducer_override(value)
        self.paths[value.co_filename] = None
        return marshal.loads, (marshal.dumps(value),)


def from_function(function: Callable[..., object]) -> Program:
    """By value, since another process may be unable to import the module that defines it."""
    inner = inspect.unwrap(getattr(function, "func", function))
    module = sys.modules.get(getattr(inner, "__module__", ""))
    pickler = _Pickler(pickled := io.BytesIO())
    if module:
        cloudpickle.register_pickle_by_value(module)
    try:
        pickler.dump(function)
    except Exception as error:
        raise InputError(words.NOT_PORTABLE(error=str(error))) from None
    finally:
        if module:
            cloudpickle.unregister_pickle_by_value(module)
    name = getattr(inner, "__name__", "algorithm")
    sources = tuple((path, "".join(linecache.getlines(path)).encode()) for path in pickler.paths)
    return Program(next(iter(pickler.paths), name), sources, name, pickled.getvalue(), tuple(sys.path))
