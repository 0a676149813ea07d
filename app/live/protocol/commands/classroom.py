"""Commands with which a class takes part in a presentation."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from app.live.protocol.commands.fields import Tour, Word
from solvers import limits
from solvers.text import Language
from solvers.validation import Model


class Branch(Model):
    """A copy of the run, for a follower to go on with."""

    type: Literal["branch"]


class SetChallenge(Model):
    type: Literal["challenge"]
    open: bool


class Submit(Model):
    type: Literal["submit"]
    entrant: Word
    nickname: Annotated[str, Field(max_length=limits.NICKNAME_CHARACTERS)]
    tour: Tour


class ExportStandings(Model):
    type: Literal["board"]
    language: Language = "en"


ClassroomCommand: TypeAlias = Branch | SetChallenge | Submit | ExportStandings
FollowerCommand: TypeAlias = Branch | Submit  # all that a page may send without the key
