"""What a room holds in memory, by estimate, and holding less."""

import ctypes
import pickle
import sys
from collections.abc import Generator
from io import BytesIO

from app.live.stages.comparison.experiment import ExperimentStage
from app.live.stages.comparison.race import RaceStage
from app.live.stages.explore.stage import ExploreStage
from app.live.stages.stage import Stage
from solvers.runs.timeline import Timeline

_OBJECT_BYTES = 4096  # of a checkpoint, besides its arrays
_UNPACKED = 5  # numbers and names take about this many times their pickled size as Python objects


def weight(stage: Stage, checkpoint_bytes: int) -> int:
    """Its bytes, once its checkpoints have been cut down to this budget."""
    match stage:
        case ExploreStage(timeline=timeline, history=history):
            undo = sum(size for _, size in (*history.past, *history.future))
            return _fitted(timeline, checkpoint_bytes) + undo
        case RaceStage(race=race):
            return sum(_fitted(lane, checkpoint_bytes // len(race.lanes)) for lane in race.lanes)
        case ExperimentStage():
            return _size(stage.lineup) + stage.result_bytes
    return 0


def return_freed_memory() -> None:
    """glibc keeps the gaps that closed rooms leave in its heaps, so a busy server would keep growing."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(ctypes.c_size_t(0))


def _fitted(timeline: Timeline, budget: int) -> int:
    timeline.fit(budget)
    checkpoints = (1 + len(timeline.checkpoints)) * (timeline.state_bytes + _OBJECT_BYTES)
    return checkpoints + 2 * timeline.trace.points.nbytes + _size(timeline.playhead.solver)


class _Scales(pickle.Pickler):
    def persistent_id(self, value: object) -> str | None:
        """A solver whose set-up is under way holds a generator, which cannot be pickled."""
        return "set-up" if isinstance(value, Generator) else None


def _size(value: object) -> int:
    """Arrays are counted without being copied."""
    arrays: list[pickle.PickleBuffer] = []
    rest = BytesIO()
    _Scales(rest, protocol=5, buffer_callback=arrays.append).dump(value)
    return _UNPACKED * rest.tell() + sum(memoryview(array).nbytes for array in arrays)
