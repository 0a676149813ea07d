"""What every stage offers to its room, and the playback commands that they share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Protocol

from app.live.optimum.feed import OptimumFeed
from app.live.optimum.worker import OptimumSearch
from app.live.protocol.commands import Command
from app.live.protocol.commands.playback import Pace, Press, Seek, Zoom
from app.live.protocol.replies import Reply
from app.live.protocol.topics import Topics
from app.live.stages.player import Player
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
    find_optimum: Callable[[Cities], OptimumSearch]
    engine: tuple[Executor, int]  # the room's share of the workers, and their number
    is_waiting: Callable[[], bool] = lambda: False  # whether other rooms hold that share up


class BackgroundWork(Protocol):
    """An experiment or a table that the server's workers are making. Any thread may use it."""

    @property
    def finished(self) -> bool: ...
    def cancel(self) -> None: ...


class Stage(ABC):
    player: Player | None = None  # where there is something to play
    optimum: OptimumFeed

    @property
    def units(self) -> Sequence[Unit]:
        return ()

    @property
    def outdated(self) -> Message | None:
        """What to say if what was opened had been stored under an earlier rule of a solver."""
        return None

    @property
    def busy(self) -> bool:
        """Whether something is going on elsewhere that will have to be published."""
        return self.optimum.pending

    @property
    def background_work(self) -> BackgroundWork | None:
        """What goes on even while nobody watches."""
        return None

    @property
    def idle_seconds(self) -> float | None:
        """How long until there may be something new to publish, if anything is to come."""
        waits = [self.player.idle_seconds if self.player else None, _POLL_SECONDS if self.busy else None]
        return min((wait for wait in waits if wait is not None), default=None)

    @abstractmethod
    def publish(self, topics: Topics) -> None:
        """Write the present state to the topics."""

    @abstractmethod
    def fit_memory(self, checkpoint_bytes: int) -> int:
        """Cut the checkpoints down to this budget, and return about how many bytes the stage then holds."""

    def reset(self) -> None:
        raise InputError(NOT_HERE(command="reset"))

    def reload(self, changed: set[str]) -> None:  # noqa: B027
        """The served algorithms are no longer the same. The files of these have changed, or gone."""

    def close(self) -> None:  # noqa: B027
        """Stop whatever goes on outside the room."""

    def handle(self, command: Command) -> Message | Reply | None:
        """Carry out a command, perhaps with an answer. An `InputError` leaves everything as it was."""
        match self.player, command:
            case Player() as player, Press():
                self._press(player, command.type)
            case Player() as player, Seek(step=step):
                player.seek(STEP, step)
            case Player() as player, Zoom(first=first, steps=steps):
                player.window = None if steps is None else (first, first + steps)
            case Player() as player, Pace(unit=counter, speed=speed):
                unit = player.unit if counter is None else self._unit(counter)
                player.set_pace(unit, player.speed if speed is None else speed)
            case _:
                raise InputError(NOT_HERE(command=command.type))
        return None

    def _unit(self, counter: int) -> Unit:
        for unit in self.units:
            if unit.counter == counter:
                return unit
        raise InputError(NO_SUCH_UNIT(unit=counter))

    def _press(self, player: Player, button: str) -> None:
        moves: dict[str, Callable[[], None]] = {
            "play": player.play,
            "step": lambda: player.next(player.unit.counter),
            "step-back": player.step_back,
            "next-minimum": lambda: player.next(MINIMUM),
            "finish": player.finish,
        }
        if button in moves:
            player.on_arrival(moves[button])
        elif button == "pause":
            player.pause()
        else:
            self.reset()
