"""A function's arguments as a solver's parameters."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, create_model

from solvers import limits
from solvers.own import words
from solvers.own.signature import Argument
from solvers.parameters import Control, Parameters, parameter
from solvers.text import as_text, literal

_IN_SIGHT = 3
_REACH = 10  # a slider without a declared range goes to this many times the default


class _Arguments(Parameters):
    sliders: ClassVar[dict[str, tuple[float, float]]] = {}

    @classmethod
    def ranges(cls) -> dict[str, tuple[float, float]]:
        """A range that was only guessed sizes the slider, and refuses no value."""
        return cls.sliders | super().ranges()


def parameters_model(arguments: Sequence[Argument]) -> type[Parameters]:
    """An argument whose name a model cannot have keeps its default."""
    usable = [
        each
        for each in arguments
        if each.name.isidentifier()
        and not each.name.startswith(("_", "model_"))
        and not hasattr(_Arguments, each.name)
    ]
    fields: dict[str, Any] = {each.name: _field(each, place < _IN_SIGHT) for place, each in enumerate(usable)}
    model: type[_Arguments] = create_model("Arguments", __base__=_Arguments, **fields)
    model.sliders = {each.name: _guessed(each.default) for each in usable if _is_number(each.default)}
    return model


def _field(argument: Argument, main: bool) -> tuple[Any, Any]:
    name, default, whole, between, choices = argument
    control = Control(
        literal(name.replace("_", " ")),
        as_text(words.OF_ARGUMENT(name=name)),
        main=main,
        restarts=True,
        choices={each: literal(each) for each in choices},
    )
    kinds: dict[type, Any] = {
        str: Literal[choices] if choices else Annotated[str, Field(max_length=limits.NAME_CHARACTERS)],
        int: int if whole or between else int | float,  # `heat=100` seldom means that 0.5 is wrong
    }
    return kinds.get(type(default), type(default)), parameter(default, control, between)


def _is_number(default: object) -> bool:
    return type(default) in (int, float)


def _guessed(default: Any) -> tuple[float, float]:
    if isinstance(default, float) and 0 <= default < 1:
        return 0, min(1, _REACH * default or 1)
    reach = _REACH * (abs(default) or 1)
    return -reach if default < 0 else 0, reach
