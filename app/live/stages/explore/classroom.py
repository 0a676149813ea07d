"""What a class does beside the presenter's run: taking a copy of it, and drawing tours in a challenge."""

from concurrent.futures import Executor

from app.live.protocol.commands.classroom import (
    Branch,
    ClassroomCommand,
    CloseBoard,
    ExportStandings,
    RemoveEntry,
    RestoreRounds,
    SavedRound,
    SetChallenge,
    Submit,
)
from app.live.protocol.replies import Reply
from app.live.protocol.topics import Topics
from app.live.stages.explore.challenge import Challenge, fit_for_challenge
from solvers import limits
from solvers.problems.kinds import Problem
from solvers.runs.playhead import Playhead
from solvers.runs.solving import result_of
from solvers.stored import to_file
from solvers.text import InputError, Message, Text

NO_CHALLENGE = Text("There is no challenge now.", "现在没有挑战。")
NO_COPY = Text("You can take a copy once the challenge has ended.", "挑战结束后才能自己试一试。")
ENTERED = Text(
    "Your tour is {length} long. Your best stays on the board.",
    "你的回路长 {length}。排行榜保留你的最好成绩。",
)


class Classroom:
    """It holds every round of the challenge. It reads the run, and never changes it."""

    def __init__(self, executor: Executor) -> None:
        self.busy = False  # whether an algorithm's tour was still to come, as last published
        self._executor = executor
        self._rounds: list[Challenge] = []

    def handle(self, command: ClassroomCommand, playhead: Playhead) -> Message | Reply | None:
        problem = playhead.solver.problem
        shown = self._shown(problem)
        match command, shown:
            case Branch(), Challenge(state="open"):
                raise InputError(NO_COPY())
            case Branch(), _:
                return Reply("handover", to_file(result_of(playhead)))
            case SetChallenge(open=True), _:
                if not (shown and shown.takes_tours_of(problem)):
                    self._start(problem, playhead.run.seed)
            case SetChallenge(), Challenge() as challenge:
                challenge.state = "ended"
            case CloseBoard(), Challenge() as challenge:
                challenge.state = "closed"
            case Submit() as entry, Challenge() as challenge if challenge.takes_tours_of(problem):
                if entry.round not in (None, challenge.number):  # it waited on a phone that was asleep
                    raise InputError(NO_CHALLENGE())
                return ENTERED(length=challenge.enter(entry))
            case RemoveEntry(nickname=nickname), Challenge() as challenge:
                challenge.remove(nickname)
            case ExportStandings(round=int() as number, language=language), _:
                return self._numbered(number).exported(language)
            case ExportStandings(language=language), Challenge() as challenge:
                return challenge.exported(language)
            case RestoreRounds(rounds=saved), _:
                # A duplicate of the tab may have brought them back already.
                self._rounds = self._rounds or [Challenge(each, self._executor) for each in saved]
            case _:
                raise InputError(NO_CHALLENGE())
        return None

    def publish(self, topics: Topics, problem: Problem) -> None:
        for each in self._rounds:
            each.collect_rivals()
        self.busy = any(each.pending for each in self._rounds)
        shown = self._shown(problem)
        status = shown and {"number": shown.number, "state": shown.state, "aside": not shown.is_on(problem)}
        topics.publish_if_new("round", status, lambda: status)
        topics.publish_if_new("challenge", shown and shown.version, lambda: shown and shown.standings())
        versions = [each.version for each in self._rounds]
        topics.publish_if_new("rounds", versions, lambda: [each.saved() for each in self._rounds])

    def is_open(self, problem: Problem) -> bool:
        shown = self._shown(problem)
        return shown is not None and shown.state == "open"

    def close(self) -> None:
        for each in self._rounds:
            each.cancel()

    def _shown(self, problem: Problem) -> Challenge | None:
        """The latest round on these cities, or else the latest on others, which is then set aside."""
        unclosed = [each for each in self._rounds if each.state != "closed"]
        return max(unclosed, key=lambda each: (each.is_on(problem), each.number), default=None)

    def _numbered(self, number: int) -> Challenge:
        for each in self._rounds:
            if each.number == number:
                return each
        raise InputError(NO_CHALLENGE())

    def _start(self, problem: Problem, seed: int) -> None:
        number = self._rounds[-1].number + 1 if self._rounds else 1
        barred = tuple({name for each in self._rounds for name in each.barred})
        empty = SavedRound(number=number, cities=fit_for_challenge(problem), seed=seed, barred=barred)
        for each in self._rounds:
            if each.state == "ended":
                each.state = "closed"
        self._rounds.append(Challenge(empty, self._executor))
        if len(self._rounds) > limits.CHALLENGE_ROUNDS:
            self._rounds.pop(0).cancel()
