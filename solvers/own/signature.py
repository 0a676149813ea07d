"""Finding the algorithm in a file, and reading its parameters from its arguments."""

import inspect
import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from numbers import Real
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from solvers.own import words
from solvers.text import InputError, tidy

Function = Callable[..., Any]
_GATHERING = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


class Argument(NamedTuple):
    name: str
    default: bool | int | float | str
    whole: bool = False  # declared `int`, so that a fraction is refused
    between: tuple[float, float] | None = None
    choices: tuple[str, ...] = ()


class Signature(NamedTuple):
    summary: str = ""  # the docstring's first line
    arguments: tuple[Argument, ...] = ()


def chosen_function(namespace: Mapping[str, Any], name: str, path: Path) -> Function:
    """The one that is named. Otherwise helpers are ruled out, by one sign after another."""
    own = {
        key: value
        for key, value in namespace.items()
        if inspect.isfunction(value) and value.__module__ == namespace["__name__"]
    }
    if name:
        if not callable(found := namespace.get(name)):
            raise InputError(words.NO_SUCH_FUNCTION(name=name, names=", ".join(own)))
        return found  # type: ignore[no-any-return]
    inner = {key: inspect.unwrap(value) for key, value in own.items()}
    generators = {key for key in own if inspect.isgeneratorfunction(inner[key])}
    for_cities = {key for key in own if "cities" in inspect.signature(own[key]).parameters}
    left = generators | for_cities
    called = {used for key in left for used in inner[key].__code__.co_names if used != key}
    public = {key for key in own if not key.startswith("_")}
    for sign in ({path.stem}, public, for_cities, generators, left - called):
        left = left & sign or left
    names = [key for key in own if key in left]
    if not names:
        raise InputError(words.NO_FUNCTION())
    if len(names) > 1:
        raise InputError(words.SEVERAL_FUNCTIONS(names=", ".join(names), file=path.name, first=names[0]))
    return own[names[0]]


def supplied(function: Function) -> dict[str, str]:
    """Which arguments are given "cities" and "rng": those so named, or else the first without defaults."""
    arguments = [
        each for each in inspect.signature(function).parameters.values() if each.kind not in _GATHERING
    ]
    given = {each.name: each.name for each in arguments if each.name in ("cities", "rng")}
    spare = [role for role in ("cities", "rng") if role not in given]
    for each in arguments:
        if each.default is each.empty and each.name not in given:
            if not spare:
                raise InputError(words.NEEDS_DEFAULT(name=each.name))
            given[each.name] = spare.pop(0)
    return given


def call(function: Function, cities: object, rng: object, parameters: Mapping[str, object]) -> Any:
    roles = {"cities": cities, "rng": rng}
    bound = inspect.signature(function).bind_partial()
    bound.apply_defaults()
    bound.arguments.update({name: roles[role] for name, role in supplied(function).items()}, **parameters)
    return function(*bound.args, **bound.kwargs)


def signature_of(function: Function) -> Signature:
    given, signature = supplied(function), inspect.signature(function)
    with suppress(Exception):  # annotations that are text may name what does not exist
        signature = inspect.signature(function, eval_str=True)
    arguments = (_argument(each) for each in signature.parameters.values() if each.name not in given)
    summary = (inspect.getdoc(getattr(function, "func", function)) or "").partition("\n")[0]
    return Signature(tidy(summary), tuple(each for each in arguments if each))


def _argument(declared: inspect.Parameter) -> Argument | None:
    """None for a default such as a list, which a run cannot hold. The function keeps it."""
    default, kind, between = declared.default, declared.annotation, None
    if isinstance(default, Real) or type(default).__module__ == "numpy":
        default = default.item() if getattr(default, "shape", None) == () else default
    if type(default) not in (bool, int, float, str) or (
        type(default) is float and not math.isfinite(default)
    ):
        return None
    if get_origin(kind) is Annotated:
        kind, *notes = get_args(kind)
        between = next((each for each in notes if isinstance(each, tuple) and len(each) == 2), None)
    if kind is float and type(default) is int:
        default = float(default)
    choices = get_args(kind) if get_origin(kind) is Literal and isinstance(default, str) else ()
    whole = kind is int and type(default) is int
    return Argument(declared.name, default, whole, between, tuple(map(str, choices)))
