"""Opening a run in a room: an example, a stored run, or one that a page brings back."""

from app.live.commands import Open
from app.live.examples import example
from app.live.explore import Explore
from app.live.recording import Recording
from app.live.stage import Services, Stage
from solvers.clock import STEP
from solvers.result import Result
from solvers.stored import LINK_MARK, from_file, from_link


def open_stage(present: Stage | None, command: Open, services: Services) -> Stage:
    recorded = stored_result(command.stored) if command.stored else None
    run = recorded.run if recorded else command.run or example(command.example)
    if isinstance(present, Explore):
        stage = present
        stage.open(run)
    else:
        stage = Explore(run, services)
    stage.recording = Recording(recorded)
    known = any(unit.counter == command.unit for unit in stage.units)
    stage.set_pace(command.unit if known else None, command.speed)
    stage.player.seek(STEP, recorded.steps if recorded else command.step)
    return stage


def stored_result(text: str) -> Result:
    return from_link(text) if text.startswith(LINK_MARK) else from_file(text.encode())
