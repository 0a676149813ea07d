"""Compiling with numba: cached on disk, and without the GIL so that the server keeps answering."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from solvers.runtime.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels are never passed as values, and leaving out the wrapper for that shortens compiling.
_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": False, "no_cfunc_wrapper": True}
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
    dispatcher: Any = numba.njit(**{**_OPTIONS, **options})(function)
    dispatcher._cache = KernelCache(dispatcher)  # numba has no public way to choose a cache
    return cast(Function, dispatcher)
