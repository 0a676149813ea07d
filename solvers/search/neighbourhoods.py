"""The four neighbourhoods, numbered: any move can be had from its number, so none is ever stored."""

import math
from typing import Literal, TypeAlias, get_args

from solvers.kernel import inline_kernel, kernel
from solvers.search.moves import EXCHANGE, FLIP_FIRST, FLIP_SECOND, SWAP_CITIES, Move

Moves: TypeAlias = Literal["swap", "2-opt", "or-opt", "3-opt"]
KINDS: tuple[Moves, ...] = get_args(Moves)
SWAP, TWO_OPT, OR_OPT, THREE_OPT = range(4)

# The ways to rejoin three pieces that restore none of the edges cut.
_ALL_NEW = (EXCHANGE, EXCHANGE | FLIP_FIRST, EXCHANGE | FLIP_SECOND, FLIP_FIRST | FLIP_SECOND)


@kernel
def neighbourhood_size(kind: int, n: int) -> int:
    if kind == SWAP:
        return _pairs(n - 1)
    if kind == TWO_OPT:
        return n * (n - 3) // 2
    if kind == OR_OPT:
        return n * (_places(n, 1) + 2 * _places(n, 2) + 2 * _places(n, 3))
    return n * (n - 3) // 2 + n * (n - 4) + 4 * (n * (n - 4) * (n - 5) // 6)


@inline_kernel
def nth_move(kind: int, n: int, number: int) -> Move:
    """The move with this number, from 0 up to the neighbourhood's size, on a tour of n cities."""
    if kind == TWO_OPT:
        return _two_opt(n, number)
    if kind == SWAP:
        i, j = _nth_pair(n - 1, number)
        return Move(SWAP_CITIES, i + 1, j + 1, j + 1)
    return _or_opt(n, number) if kind == OR_OPT else _three_opt(n, number)


@inline_kernel
def _two_opt(n: int, number: int) -> Move:
    # Skip the flip of all cities but the first: it gives the same tour backwards.
    i, j = _nth_pair(n - 1, number + (number >= n - 3))
    return Move(FLIP_FIRST, i, j + 1, j + 1)


@kernel
def _or_opt(n: int, number: int) -> Move:
    """One city; two; two flipped; three; three flipped: each from every stop to every other edge."""
    cities, flipped = 1, False
    while number >= n * _places(n, cities):
        number -= n * _places(n, cities)
        cities, flipped = (cities + 1, False) if flipped or cities == 1 else (cities, True)
    cut, passed = divmod(number, _places(n, cities))
    return carried(n, cut, cities, passed + 1, flipped)


@kernel
def _three_opt(n: int, number: int) -> Move:
    """Each tour that differs in two or three edges, once."""
    if number < n * (n - 3) // 2:
        return _two_opt(n, number)
    number -= n * (n - 3) // 2
    if number < n * (n - 4):  # a piece of one city can be rejoined in only one new way
        cut, passed = divmod(number, n - 4)
        return carried(n, cut, 1, passed + 2, False)
    cuts, way = divmod(number - n * (n - 4), 4)
    if cuts < _pairs(n - 4):  # the first cut is after stop 0, so the last cannot be just before it
        j, k = _nth_pair(n - 4, cuts)
        return Move(_ALL_NEW[way], 0, j + 2, k + 3)
    i, j, k = _nth_triple(cuts - _pairs(n - 4))
    return Move(_ALL_NEW[way], i + 1, j + 2, k + 3)


@inline_kernel
def carried(n: int, cut: int, cities: int, passed: int, flipped: bool) -> Move:
    """Carry the cities after stop `cut` forward, past `passed` others."""
    end, target = cut + cities, cut + cities + passed
    if target < n:
        return Move(EXCHANGE | FLIP_FIRST if flipped else EXCHANGE, cut, end, target)
    if end < n:
        return Move(EXCHANGE | FLIP_SECOND if flipped else EXCHANGE, target - n, cut, end)
    # They include the first city, which stays: the other two pieces move instead.
    return Move(FLIP_FIRST | FLIP_SECOND if flipped else EXCHANGE, end - n, target - n, cut)


@inline_kernel
def _places(n: int, cities: int) -> int:
    """The other edges that so many cities can be carried to. At least three cities stay."""
    return n - cities - 1 if n - cities >= 3 else 0


@inline_kernel
def _pairs(count: int) -> int:
    return count * (count - 1) // 2


@inline_kernel
def _nth_pair(count: int, number: int) -> tuple[int, int]:
    """In the order (0,1), (0,2), … (0,count−1), (1,2), …"""
    from_end = _pairs(count) - 1 - number
    row = int((1 + math.sqrt(8 * from_end + 1)) / 2)
    return count - 1 - row, count - 1 - (from_end - _pairs(row))


@inline_kernel
def _nth_triple(number: int) -> tuple[int, int, int]:
    """Triples i < j < k, those with the smallest k first."""
    k = int((6.0 * number) ** (1 / 3)) + 2
    while _pairs(k) * (k - 2) // 3 > number:
        k -= 1
    i, j = _nth_pair(k, number - _pairs(k) * (k - 2) // 3)
    return i, j, k
