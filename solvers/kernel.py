"""Compiling with numba: cached on disk, and without the GIL so that the server keeps answering."""

import sys
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.dispatcher import Dispatcher

from solvers.runtime.unboxing import release_generators

release_generators()

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels are never passed as values, and leaving out the wrapper for that shortens compiling.
_OPTIONS = {"cache": True, "nogil": True, "error_model": "numpy", "fastmath": False, "no_cfunc_wrapper": True}
_INNER_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that allocates nothing. Without reference counts, passing arrays is free."""
    return _compiled(function, _nrt=False)


def inline_kernel(function: Function) -> Function:
    """A small `kernel` that an inner loop calls."""
    return _compiled(function, _nrt=False, forceinline=True)


def fast_kernel(function: Function) -> Function:
    """A `kernel` whose sums may be reordered, so that they vectorise."""
    return _compiled(function, _nrt=False, fastmath={"reassoc", "contract", "nsz", "arcp"})


def inner_kernel(function: Function) -> Function:
    """An `inline_kernel` that only kernels may call: it lacks the slow-to-compile way in from Python."""
    options = {**_INNER_OPTIONS, "forceinline": True, "no_cpython_wrapper": True}
    return cast(Function, numba.njit(**options)(function))


def inner_part(function: Function) -> Function:
    """A large one with a single caller. It is compiled as part of that caller, and not also by itself."""
    return cast(Function, numba.njit(inline="always", **_INNER_OPTIONS)(function))


def allocating_kernel(function: Function) -> Function:
    """Compile a function that creates arrays. It may call other kernels; they may not call it."""
    return _compiled(function, _nrt=True)


def _compiled(function: Function, **options: Any) -> Function:
    # numba names a cache entry after the function. It misses edits to callees in other files, and it fails
    # on an old entry that names a type which has since been renamed.
    function.__qualname__ += f"_{_source_checksum(function.__module__):08x}"
    return cast(Function, numba.njit(**{**_OPTIONS, **options})(function))


@cache
def _source_checksum(module: str) -> int:
    """A checksum of this module's file, and of every other whose kernels it can reach."""
    kernels = [value for value in vars(sys.modules[module]).values() if isinstance(value, Dispatcher)]
    checksum = zlib.crc32(Path(str(sys.modules[module].__file__)).read_bytes())
    for home in sorted({each.py_func.__module__ for each in kernels} - {module}):
        checksum = zlib.crc32(_source_checksum(home).to_bytes(4), checksum)
    return checksum
