"""The steps at which a run's counters reached round numbers. A sweep is not a fixed number of steps."""

from collections.abc import Callable, Iterable
from typing import Self

from solvers.clock import STEP
from solvers.runs.playhead import Goal, Playhead


class Milestones:
    """A run that stops at `goal` and calls `note` has about ninety of them to each power of ten."""

    def __init__(self, counters: Iterable[int], origin: Callable[[int], int] = lambda _: 0) -> None:
        """They lie closest together just after each counter's `origin`."""
        self._origins = {counter: origin(counter) for counter in counters if counter != STEP}
        self.passed: dict[int, list[tuple[int, int]]] = {counter: [] for counter in self._origins}
        self.goal: dict[int, int] = {counter: count + 1 for counter, count in self._origins.items()}

    def before(self, goal: Goal) -> Goal:
        """`goal`, or the next milestone if that comes first."""
        return {**goal, **{key: min(goal.get(key, count), count) for key, count in self.goal.items()}}

    def note(self, playhead: Playhead) -> bool:
        """Say whether the run has just come to one."""
        due = [counter for counter, count in self.goal.items() if playhead.count(counter) >= count]
        for counter in due:
            self.passed[counter].append((playhead.count(counter), playhead.step))
            self._aim(counter, playhead.count(counter))
        return bool(due)

    def until(self, step: int) -> Self:
        """A copy without those that came after `step`."""
        twin = type(self)(self._origins, self._origins.__getitem__)
        for counter, passed in self.passed.items():
            twin.passed[counter] = kept = [each for each in passed if each[1] <= step]
            if kept:
                twin._aim(counter, kept[-1][0])
        return twin

    def _aim(self, counter: int, count: int) -> None:
        gap = int(10 ** max(0, len(str(count - self._origins[counter])) - 2))
        self.goal[counter] = (count // gap + 1) * gap
