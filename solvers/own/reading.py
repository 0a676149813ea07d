"""What a step's picture means: its tour, its layers, and what is wrong with it. Nothing is repaired."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from solvers.arrays import Bools, Floats, Ints
from solvers.hopfield.display.faults import faulty_cities
from solvers.hopfield.display.fuzzy_tour import fuzzy_tour
from solvers.hopfield.readout import tour_of
from solvers.kernel import allocating_kernel
from solvers.own import words
from solvers.own.steps import Picture
from solvers.roles import Role
from solvers.text import Message
from solvers.view import Edges, Layer, Marks, Matrix, Ring, Tour

_LISTED = 5
_CITY_BYTES = 8


def table(picture: Picture, key: str) -> Floats | None:
    part = picture.get(key)
    return np.frombuffer(part[1]).reshape(part[0], -1) if isinstance(part, tuple) else None


def _claimed(picture: Picture, count: int) -> bytes | None:
    """The step's tour if it has the right size: as given, or else as its neurons spell it."""
    if isinstance(tour := picture.get("tour"), bytes):
        size = count * _CITY_BYTES
        closed = len(tour) == size + _CITY_BYTES and tour[:_CITY_BYTES] == tour[size:]
        return tour[:size] if closed or len(tour) == size else None
    if (
        tour is None
        and (neurons := table(picture, "neurons")) is not None
        and neurons.shape == (count, count)
    ):
        spelt = tour_of(neurons.copy())  # to numba a read-only array is another type
        return None if spelt is None else spelt.tobytes()
    return None


def valid_tours(pictures: Sequence[Picture], count: int) -> tuple[Ints, Ints]:
    """The positions of those that hold a valid tour, and the tours. Checking many at once is far quicker."""
    claims = {index: tour for index, each in enumerate(pictures) if each and (tour := _claimed(each, count))}
    tours = np.frombuffer(bytearray().join(claims.values()), np.int64).reshape(-1, count)
    places, valid = np.fromiter(claims, np.int64), _are_tours(tours)
    return (places, tours) if valid.all() else (places[valid], tours[valid])


@allocating_kernel
def _are_tours(lists: Ints) -> Bools:
    count = lists.shape[1]
    valid, seen_in = np.ones(len(lists), np.bool_), np.full(count, -1)
    for row in range(len(lists)):
        for city in lists[row]:
            if not 0 <= city < count or seen_in[city] == row:
                valid[row] = False
                break
            seen_in[city] = row
    return valid


def tour_fault(picture: Picture, count: int) -> Message | None:
    """Why the step's tour, or else its neurons, are not a tour."""
    if len(valid_tours([picture], count)[0]):
        return None
    if "tour" not in picture:
        return words.NOT_A_TOUR(why=words.NO_TOUR_IN_NEURONS) if "neurons" in picture else None
    given = _cities(picture, "tour")
    visits = _visits(given, count)
    whys = [_list_fault(picture, "tour", count)]
    if not isinstance(picture["tour"], str):
        faults = ((words.REPEATED, visits > 1), (words.MISSING, visits == 0))
        whys += [text(cities=_listed(np.flatnonzero(found))) for text, found in faults if found.any()]
    why = reduce(lambda first, second: words.BOTH(first=first, second=second), filter(None, whys))
    return words.NOT_A_TOUR(why=why)


def fault(picture: Picture, count: int, ended: bool) -> Message | None:
    """What to say beside the step. Neurons are not expected to spell a tour on the way."""
    for key in ("path", "edges", "rejected"):
        if why := _list_fault(picture, key, count):
            return words.NOT_DRAWN(key=key, why=why)
    return tour_fault(picture, count) if ended or "tour" in picture else None


def layers(picture: Picture, layout: Floats) -> list[Layer]:
    count, path = len(layout), _cities(picture, "path")
    drawn: list[Layer] = []
    if (neurons := table(picture, "neurons")) is not None:
        y = np.clip(np.nan_to_num(neurons), 0, 1)
        square = y.shape == (count, count)
        sums = (y.sum(axis=1), y.sum(axis=0)) if square else None
        drawn.append(Matrix(y, sums=sums, rows_are_cities=len(y) == count))
        drawn += [fuzzy_tour(y), Marks(faulty_cities(y), Role.INVALID)] if square else []
    if (ring := table(picture, "ring")) is not None and ring.shape[1] >= layout.shape[1]:
        drawn.append(Ring(np.ascontiguousarray(ring[np.isfinite(ring).all(axis=1), : layout.shape[1]]), 0.0))
    lines = (
        (_cities(picture, "edges").reshape(-1, 2), Role.STATE),
        (np.column_stack([path[:-1], path[1:]]), Role.STATE),
        (_cities(picture, "rejected").reshape(-1, 2), Role.REMOVED),
    )
    drawn += [Edges(_on_map(pairs, count), role) for pairs, role in lines if len(pairs)]
    if len(path) and 0 <= path[-1] < count:
        drawn.append(Marks(path[-1:].copy(), Role.FOCUS))
    if len(tours := valid_tours([picture], count)[1]):
        drawn.append(Tour(tours[0]))
    elif "tour" in picture:
        given = _cities(picture, "tour")
        drawn.append(Edges(_on_map(np.column_stack([given, np.roll(given, -1)]), count), Role.INVALID))
        drawn.append(Marks(np.flatnonzero(_visits(given, count) != 1), Role.INVALID))
    return drawn


def _cities(picture: Picture, key: str) -> Ints:
    part = picture.get(key)
    return np.frombuffer(part if isinstance(part, bytes) else b"", np.int64)


def _visits(tour: Ints, count: int) -> Ints:
    """Coming home at the end is no second visit."""
    tour = tour[:-1] if len(tour) > 1 and tour[0] == tour[-1] else tour
    return np.bincount(tour[(tour >= 0) & (tour < count)], minlength=count)


def _on_map(pairs: Ints, count: int) -> Ints:
    kept: Ints = pairs[((pairs >= 0) & (pairs < count)).all(axis=1)]
    return kept


def _list_fault(picture: Picture, key: str, count: int) -> Message | None:
    if isinstance(part := picture.get(key), str):
        return words.NOT_WHOLE_NUMBERS(value=part)
    cities = _cities(picture, key)
    strays = np.unique(cities[(cities < 0) | (cities >= count)])
    return words.OUT_OF_RANGE(cities=_listed(strays), last=count - 1) if len(strays) else None


def _listed(cities: Ints) -> str:
    return ", ".join(map(str, cities[:_LISTED])) + (", …" if len(cities) > _LISTED else "")
