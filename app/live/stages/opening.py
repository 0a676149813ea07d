"""Opening something in a room: an example, a stored run, or what a page brings back after a restart."""

from app.live.protocol.commands.run import Open
from app.live.stages.comparison.experiment import ExperimentStage
from app.live.stages.comparison.race import RaceStage
from app.live.stages.examples import example
from app.live.stages.explore.stage import ExploreStage
from app.live.stages.stage import Services, Stage
from solvers.clock import STEP
from solvers.runs.result import Result
from solvers.stored import LINK_MARK, from_file, from_link


def open_stage(present: Stage | None, command: Open, services: Services) -> Stage:
    stage: Stage
    if command.experiment:
        stage, step = ExperimentStage(command.experiment, services), 0
    elif command.race:
        stage, step = RaceStage(command.race, services), command.step
    else:
        stage, step = _explore(present, command, services)
    if stage.player:
        unit = next((unit for unit in stage.units if unit.counter == command.unit), stage.player.unit)
        stage.player.set_pace(unit, command.speed)
        stage.player.seek(STEP, step)
    return stage


def _explore(present: Stage | None, command: Open, services: Services) -> tuple[Stage, int]:
    """In a room that already has a run, this can be undone."""
    recorded = stored_result(command.stored) if command.stored else None
    run = command.run or (recorded.run if recorded else example(command.example))
    if isinstance(present, ExploreStage):
        stage = present
        stage.open(run, recorded)
    else:
        stage = ExploreStage(run, services, recorded)
    if recorded and recorded.drawing and not command.run:
        stage.hand.draw(stage.timeline.run.problem, recorded.drawing)
    stage.editor.given = tuple(stage.timeline.run.edits[: command.given])
    return stage, recorded.steps if recorded and not command.run else command.step


def stored_result(text: str) -> Result:
    return from_link(text) if text.startswith(LINK_MARK) else from_file(text.encode())
