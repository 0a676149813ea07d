"""Kernels that only other kernels may call. They leave out work that makes compiling slow."""

from typing import Any, cast

import numba

from solvers.kernel import Function

_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
_NO_WRAPPERS: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def inner_kernel(function: Function) -> Function:
    """Like `inline_kernel`, without the code that takes arguments from Python."""
    return cast(Function, numba.njit(forceinline=True, **_OPTIONS, **_NO_WRAPPERS)(function))


def inner_part(function: Function) -> Function:
    """A large one with a single caller. It is compiled as part of that caller, and not also by itself."""
    return cast(Function, numba.njit(inline="always", **_OPTIONS)(function))
