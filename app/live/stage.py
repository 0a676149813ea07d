"""What a room shows: a track under a player's controls. All of it runs on the room's worker thread."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from app.live.board import Board
from app.live.commands import Command, Pace, Press, Seek
from app.live.gauge import Gauge
from app.live.player import Player
from app.live.surveyor import Survey
from solvers.clock import MINIMUM, STEP
from solvers.problems.cities import Cities
from solvers.solver import Unit
from solvers.text import InputError, Message, Text

_POLL_SECONDS = 0.15

NO_SUCH_UNIT = Text("There is no step size number {unit}.", "没有编号为 {unit} 的步长。")
NOT_HERE = Text("“{command}” does not apply on this page.", "“{command}”不适用于本页。")


@dataclass(frozen=True)
class Services:
    """What a stage needs of its server."""

    prepare: Callable[[str], None]  # returns once a solver's kernels are compiled
    survey: Callable[[Cities], Survey]


@dataclass(frozen=True)
class Reply:
    """An answer for the viewer who asked."""

    topic: str
    body: object


class Stage(ABC):
    player: Player
    gauge: Gauge

    @property
    def idle_seconds(self) -> float | None:
        """How long until there may be something new to post, if anything is to come."""
        waits = [self.player.idle_seconds, _POLL_SECONDS if self.gauge.pending else None]
        return min((wait for wait in waits if wait is not None), default=None)

    @property
    @abstractmethod
    def units(self) -> Sequence[Unit]: ...

    @abstractmethod
    def reset(self) -> None: ...

    @abstractmethod
    def post(self, board: Board) -> None:
        """Put the present state on the board."""

    def obey(self, command: Command) -> Message | Reply | None:
        """Carry out a command, perhaps with an answer. An `InputError` leaves everything as it was."""
        match command:
            case Press():
                self._press(command.type)
            case Seek(step=step):
                self.player.seek(STEP, step)
            case Pace(unit=unit, speed=speed):
                self.set_pace(unit, speed)
            case _:
                raise InputError(NOT_HERE(command=command.type))
        return None

    def set_pace(self, counter: int | None, speed: float | None) -> None:
        units = {unit.counter: unit for unit in self.units}
        counter = self.player.unit.counter if counter is None else counter
        if counter not in units:
            raise InputError(NO_SUCH_UNIT(unit=counter))
        self.player.set_pace(units[counter], self.player.speed if speed is None else speed)

    def transport(self) -> dict[str, object]:
        player = self.player
        return {
            "playing": player.playing or (player.behind and not player.seeking),
            "seeking": player.seeking,
            "unit": player.unit.counter,
            "speed": player.speed,
        }

    def _press(self, button: str) -> None:
        player = self.player
        buttons: dict[str, Callable[[], None]] = {
            "play": player.play,
            "pause": player.pause,
            "step": lambda: player.next(player.unit.counter),
            "step-back": player.step_back,
            "next-minimum": lambda: player.next(MINIMUM),
            "finish": player.finish,
            "reset": self.reset,
        }
        buttons[button]()
