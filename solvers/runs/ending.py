"""What a result does not store, found by running it again. So a plain solve pays nothing for it."""

from dataclasses import dataclass

from solvers.clock import STEP
from solvers.problems.cities import Cities
from solvers.registry import solver_class
from solvers.runs.curves import Curves
from solvers.runs.playhead import Playhead
from solvers.runs.reading import present_neurons
from solvers.runs.run import Run
from solvers.runs.slicing import SLICE_SECONDS, Slicer
from solvers.solver import Neurons
from solvers.trace import new_trace


@dataclass(frozen=True, eq=False)
class Ending:
    step: int
    best: list[int] | None  # the best tour, or without cities the neurons: to check against the result
    curves: Curves
    neurons: "Neurons | list[int] | None"


def ending_of(run: Run, step: int) -> Ending:
    """The trace is never hurried, so the samples do not depend on the machine's speed."""
    trace, slicer = new_trace(len(solver_class(run.solver).series)), Slicer()
    playhead = Playhead(run, trace)
    while not playhead.reached({STEP: step}):
        slicer.advance(playhead, {STEP: step}, SLICE_SECONDS, trace)
    best = playhead.best_tour if isinstance(run.problem, Cities) else playhead.state.best
    return Ending(
        playhead.step,
        None if best is None else best.ravel().tolist(),
        Curves(playhead, trace),
        present_neurons(playhead),
    )
