"""N queens, by the learning that finds tours: descend, get stuck, lift the terms that are broken, escape."""

from dataclasses import dataclass

import numpy as np

from solvers import vocabulary
from solvers.clock import MINIMUM, ROUND, STEP
from solvers.discrete.queens import dynamics
from solvers.hopfield.display import labels
from solvers.hopfield.display.picture import SET_NEURON, neuron_setting
from solvers.parameters import Control, Parameters, parameter
from solvers.problems.networks import Queens
from solvers.roles import Role
from solvers.solver import Action, Chart, Series, Solver, State, Unit
from solvers.text import Message, Text
from solvers.trace import Trace
from solvers.view import Focus, Matrix, View

RATE = Control(
    vocabulary.LEARNING_RATE,
    Text(
        "How much a broken line's weight grows at a minimum. 0 turns learning off.",
        "在极小点处，被违反的线的权重增加多少。0 表示不学习。",
    ),
    "r",
    main=True,
)
FADING = Control(
    Text("Fading", "消退"),
    Text("The share of every old lift that is lost at a minimum.", "每到一个极小点，旧的抬升消退的比例。"),
    "ρ",
    main=True,
)
PATIENCE = Control(
    vocabulary.PATIENCE,
    Text("The run rests after this many minima.", "经过这么多个极小点后暂停。"),
    main=True,
    log=True,
)

SENTENCES = (
    Text(
        "A queen comes or goes wherever that lowers the [state|energy]. Broken lines: {broken}.",
        "只要能降低[state|能量]，就放上或拿走一个皇后。被违反的线：{broken} 条。",
    ),
    Text(
        "Stuck: no queen can lower the [state|energy], yet it is not 0. [invalid|Broken lines]: {broken}.",
        "卡住了，仍有 [invalid|{broken} 条线被违反]。单独改动任何一格都不能降低[state|能量]，而它还不是 0。",
    ),
    Text(
        "Learning [lift|raises the weight] of each broken line, until moving a queen pays.",
        "学习[lift|提高每条被违反的线的权重]，直到移动皇后变得划算。",
    ),
    Text(
        "The energy is 0, which proves [valid|a solution]: no queen attacks another.",
        "能量为 0，这就证明找到了[valid|一个解]：没有皇后互相攻击。",
    ),
)
SQUARE = Text("Row {row}, column {column}: z = {z}", "第 {row} 行第 {column} 列：z = {z}")
WEIGHTS = Text(
    "Weights: [row|row {row}], [column|column {column}], [distance|diagonals {rising} and {falling}]",
    "权重：[row|行 {row}]，[column|列 {column}]，[distance|对角线 {rising} 和 {falling}]",
)
MEANING = Text("A queen stands here if z > 0.", "z > 0 时这里放一个皇后。")
PLACED = Text("Queens placed", "已放置的皇后")


class QueensParameters(Parameters):
    rate: float = parameter(1.5, RATE, (0, 5))
    fading: float = parameter(0.05, FADING, (0, 0.5))
    patience: int = parameter(20_000, PATIENCE, (10, 100_000))


@dataclass(kw_only=True)
class QueensState(State):
    board: dynamics.Chessboard


class QueensNetwork(Solver[Queens, QueensParameters, QueensState]):
    title = Text("N queens, with learning", "N 皇后（带学习）")
    question = Text("Which neurons fire?", "哪些神经元被激活？")
    problem_kinds = ("queens",)
    parameters_model = QueensParameters
    units = (
        Unit(ROUND, labels.SWEEP, pace=5),
        Unit(STEP, labels.NEURON, pace=20),
        Unit(MINIMUM, vocabulary.MINIMUM, pace=1),
    )
    phases = (labels.DESCEND, labels.STUCK, labels.LIFT, (Text("Solved", "解出"), Role.VALID))
    series = (
        Series(Text("energy", "能量"), key="energy"),
        labels.ORIGINAL_WEIGHTS,
        Series(Text("heaviest line", "最大的权重"), Role.LIFT, key="heaviest_line"),
    )
    charts = (
        Chart(
            vocabulary.ENERGY,
            Text("Has the energy reached 0?", "能量到 0 了吗？"),
            (dynamics.ENERGY, dynamics.ORIGINAL_ENERGY),
            {Role.LIFT: labels.A_LIFT},
        ),
        labels.weights_chart(dynamics.HEAVIEST),
    )

    def start(self, rng: np.random.Generator, trace: Trace) -> QueensState:
        size = self.problem.size
        board = dynamics.empty_board(size)
        for square in rng.choice(size * size, size, replace=False):
            dynamics.set_square(board, square, 1, size)
        state = QueensState(rng=rng, best=board.queens, board=board)
        dynamics.chart(board, size, state.clock, trace, Role.STATE.value)
        return state

    def advance(self, state: QueensState, trace: Trace) -> None:
        constants = dynamics.QueensRule(self.problem.size, **dict(self.parameters))
        dynamics.run(state.board, constants, state.rng, state.clock, trace)

    def act(self, state: QueensState, action: Action, trace: Trace) -> None:
        size = self.problem.size
        row, column, value = neuron_setting(action, size)
        dynamics.set_square(state.board, row * size + column, round(value), size)
        state.board.progress.phase, state.board.progress.changed = dynamics.DESCEND, 1
        dynamics.chart(state.board, size, state.clock, trace, Role.FOCUS.value)

    def observe(self, state: QueensState, focus: Focus | None) -> View:
        board, size = state.board, self.problem.size
        queens, phase = board.queens.reshape(size, size).astype(float), int(board.progress.phase)
        broken = np.count_nonzero(board.counts > 1) + np.count_nonzero(board.counts[: 2 * size] == 0)
        sums = (queens.sum(axis=1), queens.sum(axis=0))
        return View(
            [Matrix(queens, None, SET_NEURON, sums, rows_are_cities=False)],
            SENTENCES[phase](broken=broken),
            phase,
            detail=self._in_numbers(board, *focus) if focus and max(focus) < size else (),
            facts=((PLACED, int(queens.sum())), (labels.MINIMA, int(state.clock.counts[MINIMUM]))),
            levels=dict(enumerate(dynamics.levels(board, size))),
        )

    def _in_numbers(self, board: dynamics.Chessboard, row: int, column: int) -> list[Message]:
        size = self.problem.size
        square = row * size + column
        weights = board.weights[list(dynamics.lines_through(square, size))]
        return [
            SQUARE(row=row + 1, column=column + 1, z=dynamics.field(board, square, size)),
            WEIGHTS(**dict(zip(("row", "column", "rising", "falling"), weights, strict=True))),
            MEANING(),
        ]
