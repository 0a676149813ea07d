"""A tour: TSPLIB's TOUR_SECTION, or a plain list of city numbers."""

import re
from itertools import islice

from solvers.formats import tsplib
from solvers.formats.source import Source
from solvers.text import InputError, Text, quoted

NOT_A_CITY = Text(
    "Line {line} of the tour has “{value}”: expected a city number from {first} to {last}.",
    "回路的第 {line} 行是“{value}”：应为 {first} 到 {last} 的城市编号。",
)
VISITED_TWICE = Text(
    "Line {line} of the tour visits city {value} a second time.", "回路的第 {line} 行再次访问了城市 {value}。"
)
WRONG_LENGTH = Text(
    "The tour has {found} stops, but there are {count} cities.", "回路有 {found} 站，但城市有 {count} 个。"
)

_WORD = re.compile(r"""[^\s,;，\[\](){}"]+""")
_WHOLE = re.compile(r"([0-9]{1,9})(?:\.0*)?")
_LABEL = re.compile(r"\A(\s*)(?:[^\W\d][\w. ]{0,40}[=:：(][ \t]*){1,3}")  # as in “tour = np.array(”
_ARROW = re.compile(r"->|→|(?<=[0-9])-(?=[0-9])")
_NUMBER = re.compile(r"[0-9]+(?:\.0+\b)?")
_OPENING = re.compile(r"\s*\w*[\s\[({]*")
_SEPARATOR = re.compile(r"[,;，]?\n?")
_TOUR_SECTION = re.compile(rb"TOUR_SECTION", re.IGNORECASE)
_CITY_SECTION = re.compile(rb"(NODE_COORD|EDGE_WEIGHT)_SECTION", re.IGNORECASE)
_SAMPLE_BYTES = 4096


def is_tour(data: bytes) -> bool:
    """Whether it cannot be meant as cities: TSPLIB's tour, or one row or one column of whole numbers."""
    if _TOUR_SECTION.search(data):
        return not _CITY_SECTION.search(data)
    try:
        opening, *gaps = _NUMBER.split(_plain_list(Source(data[:_SAMPLE_BYTES]).text))
    except InputError:
        return False
    between = [re.sub(r"\n+", "\n", re.sub(r"[ \t]", "", gap)) for gap in gaps[:-1]]
    is_even = len(between) > 1 and len(set(between)) == 1
    return bool(is_even and _OPENING.fullmatch(opening) and _SEPARATOR.fullmatch(between[0]))


def read_tour(data: bytes, count: int) -> list[int]:
    """A tour of `count` cities, as positions from 0. The file counts from 0 if it has a 0, else from 1."""
    if tsplib.recognises(source := Source(data)):
        entry = tsplib.Document.parse(source.text)["TOUR_SECTION"]
    else:
        entry = tsplib.Entry(1, _plain_list(source.text))
    words = ((line, word[0]) for line, each in entry.lines() for word in _WORD.finditer(each))
    stops = _bare(list(islice(words, count + 5)), count)
    numbers = [int(whole[1]) if (whole := _WHOLE.fullmatch(word)) else -1 for _, word in stops]
    if len(stops) != count and -1 not in numbers:
        raise InputError(WRONG_LENGTH(found=len(stops) if len(stops) < count else f"> {count}", count=count))
    first = 0 if 0 in numbers else 1
    seen = set()
    for (line, word), city in zip(stops, numbers, strict=True):
        if not first <= city < first + count:
            raise InputError(NOT_A_CITY(line=line, value=quoted(word), first=first, last=first + count - 1))
        if city in seen:
            raise InputError(VISITED_TWICE(line=line, value=city))
        seen.add(city)
    return [city - first for city in numbers]


def _plain_list(text: str) -> str:
    """Without comments, arrows or a label, and with the same lines."""
    return _ARROW.sub(" ", _LABEL.sub(r"\1", re.sub("#.*", "", text)))


def _bare(stops: list[tuple[int, str]], count: int) -> list[tuple[int, str]]:
    """Without a heading, the closing -1, a return to the start or a leading count."""
    if stops and stops[0][1].isalpha():
        stops = stops[1:]
    while stops and stops[-1][1].upper() in ("-1", "EOF"):
        stops.pop()
    if len(stops) == count + 1 and stops[0][1] == stops[-1][1]:
        return stops[:-1]
    return stops[1:] if len(stops) == count + 1 and stops[0][1] == str(count) else stops
