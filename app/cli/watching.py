"""Running a solver while a person waits: with a progress bar, and with Ctrl-C keeping the best tour."""

import signal
from contextlib import closing

from app.cli.progress import ProgressBar, announcing_compilation
from app.cli.terminal import note
from solvers.runs.playhead import Playhead
from solvers.runs.result import Result
from solvers.runs.run import Run
from solvers.runs.solving import Budget, execute, result_of
from solvers.text import Text

SO_FAR = Text("{seconds} s, step {step}, best length {best}", "{seconds} 秒，第 {step} 步，最短长度 {best}")


class Interrupted(Exception):
    def __init__(self, result: Result) -> None:
        self.result = result


def execute_watched(run: Run, budget: Budget) -> Result:
    """Ctrl-C raises `Interrupted` between two slices, where the state is whole."""
    usual_handler = signal.getsignal(signal.SIGINT)
    interrupts: list[int] = []
    latest: list[Playhead] = []

    def between_slices(playhead: Playhead, seconds: float) -> None:
        latest[:] = [playhead]
        if interrupts:
            raise Interrupted(result_of(playhead, "time-limit", seconds))
        # Before the first slice there is nothing to keep, and Ctrl-C ends the program as usual.
        if signal.getsignal(signal.SIGINT) is usual_handler:
            signal.signal(signal.SIGINT, lambda number, _: interrupts.append(number))
        if bar.wanted(seconds):
            best = float(playhead.state.clock.best_length)
            caption = SO_FAR(seconds=int(seconds), step=f"{playhead.step:,}", best=_or_dash(best))
            bar.update(_share_used(budget, playhead.step, seconds), caption)

    try:
        with announcing_compilation(), closing(ProgressBar()) as bar:
            result = execute(run, budget, between_slices)
    finally:
        signal.signal(signal.SIGINT, usual_handler)
    if latest and (fault := latest[0].solver.fault(latest[0].state)):
        note(fault)  # the result has it in English only
    return result


def _or_dash(length: float) -> float | str:
    return "–" if length == float("inf") else length


def _share_used(budget: Budget, steps: int, seconds: float) -> float | None:
    spending = ((steps, budget.steps), (seconds, budget.time_limit))
    return max((used / limit for used, limit in spending if limit), default=None)
