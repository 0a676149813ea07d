"""Commands that change the cities."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from app.live.protocol.commands.fields import Index, Word
from solvers import limits
from solvers.problems.kinds import TaggedProblem
from solvers.runs.run import Place, Seed
from solvers.validation import Model


class AddCity(Model):
    type: Literal["add-city"]
    place: Place


class MoveCity(Model):
    type: Literal["move-city"]
    city: Index
    place: Place
    continues: bool = False


class DeleteCity(Model):
    type: Literal["delete-city"]
    city: Index


class ClearCities(Model):
    type: Literal["clear"]


class ChoosePreset(Model):
    type: Literal["preset"]
    name: Word
    count: Annotated[int, Field(ge=1, le=limits.CITIES)] = 12
    seed: Seed | None = None


class SetProblem(Model):
    type: Literal["problem"]
    problem: TaggedProblem
    stamp: Word = ""  # successive changes with the same stamp are one Undo


ProblemCommand: TypeAlias = AddCity | MoveCity | DeleteCity | ClearCities | ChoosePreset | SetProblem
