"""What the user can say about a file, where its content leaves a doubt."""

import re
from typing import Annotated, Literal, TypeAlias

from pydantic import BeforeValidator, Field, PositiveInt

from solvers import limits
from solvers.formats.numbers import DecimalMark
from solvers.validation import Model

MOST_LEFT_OUT = 1000  # rows that are listed, and so can be put back

Choice: TypeAlias = Annotated[str, Field(max_length=limits.NAME_CHARACTERS)]  # a name, or a number from 1


def _as_choice(value: object) -> object:
    """An empty field of a form chooses nothing."""
    return str(value).strip() or None if isinstance(value, int | str) else value


def _as_choices(value: object) -> object:
    parts = re.split("[,，]", str(value)) if isinstance(value, int | str) else value or ()
    return tuple(filter(None, map(_as_choice, parts))) if isinstance(parts, list | tuple) else value


class ReadOptions(Model):
    kind: Literal["auto", "planar", "geographic", "matrix"] = "auto"
    # x, y, z… or latitude, longitude: a list, or one text with commas.
    columns: Annotated[
        tuple[Choice, ...], Field(max_length=limits.DIMENSIONS), BeforeValidator(_as_choices)
    ] = ()
    name_column: Annotated[Choice | None, BeforeValidator(_as_choice)] = None
    header: Literal["auto", "yes", "no"] = "auto"
    decimal: DecimalMark = "auto"
    sheet: Annotated[Choice | None, BeforeValidator(_as_choice)] = None
    encoding: Annotated[Choice | None, BeforeValidator(_as_choice)] = None  # a codec's name
    asymmetric: Literal["refuse", "average"] = "refuse"
    # The lines of rows that were left out, to be read as cities: a list, or one text with commas.
    keep_rows: Annotated[
        tuple[PositiveInt, ...], Field(max_length=MOST_LEFT_OUT), BeforeValidator(_as_choices)
    ] = ()
