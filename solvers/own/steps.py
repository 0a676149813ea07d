"""Taking steps of a generator. Each is copied as it is yielded, since its lists will go on changing."""

from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from numbers import Real
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

from solvers.own import words
from solvers.own.signature import Function, call
from solvers.text import InputError, Message, quoted

if TYPE_CHECKING:
    from solvers.arrays import Floats

CHUNK_SECONDS = 0.005
_SAID_CHARACTERS = 300
_LISTS, _TABLES = ("tour", "path", "edges", "rejected"), ("ring", "neurons")

# By key: the bytes of a list of cities, a table's rows and bytes, or the text of what is no list of cities.
Picture: TypeAlias = dict[str, bytes | tuple[int, bytes] | str]
Step: TypeAlias = tuple[Picture, str, dict[str, float]]  # with what it says, and its curves' values


@dataclass(frozen=True, eq=False)
class Map:
    """The `cities` that an algorithm is given."""

    points: "Floats"
    distances: "Floats"
    names: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.points)

    def length(self, tour: Any) -> float:
        order = np.asarray(tour, np.int64)
        return float(self.distances[order[:-1], order[1:]].sum() + self.distances[order[-1], order[0]])

    def read_only(self) -> "Map":
        points, distances = self.points.view(), self.distances.view()
        points.flags.writeable = distances.flags.writeable = False
        return Map(points, distances, self.names)


class Chunk(NamedTuple):
    """The steps up to number `reached`."""

    steps: list[Step]
    reached: int
    ended: bool = False
    failure: Message | None = None
    printed: str = ""
    interim: bool = False  # a step is taking long, and more of the answer is to come


class Stepper:
    def __init__(
        self, function: Function, cities: Map, rng: object, parameters: Mapping[str, object]
    ) -> None:
        self.generator: Any = None
        self.taken: list[tuple[int, Step]] = []  # with their numbers; whoever sends them removes them
        self.reached = 0
        self._numbered = zip(count(1), self._yields(function, cities.read_only(), rng, parameters))

    def advance(self, after: int, until: int) -> bool:
        """Go on for a moment, keeping the steps that follow step `after`. Says whether it has ended."""
        deadline, keep = perf_counter() + CHUNK_SECONDS, self.taken.append
        for number, yielded in self._numbered:
            if number > after:
                keep((number, step_of(yielded)))
            self.reached = number
            if number >= until or perf_counter() > deadline:
                return False
        return True

    def chunk(self, **facts: Any) -> Chunk:
        """Another thread may be taking steps meanwhile."""
        reached, taken = self.reached, self.taken[:]
        del self.taken[: len(taken)]
        return Chunk([step for _, step in taken], taken[-1][0] if taken else reached, **facts)

    def _yields(
        self, function: Function, cities: Map, rng: object, parameters: Mapping[str, object]
    ) -> Iterator[object]:
        """A tour that is returned, also by a plain function, is one last step."""
        returned = call(function, cities, rng, parameters)
        if isinstance(returned, Generator):
            self.generator = returned
            returned = yield from returned
        if isinstance(returned, dict | list | tuple | range | np.ndarray):
            yield returned


def step_of(yielded: Any) -> Step:
    if type(yielded) is not dict:
        yielded = _as_dictionary(yielded)
    picture: Picture = {}
    said, numbers = "", {}
    for key, value in yielded.items():
        if value is None:
            continue
        if key == "say":
            said = str(value)[:_SAID_CHARACTERS]
        elif key != "tour" and (type(value) in (float, int) or _is_number(value)):
            numbers[str(key)] = float(value)
        elif key in _LISTS:
            picture[key] = _city_list(value, key)
        elif key in _TABLES:
            picture[key] = _table(value, key)
    return picture, said, numbers


def _is_number(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim == 0 and value.dtype.kind in "biuf"
    return type(value) is not list and isinstance(value, Real | np.bool_)


def _as_dictionary(yielded: Any) -> Mapping[Any, Any]:
    if yielded is None or isinstance(yielded, Mapping):
        return yielded or {}
    if isinstance(yielded, list | tuple | range | np.ndarray):
        return {"tour": yielded}
    if isinstance(yielded, str):
        return {"say": yielded}
    raise InputError(words.BAD_STEP(value=quoted(repr(yielded))))


def _city_list(value: Any, key: str) -> bytes | str:
    try:
        cities = np.asarray(value if isinstance(value, list | np.ndarray) else list(value))
    except (TypeError, ValueError):
        return quoted(repr(value))
    shaped = cities.ndim == 1 if key in ("tour", "path") else cities.shape[1:] == (2,)
    kind = cities.dtype.kind
    whole = kind in "iu" or (kind == "f" and ((np.abs(cities) < 2**53) & (cities == cities.round())).all())
    if not cities.size:
        return b""
    return cities.astype(np.int64, copy=False).tobytes() if shaped and whole else quoted(repr(value))


def _table(value: Any, key: str) -> tuple[int, bytes]:
    try:
        table = np.asarray(value, np.float64)
    except (TypeError, ValueError):
        table = np.empty(0)
    if not table.size or table.ndim not in (1, 2):
        raise InputError(words.BAD_TABLE(key=key, value=quoted(repr(value))))
    return len(table) if table.ndim == 2 else 1, table.tobytes()
