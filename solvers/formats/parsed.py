"""What the user can correct about a file, and what came of reading it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

from pydantic import BeforeValidator, Field

from solvers import limits
from solvers.text import InputError, Message, Text, tidy
from solvers.validation import Model

if TYPE_CHECKING:
    from solvers.problems.cities import Cities

NO_CITIES = Text("The file holds no cities.", "文件中没有城市。")

Format: TypeAlias = Literal["tsplib", "table", "matrix", "geojson"]
Choice: TypeAlias = Annotated[str, Field(max_length=limits.NAME_CHARACTERS)]  # a name, or a number from 1


def _as_choice(value: object) -> object:
    """An empty field of a form chooses nothing."""
    return str(value).strip() or None if isinstance(value, int | str) else value


def _as_choices(value: object) -> object:
    parts = re.split("[,，]", value) if isinstance(value, str) else value or ()
    return tuple(filter(None, map(_as_choice, parts))) if isinstance(parts, list | tuple) else value


class ReadOptions(Model):
    kind: Literal["auto", "planar", "geographic", "matrix"] = "auto"
    # x, y, z… or latitude, longitude: a list, or one text with commas.
    columns: Annotated[
        tuple[Choice, ...], Field(max_length=limits.DIMENSIONS), BeforeValidator(_as_choices)
    ] = ()
    name_column: Annotated[Choice | None, BeforeValidator(_as_choice)] = None
    header: Literal["auto", "yes", "no"] = "auto"
    decimal: Literal["auto", "point", "comma"] = "auto"
    sheet: Annotated[Choice | None, BeforeValidator(_as_choice)] = None


@dataclass(frozen=True)
class Reading:
    cities: "Cities"
    format: Format
    notes: tuple[Message, ...] = ()
    columns: tuple[int, ...] = ()  # of a table's coordinates, from 1
    name_column: int | None = None


def checked_cities(**fields: object) -> "Cities":
    from solvers.problems.cities import Cities  # brings numba, which a preview does not need

    return Cities.checked(fields)


def check_count(count: int, limit: int) -> None:
    if count > limit:
        from solvers.problems.city_checks import TOO_MANY

        raise InputError(TOO_MANY(count=count, limit=limit))
    if count == 0:
        raise InputError(NO_CITIES())


def tidy_names(names: Iterable[str]) -> tuple[str, ...]:
    """A city without a name gets its number."""
    return tuple(tidy(name) or str(number) for number, name in enumerate(names, 1))
