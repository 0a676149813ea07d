"""N queens as a binary network with one learned coefficient a line of the board.

S[l] is the number of queens on line l. Each row and column wants exactly one, each diagonal at most one:

    E = Σ_l A[l]·f(S[l]),    f(S) = (S − 1)²/2 for a row or column,    S·(S − 1)/2 for a diagonal

E is 0 exactly at a solution. At any other minimum, A[l] += r·∂E/∂A[l], and old lifts fade by the share ρ.
"""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints, Record
from solvers.clock import FINISHED, MINIMUM, MOMENT, ROUND, Clock, finish, rest, running, tally, tick
from solvers.kernel import inline_kernel, kernel
from solvers.roles import Role
from solvers.trace import Trace, record_each, recording, sample_due

DESCEND, STUCK, LIFT, SOLVED = range(4)
ENERGY, ORIGINAL_ENERGY, HEAVIEST = range(3)  # the series
_SLOW_MINIMA = 6  # playback lingers on the first few


class QueensProgress(Record):
    phase: int
    position: int  # neurons updated in this sweep
    changed: int  # whether any of them changed


class Chessboard(NamedTuple):
    queens: Ints  # the neurons, row after row
    order: Ints  # in which this sweep updates them
    counts: Ints  # S: the rows, the columns, then both sets of diagonals
    weights: Floats  # A
    progress: QueensProgress


class QueensRule(NamedTuple):
    size: int
    rate: float
    fading: float
    patience: int


def empty_board(size: int) -> Chessboard:
    lines = 6 * size - 2
    neurons = np.zeros(size * size, np.int64)
    return Chessboard(
        neurons, np.arange(size * size), np.zeros(lines, np.int64), np.ones(lines), QueensProgress()
    )


@inline_kernel
def lines_through(square: int, size: int) -> tuple[int, int, int, int]:
    row, column = divmod(square, size)
    return row, size + column, 2 * size + row + column, 5 * size - 2 + row - column


@inline_kernel
def fault(line: int, count: int, size: int) -> float:
    """f(S), which is also ∂E/∂A."""
    return (count - 1) * (count - 1 if line < 2 * size else count) / 2


@inline_kernel
def field(board: Chessboard, square: int, size: int) -> float:
    """z: how much lower E is with a queen here than without."""
    z = 0.0
    for line in lines_through(square, size):
        others = board.counts[line] - board.queens[square]
        z += board.weights[line] * (fault(line, others, size) - fault(line, others + 1, size))
    return z


@kernel
def set_square(board: Chessboard, square: int, value: int, size: int) -> None:
    for line in lines_through(square, size):
        board.counts[line] += value - board.queens[square]
    board.queens[square] = value


@kernel
def levels(board: Chessboard, size: int) -> tuple[float, float, float]:
    energy = original = heaviest = 0.0
    for line in range(len(board.counts)):
        broken = fault(line, board.counts[line], size)
        energy, original = energy + board.weights[line] * broken, original + broken
        heaviest = max(heaviest, board.weights[line])
    return energy, original, heaviest


@kernel
def chart(board: Chessboard, size: int, clock: Clock, trace: Trace, role: int) -> None:
    if recording(trace):
        record_each(trace, clock, levels(board, size), role)


@kernel
def run(board: Chessboard, rule: QueensRule, rng: np.random.Generator, clock: Clock, trace: Trace) -> None:
    """A step is one neuron's update, or one lift."""
    while running(clock):
        if board.progress.phase == STUCK:
            _lift(board, rule, clock, trace)
        else:
            _update_next(board, rule, rng, clock, trace)


@inline_kernel
def _update_next(
    board: Chessboard, rule: QueensRule, rng: np.random.Generator, clock: Clock, trace: Trace
) -> None:
    progress, order = board.progress, board.order
    drawn = progress.position + int(rng.random() * (len(order) - progress.position))
    square = order[drawn]
    order[drawn], order[progress.position] = order[progress.position], square
    progress.position, progress.phase = progress.position + 1, DESCEND
    tick(clock, 4)
    z = field(board, square, rule.size)
    if z != 0 and (z > 0) != board.queens[square]:
        set_square(board, square, int(z > 0), rule.size)
        progress.changed = 1
        if sample_due(trace, clock):
            chart(board, rule.size, clock, trace, Role.STATE.value)
    if progress.position == len(order):
        _end_sweep(board, rule, clock, trace)


@kernel
def _end_sweep(board: Chessboard, rule: QueensRule, clock: Clock, trace: Trace) -> None:
    progress = board.progress
    solved = levels(board, rule.size)[ORIGINAL_ENERGY] == 0
    if solved or not progress.changed:
        progress.phase = SOLVED if solved else STUCK
        tally(clock, MINIMUM)
        chart(board, rule.size, clock, trace, Role.STATE.value)
        if clock.counts[MINIMUM] <= _SLOW_MINIMA:
            tally(clock, MOMENT)
        if solved or rule.rate == 0:
            finish(clock, FINISHED)
        elif clock.counts[MINIMUM] % rule.patience == 0:
            rest(clock)
    progress.position, progress.changed = 0, 0
    tally(clock, ROUND)


@kernel
def _lift(board: Chessboard, rule: QueensRule, clock: Clock, trace: Trace) -> None:
    for line in range(len(board.counts)):
        board.weights[line] += rule.fading * (1 - board.weights[line])
        board.weights[line] += rule.rate * fault(line, board.counts[line], rule.size)
    board.progress.phase = LIFT
    tick(clock, len(board.counts))
    tally(clock, ROUND)
    if clock.counts[MINIMUM] <= _SLOW_MINIMA:
        tally(clock, MOMENT)
    chart(board, rule.size, clock, trace, Role.LIFT.value)
