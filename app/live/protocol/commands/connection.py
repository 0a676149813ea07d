"""Messages about the connection itself. They are answered on the event loop, and reach no stage."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from app.live.protocol.commands.fields import Word
from solvers import limits
from solvers.validation import Model


class Hello(Model):
    """The first message. With the room's key a page controls it; without, it follows."""

    type: Literal["hello"]
    key: Word = ""
    # Which of the tab's pages is speaking.
    shelf: Annotated[str, Field(pattern="^(explore|network|race|experiment|lessons)(-embedded)?$")] = (
        "explore"
    )


class LessonStep(Model):
    name: Word
    step: Annotated[int, Field(ge=1, le=limits.LESSON_STEPS)]


class Present(Model):
    """Let followers see this room, or stop."""

    type: Literal["present"]
    on: bool
    lesson: LessonStep | None = None
    full_screen: Word = ""  # the panel that fills the presenter's screen


class Ping(Model):
    """A page that has heard nothing for a while asks whether the line is still there."""

    type: Literal["ping"]


class Ack(Model):
    """The page has drawn a message, so another may come."""

    type: Literal["credit"]


ConnectionMessage: TypeAlias = Hello | Present | Ping | Ack
