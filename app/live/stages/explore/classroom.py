"""A run with a class round it: followers may branch off, and take part in a challenge."""

from app.live.protocol import commands
from app.live.protocol.topics import Topics
from app.live.stages.explore.challenge import ENTERED, NO_CHALLENGE, Challenge
from app.live.stages.explore.stage import ExploreStage
from app.live.stages.stage import Reply, Services
from solvers.runs.run import Run
from solvers.runs.solving import result_of
from solvers.stored import to_file
from solvers.text import InputError, Message


class Classroom(ExploreStage):
    def __init__(self, run: Run, services: Services) -> None:
        super().__init__(run, services)
        self._executor = services.engine[0]
        self._challenge: Challenge | None = None
        self._awaited = False  # as last published

    @property
    def challenge(self) -> Challenge | None:
        """It is set aside while the cities are others, so Undo brings it back."""
        return self._challenge if self._challenge and self._challenge.cities is self.problem else None

    @property
    def busy(self) -> bool:
        return self._awaited or super().busy

    def handle(self, command: commands.Command) -> Message | Reply | None:
        match command, self.challenge:
            case commands.Branch(), _:
                return Reply("handover", to_file(result_of(self.timeline.playhead)))
            case commands.SetChallenge(open=True), None:
                self._challenge = Challenge(self.problem, self.timeline.run.seed, self._executor)
            case commands.SetChallenge(open=wanted), Challenge() as challenge:
                challenge.open = wanted
            case commands.Submit(), Challenge(open=True) as challenge:
                return ENTERED(length=challenge.enter(command))
            case commands.ExportBoard(language=language), Challenge() as challenge:
                return Reply(
                    "export", {"what": "board", "file": "challenge.csv", "text": challenge.to_csv(language)}
                )
            case commands.SetChallenge() | commands.Submit() | commands.ExportBoard(), _:
                raise InputError(NO_CHALLENGE())
            case _:
                return super().handle(command)
        return None

    def publish(self, topics: Topics) -> None:
        super().publish(topics)
        challenge = self.challenge
        self._awaited = challenge is not None and challenge.pending
        standings = challenge.standings() if challenge and challenge.open else None
        topics.publish_if_new("challenge", standings, lambda: standings)
