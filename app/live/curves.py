"""Posting a trace: whole at first and after thinning, otherwise only its new points."""

from time import monotonic

import numpy as np

from app.live.board import Board
from solvers.trace import Trace

_MOST_ADDITIONS = 600  # then it is posted whole again, which is quicker for a late joiner
_ADDITION_SECONDS, _WHOLE_SECONDS = 0.09, 0.2  # the least time between postings of a moving run


class CurveFeed:
    def __init__(self, topic: str) -> None:
        self._topic = topic
        self._trace: Trace | None = None
        self._thinnings, self._sizes, self._posted_at = 0, np.zeros(0, np.int64), 0.0

    def post(self, board: Board, trace: Trace, moving: bool) -> None:
        replaced = trace is not self._trace
        whole = replaced or trace.thinnings != self._thinnings or board.packets(self._topic) > _MOST_ADDITIONS
        if not whole and (trace.sizes == self._sizes).all():
            return
        too_soon = monotonic() - self._posted_at < (_WHOLE_SECONDS if whole else _ADDITION_SECONDS)
        if moving and too_soon and not replaced:
            return
        if whole:
            board.post(self._topic, curves_body(trace))
        else:
            board.extend(self._topic, curves_body(trace, self._sizes.tolist()))
        self._trace, self._thinnings, self._sizes = trace, trace.thinnings, trace.sizes.copy()
        self._posted_at = monotonic()


def curves_body(trace: Trace, known: list[int] | None = None) -> dict[str, object]:
    """Every series' points, end to end, after the `known` first ones."""
    curves = [trace.curve(series)[start:] for series, start in enumerate(known or [0] * len(trace.sizes))]
    points = np.concatenate(curves)
    return {
        "whole": known is None,
        "sizes": [len(curve) for curve in curves],
        "steps": points["step"],
        "values": points["value"],
        "roles": points["role"],
    }
