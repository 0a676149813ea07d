"""The base of every model that users fill in, and its errors as translatable messages."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator, ValidationError
from pydantic_core import ErrorDetails

from solvers.arrays import Floats
from solvers.text import InputError, Message, Text

UNKNOWN = Text("There is no setting called “{name}”.", "没有名为“{name}”的设置。")
MISSING = Text("“{name}” is missing.", "缺少“{name}”。")
TOO_SMALL = Text(
    "“{name}” must be at least {ge}, not {value}.", "“{name}”不能小于 {ge}，而给出的是 {value}。"
)
TOO_LARGE = Text("“{name}” must be at most {le}, not {value}.", "“{name}”不能大于 {le}，而给出的是 {value}。")
TOO_LONG = Text("“{name}” is longer than the limit of {max_length}.", "“{name}”超过了长度上限 {max_length}。")
NOT_A_CHOICE = Text(
    "“{name}” must be {expected}, not {value}.", "“{name}”必须是 {expected}，而不是 {value}。"
)
UNKNOWN_KIND = Text(
    "“{tag}” is unknown; expected {expected_tags}.", "无法识别“{tag}”；应为 {expected_tags}。"
)
NOT_A_NUMBER = Text(
    "“{name}” must be a finite number, not {value}.", "“{name}”必须是有限的数，而不是 {value}。"
)
NOT_WHOLE = Text("“{name}” must be a whole number, not {value}.", "“{name}”必须是整数，而不是 {value}。")
NOT_JSON = Text("This is not valid JSON: {error}.", "这不是有效的 JSON：{error}。")
WRONG_VALUE = Text("“{name}” cannot be {value}.", "“{name}”不能是 {value}。")
BY_NAME = Text("Give the arguments by name: {model}({fields}).", "请按名称给出参数：{model}({fields})。")
NOT_A_TABLE = Text("Expected rows of numbers, all of one length.", "需要若干行等长的数字。")

_EXPLANATIONS = {
    "extra_forbidden": UNKNOWN,
    "missing": MISSING,
    "greater_than_equal": TOO_SMALL,
    "less_than_equal": TOO_LARGE,
    "too_long": TOO_LONG,
    "string_too_long": TOO_LONG,
    "literal_error": NOT_A_CHOICE,
    "union_tag_invalid": UNKNOWN_KIND,
    "json_invalid": NOT_JSON,
    **dict.fromkeys(["finite_number", "float_parsing", "float_type"], NOT_A_NUMBER),
    **dict.fromkeys(["int_parsing", "int_from_float", "int_type"], NOT_WHOLE),
}
_MEMBERS = ("constrained-", "tuple[", "function-")
_QUOTED_CHARACTERS = 200


class Model(BaseModel):
    """Immutable, with no unknown field and no NaN."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)
    positional: ClassVar[tuple[str, ...]] = ()  # the fields that may be given without their names

    if not TYPE_CHECKING:  # which keeps each model's own signature

        def __init__(self, /, *values, **fields):
            """Raises an `InputError` that names the first fault."""
            names = [name for name in self.positional if name not in fields]
            if len(values) > len(names):
                known = ", ".join(f"{name}=…" for name in type(self).model_fields if name != "kind")
                raise InputError(BY_NAME(model=type(self).__name__, fields=known))
            try:
                super().__init__(**dict(zip(names, values, strict=False)), **fields)
            except ValidationError as error:
                raise input_error(error) from None

        # Or pydantic would build nested models through it, and their faults would lose their places.
        __init__.__pydantic_base_init__ = True

    @classmethod
    def checked(cls, data: object) -> Self:
        """Validate what a user gave, or raise an `InputError` that names the first fault."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise input_error(error) from None


class TableModel(Model):
    """A model that holds tables of numbers, and caches what it works out from them."""

    def model_post_init(self, context: object) -> None:
        """A change in place would leave the cached values stale."""
        for name in type(self).model_fields:
            if isinstance(table := getattr(self, name), np.ndarray):
                table.flags.writeable = False

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, type(self)) and self.model_dump() == other.model_dump())

    def __getstate__(self) -> dict[Any, Any]:
        """Without the cached values, which are large, and which another thread may be adding to."""
        fields = {name: getattr(self, name) for name in type(self).model_fields}
        return {**super().__getstate__(), "__dict__": fields}

    def __setstate__(self, state: dict[Any, Any]) -> None:
        super().__setstate__(state)
        TableModel.model_post_init(self, None)

    def __copy__(self) -> Self:
        """Without the cached values either, since `model_copy` goes on to change fields."""
        copied = object.__new__(type(self))
        copied.__setstate__(self.__getstate__() | {"__pydantic_fields_set__": set(self.model_fields_set)})
        return copied

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self.__copy__()


def input_error(error: ValidationError) -> InputError:
    return InputError(_explained(error.errors(include_url=False)[0]))


def _explained(fault: ErrorDetails) -> Message:
    context = fault.get("ctx", {})
    if isinstance(cause := context.get("error"), InputError):
        return cause.message
    name = next((part for part in reversed(fault["loc"]) if _is_field(part, fault)), "input")
    facts = {**context, "name": name, "value": repr(fault["input"])}
    text = _EXPLANATIONS.get(fault["type"], WRONG_VALUE)
    return text(**{key: str(value)[:_QUOTED_CHARACTERS] for key, value in facts.items()})


def _is_field(part: int | str, fault: ErrorDetails) -> bool:
    """A fault's place also names the member of a union that was tried, such as “constrained-int”."""
    return isinstance(part, str) and (fault["type"] == "extra_forbidden" or not part.startswith(_MEMBERS))


def number_table(rows: Any) -> Floats:
    try:
        table = np.array(list(rows) if isinstance(rows, Iterator) else rows, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        raise InputError(NOT_A_TABLE()) from None
    if table.shape == (0,):
        return table.reshape(0, 2)
    if table.ndim != 2:
        raise InputError(NOT_A_TABLE())
    return table


# A two-dimensional array in Python, and a list of rows in JSON.
NumberTable = Annotated[Floats, PlainValidator(number_table), PlainSerializer(lambda table: table.tolist())]
