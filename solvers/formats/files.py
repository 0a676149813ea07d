"""From a file's bytes to the reader that its content calls for."""

import csv
import re
from pathlib import Path

from solvers import limits
from solvers.formats.reading import Reading, ReadOptions, checked_cities
from solvers.formats.tsplib import Document, is_tsplib, numbers_in, read_tsplib
from solvers.problems.cities import Cities
from solvers.text import InputError, Text

UNREADABLE = Text("Cannot read “{path}”: {reason}.", "无法读取“{path}”：{reason}。")
_AUTOMATIC = ReadOptions()


def load(path: str | Path, **options: object) -> Cities:
    cities = read_cities(read_file(path), ReadOptions.checked(options)).cities
    return cities.model_copy(update={"title": cities.title or Path(path).stem[: limits.NAME_CHARACTERS]})


def read_file(path: str | Path) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(UNREADABLE(path=path, reason=error.strerror)) from None


def read_cities(data: bytes, options: ReadOptions = _AUTOMATIC) -> Reading:
    text = data.decode()
    if is_tsplib(text):
        return read_tsplib(text)
    rows = [row for row in csv.reader(text.splitlines()) if row and re.match(r"[-\d.]", row[-1])]
    return Reading(checked_cities(points=[row[-2:] for row in rows]), "table")


def preview_table(data: bytes, options: ReadOptions = _AUTOMATIC) -> list[list[str]]:
    return [] if is_tsplib(data.decode()) else list(csv.reader(data.decode().splitlines()[:6]))


def read_tour(data: bytes, count: int) -> list[int]:
    return [int(city) - 1 for city in numbers_in(Document.parse(data.decode())["TOUR_SECTION"])[:count]]
