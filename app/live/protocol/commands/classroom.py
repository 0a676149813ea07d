"""Commands with which a class takes part in a presentation."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from app.live.protocol.commands.fields import Tour, Word
from solvers import limits
from solvers.problems.cities import Cities
from solvers.runs.run import Seed
from solvers.text import Language
from solvers.validation import Model

Nickname = Annotated[str, Field(max_length=limits.NICKNAME_CHARACTERS)]
RoundNumber = Annotated[int, Field(ge=1)]


class Branch(Model):
    """A copy of the run, for a follower to go on with."""

    type: Literal["branch"]


class SetChallenge(Model):
    """Start a round, or end it."""

    type: Literal["challenge"]
    open: bool


class CloseBoard(Model):
    type: Literal["close-board"]


class Submit(Model):
    type: Literal["submit"]
    entrant: Word  # a secret
    nickname: Nickname
    tour: Tour
    tag: Nickname = ""  # not secret: it is sent back with the entrant's row
    round: RoundNumber | None = None


class RemoveEntry(Model):
    type: Literal["remove-entry"]
    nickname: Nickname


class ExportStandings(Model):
    type: Literal["board"]
    language: Language = "en"
    round: RoundNumber | None = None  # by default, the one that is shown


class SavedEntry(Model):
    entrant: Word  # the digest of the secret
    nickname: Nickname
    tour: Tour
    tag: Nickname = ""


class SavedRound(Model):
    """What the presenter's tab keeps of a round. Its board is shown until it is closed."""

    number: RoundNumber
    cities: Cities
    seed: Seed
    state: Literal["open", "ended", "closed"] = "open"
    entries: Annotated[tuple[SavedEntry, ...], Field(max_length=limits.VIEWERS)] = ()
    rivals: dict[Word, Tour] = Field(default_factory=dict)  # by solver
    barred: tuple[Word, ...] = ()  # nicknames that the presenter removed


class RestoreRounds(Model):
    type: Literal["rounds"]
    rounds: Annotated[tuple[SavedRound, ...], Field(max_length=limits.CHALLENGE_ROUNDS)]


ClassroomCommand: TypeAlias = (
    Branch | SetChallenge | CloseBoard | Submit | RemoveEntry | ExportStandings | RestoreRounds
)
FollowerCommand: TypeAlias = Branch | Submit  # all that a page may send without the key
