"""The tours of a run that the page draws and scores. Each length is measured from the order beside it."""

import numpy as np

from solvers.arrays import Ints
from solvers.runs.playhead import Playhead
from solvers.text import Message, Text
from solvers.view import Tour, View

BEST_OVER_PRESENT = Text(
    "{sentence} The bold line is the [valid|best tour], found earlier.",
    "{sentence}粗线是此前找到的[valid|最短回路]。",
)


def best(playhead: Playhead) -> dict[str, object]:
    if not playhead.has_result:
        return {"tour": None, "length": None}
    return {"tour": playhead.best_tour, "length": playhead.best_length}


def stopped_off_best(playhead: Playhead, view: View) -> bool:
    """Whether the run has stopped on another tour than its result, or on none. A ring says so itself."""
    tour = playhead.best_tour
    if playhead.status == "running" or tour is None or playhead.solver.holds_ring:
        return False
    return not any(isinstance(each, Tour) and _same_tour(each.order, tour) for each in view.layers)


def sentence(view: View, off_best: bool) -> Message:
    """A solver speaks of its present state, which must not be taken for the bold tour."""
    return BEST_OVER_PRESENT(sentence=view.sentence) if off_best else view.sentence


def _same_tour(one: Ints, other: Ints) -> bool:
    """From any city, in either direction."""
    if len(one) < 4:
        return True
    one, other = (np.roll(each, -each.argmin())[1:] for each in (one, other))
    return np.array_equal(one, other) or np.array_equal(one, other[::-1])
