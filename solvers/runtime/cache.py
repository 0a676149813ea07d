"""Compiled kernels on disk.

numba's own cache misses a change to a callee or a constant in another file, and fails for ever on a damaged
entry. Here a file is named after all that went into its code, and whatever cannot be read is compiled again.
"""

import hashlib
import pickle
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from functools import cached_property
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core import caching, serialize, types
from numba.core.dispatcher import Dispatcher

from solvers.runtime.files import replace_file


class KernelCache(caching.NullCache):
    def __init__(self, dispatcher: Any) -> None:
        self._dispatcher = dispatcher

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        try:
            stored = self._path(signature, context.codegen()).read_bytes()
            return self._format.rebuild(context, pickle.loads(zlib.decompress(stored)))
        except Exception:  # unpickling can raise anything
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError, RuntimeError):  # a full disk, or no writable folder
            if self._format.check_cachable(compiled):
                data = zlib.compress(serialize.dumps(self._format.reduce(compiled)), level=1)
                replace_file(self._path(signature, compiled.codegen), data)

    @cached_property
    def _format(self) -> Any:
        """It picks the folder: NUMBA_CACHE_DIR, else `__pycache__`, else the user's cache."""
        return caching.CompileResultCacheImpl(self._dispatcher.py_func)

    def _path(self, signature: Any, codegen: Any) -> Path:
        machine = sys.version, numba.__version__, np.__version__, codegen.magic_tuple()
        key = "\n".join(_described((self._dispatcher, signature, machine), set()))
        name = f"{self._dispatcher.py_func.__name__}-{hashlib.sha256(key.encode()).hexdigest()[:20]}.nbc"
        return Path(self._format.locator.get_cache_path(), name)


def _described(value: Any, seen: set[Dispatcher]) -> Iterator[str]:
    """All of a value that compiled code can depend on."""
    match value:
        case Dispatcher():
            yield f"{value.py_func.__module__}.{value.py_func.__qualname__}"
            if value not in seen:
                seen.add(value)
                function = value.py_func
                parts = (
                    value.targetoptions,
                    function.__code__,
                    function.__defaults__,
                    *_globals_read(function),
                )
                yield from _described(parts, seen)
        case CodeType():
            yield from _described((value.co_code, value.co_names, value.co_consts), seen)
        case types.NamedTuple() | types.NamedUniTuple():
            yield from _described((value.instance_class, value.types), seen)
        case tuple() | list():
            yield f"{type(value).__name__} of {len(value)}"
            for item in value:
                yield from _described(item, seen)
        case dict():
            yield from _described(sorted(value.items()), seen)
        case set() | frozenset():
            yield from _described(sorted(value, key=repr), seen)
        case np.ndarray():
            yield repr((value.dtype, value.shape, value.tobytes()))
        case type():
            members = list(value) if issubclass(value, Enum) else getattr(value, "_fields", ())
            yield f"{value.__module__}.{value.__qualname__}{members}"
        case _:
            yield str(getattr(value, "__name__", None) or repr(value))


def _globals_read(function: FunctionType) -> Iterator[object]:
    """Each global that the function names, and each such attribute of a module that it names."""
    names = list(_names(function.__code__))
    for value in (function.__globals__[name] for name in names if name in function.__globals__):
        yield value
        if isinstance(value, ModuleType):
            yield from (vars(value)[name] for name in names if name in vars(value))


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)
