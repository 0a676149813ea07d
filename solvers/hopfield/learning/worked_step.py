"""A learning step in numbers, so that a student can redo it by hand."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from solvers import vocabulary
from solvers.hopfield.display.labels import AFTER, BEFORE, NOISE, NOT_NOW, RATE, SLOPE, WAY_BACK, WHAT
from solvers.hopfield.display.neuron_detail import column_in_numbers
from solvers.hopfield.engines.potts import Competitors
from solvers.hopfield.learning.cycle import FADED, LIFTED, Learner, LearningSetup
from solvers.hopfield.learning.dynamics import EDGE, ROW, THRESHOLD, Change
from solvers.roles import Role
from solvers.text import Message, Text, fixed
from solvers.view import Edges, Focus, Layer, Row, Table

FORMULA = Text("after = before + rate · ξ · {slope}", "之后 = 之前 + 速率 · ξ · {slope}")
LINE = Text("{what}: {before} + {rate} · {noise} · {slope} = {after}")

_SYMBOLS = {EDGE: "w {}–{}", ROW: "A {}", THRESHOLD: "λ {}"}
_ROLES = {EDGE: Role.LIFT, ROW: Role.ROW, THRESHOLD: Role.PULL}
_NUMBERS = ("before", "rate", "noise", "slope", "after")
_VISIBLE = 5e-4  # of the largest change


def layers(learner: Learner, names: Sequence[str]) -> list[Layer]:
    """The table of changes, and the lifted edges on the map."""
    changes, lifted = _changes(learner), learner.progress.stage == LIFTED
    if not len(changes):
        return [Table([NOT_NOW], [], name=vocabulary.LEARNING)]
    rows = [Row(_cells(each, names), _ROLES[each.kind]) for each in changes]
    table = Table(
        [WHAT, BEFORE, RATE, NOISE, SLOPE if lifted else WAY_BACK, AFTER], rows, name=vocabulary.LEARNING
    )
    edges = changes[(changes["kind"] == EDGE) & (changes["slope"] > 0.5)]
    return [table, Edges(np.column_stack([edges["city"], edges["other"]]), Role.LIFT)]


def detail(
    learner: Learner, setup: LearningSetup, focus: Focus | None, names: Sequence[str]
) -> list[Message]:
    """The largest changes. Otherwise the update of the chosen neuron, or of the last stop's winner."""
    if not focus and len(changes := _changes(learner)):
        lines = [
            LINE(**dict(zip(("what", *_NUMBERS), _cells(each, names), strict=True))) for each in changes[:3]
        ]
        return [FORMULA(slope=SLOPE if learner.progress.stage == LIFTED else WAY_BACK), *lines]
    stop = (int(learner.progress.stop) - 1) % len(names)
    competitors = Competitors(setup.cities, learner.learned.edges)
    neuron = focus or (learner.neurons.winners[stop], stop)
    return column_in_numbers(learner.learned, learner.neurons, competitors, neuron, names)


def _changes(learner: Learner) -> NDArray[np.void]:
    """Those of this very step, the largest first."""
    count = learner.changes.used[0] if learner.progress.stage in (FADED, LIFTED) else 0
    changes = learner.changes.entries[:count]
    sizes = np.abs(changes["after"] - changes["before"])
    return changes[np.argsort(-sizes)[: np.count_nonzero(sizes > _VISIBLE * sizes.max(initial=0))]]


def _cells(change: Change, names: Sequence[str]) -> list[str]:
    what = _SYMBOLS[change.kind].format(names[change.city], names[change.other])
    decimals = int(np.clip(2 - np.floor(np.log10(change.rate)), 3, 6))
    before, rate, after = (fixed(each, decimals) for each in (change.before, change.rate, change.after))
    return [what, before, rate, fixed(change.noise, 3), fixed(change.slope, 3), after]
