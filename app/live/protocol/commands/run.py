"""Commands that open a run, change it, or look into it."""

from typing import Literal, TypeAlias

from app.live.protocol.commands.fields import Index, Tour, Word
from app.live.protocol.commands.playback import Speed
from app.live.protocol.lineup import Lineup
from solvers.parameters import Settings
from solvers.runs.run import Run, Seed, Step
from solvers.search.neighbourhoods import Moves
from solvers.solver import Action
from solvers.text import Language
from solvers.validation import Model


class Open(Model):
    """Show one of these at this step; with none, the opening example."""

    type: Literal["open"]
    run: Run | None = None
    example: Word = ""
    race: Lineup | None = None
    experiment: Lineup | None = None
    stored: str = ""  # a link, or the text of a saved run; beside `run`, only its result is shown
    given: Index = 0  # so many of the run's edits are part of its start, as a lesson sets it
    step: Step = 0
    unit: Index | None = None
    speed: Speed = 0.0


class OpenExample(Model):
    type: Literal["example"]
    name: Word


class Reseed(Model):
    type: Literal["seed"]
    seed: Seed | None = None


class ChooseSolver(Model):
    type: Literal["solver"]
    name: Word


class ChooseKind(Model):
    """A kind of problem on the Networks page."""

    type: Literal["kind"]
    name: Literal["network", "patterns", "sudoku", "colouring", "max-cut", "queens", "binary"]


class SetParameters(Model):
    """Over the present values, or over the defaults."""

    type: Literal["set"]
    parameters: Settings
    from_defaults: bool = False


class Act(Model):
    type: Literal["act"]
    action: Action


class Polish(Model):
    """Start local search from the best tour so far, or from the one drawn by hand."""

    type: Literal["polish"]
    by_hand: bool = False


class UndoOrRedo(Model):
    type: Literal["undo", "redo"]


class Point(Model):
    type: Literal["point"]
    at: tuple[Index, Index] | None


class ChooseLandscapeMoves(Model):
    """Which tours count as neighbours in the whole landscape. The run keeps its own move."""

    type: Literal["landscape"]
    moves: Moves


class HandTour(Model):
    """The cities that the user has joined so far."""

    type: Literal["hand"]
    tour: Tour
    shown: bool = False
    stamp: Word = ""  # comes back with it, so that a page can tell an echo of what it has since changed


class Export(Model):
    type: Literal["export"]
    what: Literal[
        "link", "run", "tour-csv", "tour-tsplib", "hand-csv", "hand-tsplib", "trace", "python", "command"
    ]
    recorded: bool = False  # the result that was opened, in place of the run as it plays
    language: Language = "en"


RunCommand: TypeAlias = (
    Open | OpenExample | Reseed | ChooseSolver | ChooseKind | SetParameters | Act | Polish | UndoOrRedo
)
ViewCommand: TypeAlias = Point | ChooseLandscapeMoves | HandTour | Export
