"""A solver's parameters are one model: sliders, `--set`, validation and the reference all come from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from pydantic import Field

from solvers.text import Text
from solvers.validation import Model

Value: TypeAlias = bool | int | float | str
Settings: TypeAlias = dict[str, Value]


@dataclass(frozen=True)
class Control:
    """How a parameter is shown."""

    label: Text
    help: Text
    symbol: str = ""
    main: bool = False  # three show; the rest fold away
    log: bool = False  # the slider's scale
    restarts: bool = False  # it only acts at the start, so changing it starts the run again
    choices: Mapping[str, Text] = field(default_factory=dict)  # a caption for each value of a Literal


def parameter(default: Value, control: Control, between: tuple[float, float] | None = None) -> Any:
    """Declare a field of `Parameters`. A number needs its range."""
    low, high = between or (None, None)
    declared: Any = Field(default, ge=low, le=high)
    declared.metadata.append(control)
    return declared


class Parameters(Model):
    @classmethod
    def controls(cls) -> dict[str, Control]:
        return {
            name: next(each for each in declared.metadata if isinstance(each, Control))
            for name, declared in cls.model_fields.items()
        }

    @classmethod
    def ranges(cls) -> dict[str, tuple[float, float]]:
        """The ends of each number's range."""
        bounds = {
            name: [
                getattr(each, end) for each in declared.metadata for end in ("ge", "le") if hasattr(each, end)
            ]
            for name, declared in cls.model_fields.items()
        }
        return {name: (min(ends), max(ends)) for name, ends in bounds.items() if ends}
