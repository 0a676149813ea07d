"""Random binary problems: proper Sudokus, planted colourings, graphs and QUBOs."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.random import Generator

from solvers import Colouring, MaxCut, Sudoku
from solvers.arrays import Floats

_HOUSES = [(cell // 9, 9 + cell % 9, 18 + cell // 27 * 3 + cell % 9 // 3) for cell in range(81)]


def completions(digits: list[int], rng: Generator | None = None) -> Iterator[list[int]]:
    """By backtracking, which shares nothing with the solvers under test."""
    used = [0] * 27
    for cell, digit in enumerate(digits):
        for house in _HOUSES[cell]:
            used[house] |= 1 << digit
    taken = {
        cell: used[a] | used[b] | used[c] | 1 for cell, (a, b, c) in enumerate(_HOUSES) if not digits[cell]
    }
    if not taken:
        yield digits
        return
    cell = max(taken, key=lambda each: taken[each].bit_count())
    options = [digit for digit in range(10) if not taken[cell] >> digit & 1]
    for digit in options if rng is None else rng.permutation(options).tolist():
        yield from completions([*digits[:cell], digit, *digits[cell + 1 :]], rng)


def minimal_sudoku(seed: int) -> Sudoku:
    """It has one solution, and would have more without any one clue."""
    rng = np.random.default_rng(seed)
    digits = next(completions([0] * 81, rng))
    for cell in rng.permutation(81).tolist():
        fewer = [*digits[:cell], 0, *digits[cell + 1 :]]
        if len(list(islice(completions(fewer), 2))) == 1:
            digits = fewer
    return Sudoku(puzzle="".join(map(str, digits)))


def planted_colouring(vertices: int, seed: int, degree: float = 4.6) -> Colouring:
    rng = np.random.default_rng(seed)
    colours, ends = rng.permutation(vertices) % 3, np.sort(rng.integers(vertices, size=(9 * vertices, 2)))
    edges = rng.permutation(np.unique(ends[colours[ends[:, 0]] != colours[ends[:, 1]]], axis=0))
    return Colouring.checked({"vertices": vertices, "edges": edges[: round(degree * vertices / 2)]})


def random_graph(vertices: int, edges: int, seed: int) -> MaxCut:
    pairs = np.column_stack(np.triu_indices(vertices, 1))
    return MaxCut.checked(
        {"vertices": vertices, "edges": np.random.default_rng(seed).choice(pairs, edges, replace=False)}
    )


def random_qubo(size: int, seed: int) -> Floats:
    """In turn: dense, sparse and whole, of many magnitudes, a number partition, and a penalised choice."""
    rng = np.random.default_rng(seed)
    dense, numbers = rng.normal(size=(size, size)), rng.integers(1, 1000, size)
    kinds = (
        dense,
        np.round(5 * dense) * (rng.random(dense.shape) < 0.25),
        dense * 10 ** rng.uniform(-3, 3, dense.shape),
        np.outer(numbers, numbers) - np.diag(numbers * numbers.sum()),
        dense + 100 * (1 - size // 3 * 2 * np.eye(size)),
    )
    return kinds[seed % len(kinds)].astype(np.float64)


def lowest_value(q: Floats) -> float:
    """By brute force, over the states of each half."""
    half = len(q) // 2
    left, right = (np.arange(2**size)[:, None] >> np.arange(size) & 1 for size in (half, len(q) - half))
    own = [
        np.einsum("si,ij,sj->s", x, part, x)
        for x, part in ((left, q[:half, :half]), (right, q[half:, half:]))
    ]
    return float((own[0][:, None] + own[1] + left @ (q + q.T)[:half, half:] @ right.T).min())
