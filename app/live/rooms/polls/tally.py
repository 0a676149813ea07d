"""A poll's answers as the bars of a chart, and all polls as a table."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from app.live.protocol.commands.polls import Answer, Poll
from solvers.exports.table import csv_text

_MOST_BINS = 8
_MOST_TYPED = 40  # the commonest different answers to an open question


@dataclass(frozen=True)
class Bar:
    label: str
    counts: list[int]  # one for each round
    right: bool


def bars(poll: Poll) -> list[Bar]:
    given = [answer for answers in reversed(poll.rounds) for answer in answers.values()]
    match poll.question.kind:
        case "choice":
            return _counted(poll, dict(enumerate(poll.question.choices)), int)
        case "open":
            spellings = {_folded(answer): str(answer) for answer in reversed(given)}
            commonest = Counter(map(_folded, given)).most_common(_MOST_TYPED)
            return _counted(poll, {key: spellings[key] for key, _ in commonest}, _folded)
        case "length":
            return _histogram(poll, [float(answer) for answer in given]) if given else []


def _counted(
    poll: Poll, labels: dict[int, str] | dict[str, str], bar: Callable[[Answer], object]
) -> list[Bar]:
    counts = [Counter(map(bar, answers.values())) for answers in poll.rounds]
    right = None if poll.truth is None else bar(poll.truth)
    return [Bar(label, [each[key] for each in counts], key == right) for key, label in labels.items()]


def _folded(answer: Answer) -> str:
    return " ".join(str(answer).casefold().split())


def _histogram(poll: Poll, guesses: list[float]) -> list[Bar]:
    """Wild guesses get a bar at either end, so that they do not squeeze all the others into one."""
    first, third = np.percentile(guesses, [25, 75], method="nearest")
    reach = 3 * (third - first) or first / 2
    covered = [guess for guess in guesses if first - reach <= guess <= third + reach]
    edges = _round_edges(covered if poll.truth is None else [*covered, float(poll.truth)])
    labels = [
        f"< {edges[0]:.10g}",
        *(f"{a:.10g}–{b:.10g}" for a, b in pairwise(edges)),
        f"≥ {edges[-1]:.10g}",
    ]
    below, *bins, above = _counted(
        poll, dict(enumerate(labels)), lambda answer: bisect_right(edges, float(answer))
    )
    return [below] * any(below.counts) + bins + [above] * any(above.counts)


def _round_edges(values: list[float]) -> list[float]:
    low, high = min(values), max(values)
    least = max(high - low, high / 10, 1e-9) / (_MOST_BINS - 1)
    power = 10.0 ** math.floor(math.log10(least))
    width = next(factor * power for factor in (1, 2, 5, 10, 20) if factor * power >= least)
    return [float(f"{index * width:.10g}") for index in range(int(low / width), int(high / width) + 2)]


def polls_csv(polls: Iterable[Poll]) -> str:
    """One row for each answer. They are sorted, so that their order does not tell who answered first."""
    return csv_text(
        ("poll", "question", "vote", "answer", "right_answer"),
        (
            (poll.number, poll.question.text, vote, _written(poll, answer), _written(poll, poll.truth))
            for poll in polls
            for vote, answers in enumerate(poll.rounds, 1)
            for answer in sorted(answers.values())
        ),
    )


def _written(poll: Poll, answer: Answer | None) -> Answer | None:
    is_choice = poll.question.kind == "choice" and answer is not None
    return poll.question.choices[int(answer or 0)] if is_choice else answer
