"""Opening a run in a room: the example that the page starts on, or one that a page brings."""

from app.live.commands import Open
from app.live.examples import example
from app.live.explore import Explore
from app.live.stage import Prepare, Stage
from solvers.clock import STEP


def open_stage(present: Stage | None, command: Open, prepare: Prepare) -> Stage:
    run = command.run or example(command.example)
    stage = present or Explore(run, prepare)
    if present:
        present.obey(command.model_copy(update={"run": run}))
    known = any(unit.counter == command.unit for unit in stage.units)
    stage.set_pace(command.unit if known else None, command.speed)
    stage.player.seek(STEP, command.step)
    return stage
