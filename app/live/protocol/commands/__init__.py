"""Everything that a page may say to the server, with one file for each subject."""

from typing import Annotated, TypeAlias

from pydantic import Field, TypeAdapter, ValidationError

from app.live.protocol.commands.classroom import ClassroomCommand
from app.live.protocol.commands.comparison import ComparisonCommand, SetContenders, StartExperiment
from app.live.protocol.commands.connection import ConnectionMessage
from app.live.protocol.commands.playback import PlaybackCommand, Seek, Zoom
from app.live.protocol.commands.polls import PollCommand
from app.live.protocol.commands.problem import ChoosePreset, MoveCity, ProblemCommand, SetProblem
from app.live.protocol.commands.run import ChooseSolver, Open, Point, RunCommand, SetParameters, ViewCommand
from solvers import limits
from solvers.text import InputError
from solvers.validation import TOO_LONG, input_error

Command: TypeAlias = (
    PlaybackCommand | ProblemCommand | RunCommand | ViewCommand | ComparisonCommand | ClassroomCommand
)
# What can make a room take much more memory at one stroke.
Enlarging: TypeAlias = Open | ChooseSolver | ChoosePreset | SetProblem | SetContenders | StartExperiment
Incoming: TypeAlias = ConnectionMessage | PollCommand | Command

_INCOMING: TypeAdapter[Incoming] = TypeAdapter(Annotated[Incoming, Field(discriminator="type")])


def parse(message: str | bytes, limit: int = limits.MESSAGE_BYTES) -> Incoming:
    if len(message) > limit:
        raise InputError(TOO_LONG(name="message", max_length=limit))
    try:
        return _INCOMING.validate_json(message)
    except ValidationError as error:
        raise input_error(error) from None


def supersedes(later: Command, earlier: Command) -> bool:
    """Whether a waiting command can be skipped, as when a pointer moves faster than the room works."""
    match later, earlier:
        case (Seek(), Seek()) | (Zoom(), Zoom()) | (Point(), Point()):
            return True
        case MoveCity(continues=True), MoveCity(continues=True):
            return True
        case SetParameters(from_defaults=False), SetParameters(from_defaults=False):
            return later.parameters.keys() == earlier.parameters.keys()
    return False
