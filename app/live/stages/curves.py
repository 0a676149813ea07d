"""Publishing a trace: whole at first, then only its new points. Every point sent is a true sample."""

from time import perf_counter
from typing import Any

import numpy as np

from app.live.protocol.topics import Topics
from solvers.arrays import Ints
from solvers.runs.downsampling import downsample
from solvers.trace import CAPACITY, Trace

_ADDITION_SECONDS, _SPARING_SECONDS = 0.09, 0.5  # the least time between updates of a moving run
_MOST_ADDITIONS = 300  # then it is published whole again, which is less for a page to hold
_MOVING_POINTS, _CROWD_POINTS = 768, 96  # of a series, across the chart


class CurveFeed:
    """A moving run is sent at a chart's resolution, and in full once it stands. A crowd gets an outline."""

    def __init__(self, topic: str) -> None:
        self._full, self._outline = _Feed(topic), _Feed(topic)

    def publish(self, topics: Topics, trace: Trace, moving: bool) -> None:
        if moving:
            self._full.publish(
                topics, trace, _MOVING_POINTS, _SPARING_SECONDS if topics.contended else _ADDITION_SECONDS
            )
        else:
            self._full.publish(topics, trace, CAPACITY, 0)
        if topics.for_crowd:
            self._outline.publish(topics.for_crowd, trace, _CROWD_POINTS, _SPARING_SECONDS * moving)


class _Feed:
    def __init__(self, topic: str) -> None:
        self._topic = topic
        self._trace: Trace | None = None
        self._thinnings, self._published_at = 0, 0.0
        self._sizes, self._ends = np.zeros(0, np.int64), np.zeros(0)  # of each series, as published
        self._exact = True  # whether pages hold just what the trace holds

    def publish(self, topics: Topics, trace: Trace, points: int, gap: float) -> None:
        additions = topics.packets(self._topic)
        replaced = trace is not self._trace or not additions
        if not replaced and perf_counter() < self._published_at + gap:
            return
        thinned = trace.thinnings != self._thinnings
        in_full = points >= CAPACITY and (thinned or not self._exact)
        if replaced or in_full or additions > _MOST_ADDITIONS:
            starts, self._exact = np.zeros_like(trace.sizes), True
            body = _body(trace, starts, points, whole=True)
            topics.publish(self._topic, body)
        elif thinned or (trace.sizes != self._sizes).any():
            starts = self._after_thinning(trace) if thinned else self._sizes
            body = _body(trace, starts, points, whole=False)
            topics.extend(self._topic, body)
            self._exact &= not thinned
        else:
            return
        self._exact &= body["sizes"] == (trace.sizes - starts).tolist()
        self._trace, self._thinnings, self._sizes = trace, trace.thinnings, trace.sizes.copy()
        last = trace.points["step"][np.arange(len(trace.sizes)), trace.sizes - 1]
        self._ends, self._published_at = np.where(trace.sizes > 0, last, -1), perf_counter()

    def _after_thinning(self, trace: Trace) -> Ints:
        """Where each series' new points now begin."""
        rows = zip(trace.points["step"], trace.sizes, self._ends, strict=True)
        return np.array([steps[:size].searchsorted(end, "right") for steps, size, end in rows], np.int64)


def curves_body(trace: Trace, points: int = _MOVING_POINTS) -> dict[str, Any]:
    """For curves that are sent in one piece."""
    return _body(trace, np.zeros_like(trace.sizes), points, whole=True)


def _body(trace: Trace, starts: Ints, points: int, whole: bool) -> dict[str, object]:
    """Every series' points, end to end."""
    kept, sizes = np.empty(trace.sizes.sum(), trace.points.dtype), np.empty_like(trace.sizes)
    kept = kept[: downsample(trace.points, starts, trace.sizes, points, kept, sizes)]
    steps = kept["step"]
    return {
        "whole": whole,
        "sizes": sizes.tolist(),
        "steps": steps.astype(np.uint32) if steps.max(initial=0) < 2**32 else steps,
        "values": kept["value"],
        "roles": kept["role"],
    }
