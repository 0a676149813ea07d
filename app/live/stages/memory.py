"""Estimating how much memory the parts of a stage hold."""

import pickle
from collections.abc import Generator
from io import BytesIO

from solvers.runs.timeline import Timeline

_OBJECT_BYTES = 4096  # of a checkpoint, besides its arrays
_UNPACKED = 5  # numbers and names take about this many times their pickled size as Python objects


def timeline_bytes(timeline: Timeline) -> int:
    checkpoints = (1 + len(timeline.checkpoints)) * (timeline.state_bytes + _OBJECT_BYTES)
    return checkpoints + 2 * timeline.trace.points.nbytes + object_bytes(timeline.playhead.solver)


class _Measurer(pickle.Pickler):
    def persistent_id(self, value: object) -> str | None:
        """A solver whose set-up is under way holds a generator, which cannot be pickled."""
        return "set-up" if isinstance(value, Generator) else None


def object_bytes(value: object) -> int:
    """Arrays are counted without being copied."""
    arrays: list[pickle.PickleBuffer] = []
    rest = BytesIO()
    _Measurer(rest, protocol=5, buffer_callback=arrays.append).dump(value)
    return _UNPACKED * rest.tell() + sum(memoryview(array).nbytes for array in arrays)
