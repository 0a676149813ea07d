"""Commands that move along a run or a race."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from app.live.protocol.commands.fields import Index
from solvers.runs.run import Step
from solvers.validation import Model

SLOWEST, FLAT_OUT = -4, 10  # speeds are powers of two of a unit's pace
Speed = Annotated[float, Field(ge=SLOWEST, le=FLAT_OUT)]


class Press(Model):
    type: Literal["play", "pause", "step", "step-back", "next-minimum", "finish", "reset"]


class Seek(Model):
    type: Literal["seek"]
    step: Step


class Pace(Model):
    type: Literal["pace"]
    unit: Index | None = None
    speed: Speed | None = None


class Zoom(Model):
    """Show only so many steps on the chart, from `first` on. Without `steps`, it shows the whole run."""

    type: Literal["zoom"]
    first: Step = 0
    steps: Annotated[Step, Field(ge=1)] | None = None


PlaybackCommand: TypeAlias = Press | Seek | Pace | Zoom
