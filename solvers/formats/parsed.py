"""What every format's reader returns, and the checks that they share."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from solvers.problems.cities import Cities
from solvers.problems.city_checks import TOO_MANY
from solvers.text import InputError, Message, Text, tidy

NO_CITIES = Text("The file holds no cities.", "文件中没有城市。")


class LeftOut(NamedTuple):
    """A row of a table that was not read as a city."""

    line: int
    text: str
    restorable: bool  # whether `keep_rows` can put it back


@dataclass(frozen=True)
class ParsedCities:
    cities: Cities
    format: str
    notes: tuple[Message, ...] = ()  # on what was guessed or left out
    columns: tuple[int, ...] = ()  # of a table's coordinates, from 1
    name_column: int | None = None
    encoding: str | None = None  # the codec that a table's text was read with
    doubtful: bool = False  # the numbers may well not be cities, so show them before using them
    left_out: tuple[LeftOut, ...] = ()


def check_count(count: int, limit: int) -> None:
    if count > limit:
        raise InputError(TOO_MANY(count=count, limit=limit))
    if count == 0:
        raise InputError(NO_CITIES())


def tidy_names(names: Iterable[str]) -> tuple[str, ...]:
    """A city without a name gets its number."""
    return tuple(tidy(name) or str(number) for number, name in enumerate(names, 1))
