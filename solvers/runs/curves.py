"""A run's curves as arrays, by key."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.runs.playhead import Playhead
from solvers.runs.reading import present_levels, series_by_key
from solvers.text import Text, quoted
from solvers.trace import Trace

NO_SUCH_CURVE = Text(
    "This run has no curve {key}. It has: {keys}.", "这次运行没有曲线 {key}。它的曲线有：{keys}。"
)


class Curve(NamedTuple):
    steps: Ints
    values: Floats


class Curves(Mapping[str, Curve]):
    """What the trace recorded on the way to the playhead's step, and the values at that step."""

    def __init__(self, playhead: Playhead, trace: Trace) -> None:
        # A generator's trace lacks nothing, and its levels may have been yielded at earlier steps.
        levels = present_levels(playhead) if playhead.solver.compiled else {}
        self._curves = {
            key: _curve(trace, series, playhead.step, levels.get(key))
            for key, series in series_by_key(playhead).items()
        }

    def __getitem__(self, key: str) -> Curve:
        if key not in self._curves:
            raise KeyError(str(NO_SUCH_CURVE(key=quoted(key), keys=", ".join(self) or "—")))
        steps, values = self._curves[key]
        return Curve(steps.copy(), values.copy())

    def __iter__(self) -> Iterator[str]:
        return iter(self._curves)

    def __len__(self) -> int:
        return len(self._curves)

    def __repr__(self) -> str:
        return f"Curves({', '.join(self)})"


def _curve(trace: Trace, series: int, step: int, level: float | None) -> Curve:
    """A run may stop between two samples, so its last value is added, as precisely as the others."""
    points = trace.curve(series)
    if level is not None and step not in points["step"]:
        points = np.append(points, np.array([(step, level, 0)], points.dtype))
    return Curve(points["step"].astype(np.int64), points["value"].astype(np.float64))
