"""What a class does beside the presenter's run: taking a copy of it, and drawing tours in a challenge."""

from concurrent.futures import Executor

from app.live.protocol.commands.classroom import (
    Branch,
    ClassroomCommand,
    ExportStandings,
    SetChallenge,
    Submit,
)
from app.live.protocol.replies import Reply
from app.live.protocol.topics import Topics
from app.live.stages.explore.challenge import ENTERED, NO_CHALLENGE, Challenge
from solvers.problems.kinds import Problem
from solvers.runs.playhead import Playhead
from solvers.runs.solving import result_of
from solvers.stored import to_file
from solvers.text import InputError, Message


class Classroom:
    """It holds all that the class has sent in. It reads the run, and never changes it."""

    def __init__(self, executor: Executor) -> None:
        self.busy = False  # whether an algorithm's tour was still to come, as last published
        self._executor = executor
        self._challenge: Challenge | None = None

    def handle(self, command: ClassroomCommand, playhead: Playhead) -> Message | Reply | None:
        problem = playhead.solver.problem
        match command, self._challenge_on(problem):
            case Branch(), _:
                return Reply("handover", to_file(result_of(playhead)))
            case SetChallenge(open=True), None:
                fresh = Challenge(problem, playhead.run.seed, self._executor)
                self.close()
                self._challenge = fresh
            case SetChallenge(open=wanted), Challenge() as challenge:
                challenge.open = wanted
            case Submit() as entry, Challenge(open=True) as challenge:
                return ENTERED(length=challenge.enter(entry))
            case ExportStandings(language=language), Challenge() as challenge:
                text = challenge.to_csv(language)
                return Reply("export", {"what": "board", "file": "challenge.csv", "text": text})
            case _:
                raise InputError(NO_CHALLENGE())
        return None

    def publish(self, topics: Topics, problem: Problem) -> None:
        challenge = self._challenge_on(problem)
        self.busy = challenge is not None and challenge.pending
        standings = challenge.standings() if challenge and challenge.open else None
        topics.publish_if_new("challenge", standings, lambda: standings)

    def close(self) -> None:
        if self._challenge:
            self._challenge.cancel()

    def _challenge_on(self, problem: Problem) -> Challenge | None:
        """It is only set aside while the cities are others, so Undo brings it back."""
        return self._challenge if self._challenge and self._challenge.cities is problem else None
