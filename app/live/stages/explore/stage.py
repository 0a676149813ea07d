"""The stage of one run. It passes each command to the part that it is for, and publishes the run."""

from collections.abc import Sequence

from app.live.optimum.feed import OptimumFeed
from app.live.protocol.commands import Command
from app.live.protocol.commands.classroom import ClassroomCommand
from app.live.protocol.commands.playback import Press
from app.live.protocol.commands.problem import MoveCity, ProblemCommand, SetProblem
from app.live.protocol.commands.run import (
    Act,
    ChooseKind,
    ChooseLandscapeMoves,
    ChooseSolver,
    Export,
    HandTour,
    OpenExample,
    Point,
    Polish,
    Reseed,
    SetParameters,
    UndoOrRedo,
)
from app.live.protocol.replies import Reply
from app.live.protocol.topics import Same, Topics
from app.live.stages import describe, tours
from app.live.stages.examples import example
from app.live.stages.explore.chart import ChartFeed
from app.live.stages.explore.classroom import Classroom
from app.live.stages.explore.editor import RunEditor
from app.live.stages.explore.hand import Hand
from app.live.stages.explore.landscapes import LandscapeFeed
from app.live.stages.explore.polishing import BY_HAND, polishing_run
from app.live.stages.explore.recording import Recording
from app.live.stages.explore.sharing import exported
from app.live.stages.memory import timeline_bytes
from app.live.stages.player import Player
from app.live.stages.problem_edits import fresh_seed
from app.live.stages.stage import Services, Stage
from solvers.discrete.puzzles import PUZZLES
from solvers.problems.cities import Cities
from solvers.registry import served, served_revisions, solver_class
from solvers.runs.drawing import Drawing
from solvers.runs.result import Result
from solvers.runs.run import Run
from solvers.runs.timeline import Timeline
from solvers.solver import Unit
from solvers.text import Message
from solvers.view import Focus


class ExploreStage(Stage):
    player: Player
    shows_landscapes = True  # they cost more than all the rest of a frame

    def __init__(self, run: Run, services: Services, recorded: Result | None = None) -> None:
        self.editor = RunEditor(Recording(run, recorded), services.prepare)
        self.player = Player(self.timeline, self.units[0])
        self.classroom = Classroom(services.engine[0])
        self.optimum = OptimumFeed(services.find_optimum)
        self._chart = ChartFeed()
        self._focus: Focus | None = None
        self._landscapes = LandscapeFeed()
        self.hand = Hand()
        self._following = False  # the solver follows the city being dragged

    @property
    def timeline(self) -> Timeline:
        return self.editor.timeline

    @property
    def recording(self) -> Recording:
        return self.editor.version.recording

    @property
    def units(self) -> Sequence[Unit]:
        return solver_class(self.timeline.run.solver).units

    @property
    def outdated(self) -> Message | None:
        return self.recording.outdated

    @property
    def busy(self) -> bool:
        return self.classroom.busy or super().busy

    @property
    def idle_seconds(self) -> float | None:
        return 0.0 if self._chart.pending else super().idle_seconds

    def open(self, run: Run, recorded: Result | None) -> None:
        before = self.timeline
        self.editor.open(Recording(run, recorded))
        self._switch_from(before)

    def handle(self, command: Command) -> Message | Reply | None:
        if isinstance(command, SetParameters | Act | Polish) or (
            isinstance(command, Export) and not command.recorded
        ):
            self.player.require_arrival()
        before = self.timeline
        answer = self._dispatch(command)
        self._switch_from(before)
        if isinstance(command, Press) and command.type != "pause":
            self.hand.hide()
        return answer

    def reset(self) -> None:
        self.editor.reset()

    def reload(self, changed: set[str]) -> None:
        before = self.timeline
        if before.run.solver in changed and before.run.solver in served:
            self.editor.reload()
            self._switch_from(before)

    def close(self) -> None:
        self.classroom.close()

    def fit_memory(self, checkpoint_bytes: int) -> int:
        self.timeline.fit(checkpoint_bytes)
        return timeline_bytes(self.timeline) + self.editor.history.size

    def publish(self, topics: Topics) -> None:
        self._publish_setup(topics)
        self._publish_tours(topics)
        self._publish_state(topics)
        self.classroom.publish(topics, self.editor.problem)
        topics.show_followers(self._without_tours() if self.classroom.is_open(self.editor.problem) else {})

    def _without_tours(self) -> dict[str, object]:
        """What a phone is sent during a challenge, since its owner could read all that it hides."""
        return {
            "frame": {**describe.frame(self.timeline, self.player.unit, None), "layers": [], "detail": []},
            "best": {**tours.best(self.timeline.playhead), "tour": None},
            "yardstick": self.optimum.without_tour,
            "recorded": None,
        }

    def _dispatch(self, command: Command) -> Message | Reply | None:
        editor = self.editor
        match command:
            case OpenExample(name=name) if name in PUZZLES:
                editor.change_problem(SetProblem(type="problem", problem=PUZZLES[name].problem))
            case ChooseKind(name=kind):
                editor.choose_kind(kind)
            case OpenExample(name=name):
                editor.replace_run(example(name), refit=True)
            case Reseed(seed=seed):
                editor.reseed(fresh_seed() if seed is None else seed)
            case ChooseSolver(name=name):
                editor.choose_solver(name)
            case SetParameters():
                editor.set_parameters(command)
            case Act(action=action):
                editor.act(action)
            case Polish(by_hand=by_hand):
                editor.replace_run(self._polishing(by_hand))
            case Press(type="step-back") if editor.start_is_altered and not self.player.behind:
                editor.reset()
            case UndoOrRedo():
                editor.travel(back=command.type == "undo")
            case MoveCity() if self._follows(command):
                editor.drag_city(command)
                if not self.player.playing:
                    self.player.play()
            case Point(at=at):
                self._focus = at
            case ChooseLandscapeMoves(moves=moves):
                self._landscapes.moves = moves
            case HandTour(tour=order, shown=shown, stamp=stamp):
                self.hand.draw(editor.problem, Drawing(order=order, shown=shown), stamp)
            case Export():
                drawing = self.hand.drawing_on(editor.problem)
                return Reply("export", exported(self.timeline, self.recording.kept, drawing, command))
            case _ if isinstance(command, ProblemCommand):
                return editor.change_problem(command)
            case _ if isinstance(command, ClassroomCommand):
                return self.classroom.handle(command, self.timeline.playhead)
            case _:
                return super().handle(command)
        return None

    def _polishing(self, by_hand: bool) -> Run:
        problem, run, playhead = self.editor.problem, self.timeline.run, self.timeline.playhead
        if by_hand:
            return polishing_run(problem, self.hand.tour_of(problem), BY_HAND, run.seed)
        best = playhead.state.best.tolist() if playhead.has_result else None
        return polishing_run(problem, best, run.solver, run.seed)

    def _follows(self, command: MoveCity) -> bool:
        if not command.continues:
            self._following = self.player.playing and self.timeline.playhead.solver.follows_cities
        return self._following

    def _switch_from(self, before: Timeline) -> None:
        """If the editor has replaced the timeline, the player goes over to the new one, paused."""
        if self.timeline is before:
            return
        self.player.track, self.player.window = self.timeline, None
        self.player.halt()
        self.hand.hide()
        if self.timeline.run.problem.kind != before.run.problem.kind:
            self._focus = None
        if self.timeline.run.solver != before.run.solver:
            self.player.unit, self._focus = self.units[0], None

    def _publish_setup(self, topics: Topics) -> None:
        run, problem, history = self.timeline.run, self.editor.problem, self.editor.history
        controls = self.player.controls | {
            "undo": bool(history.past),
            "redo": bool(history.future),
            "parameters": self.editor.parameters,
            "given": self.editor.given_count,
        }
        framing = self.editor.version.framing
        topics.publish_if_new("controls", controls, lambda: controls)
        topics.publish_if_new("problem", Same(run.problem), run.problem.model_dump_json)
        topics.publish_if_new("run", Same(run), lambda: run.model_dump(exclude={"problem"}))
        topics.publish_if_new("map", Same(problem), lambda: describe.problem(problem, framing))
        solver = solver_class(run.solver)  # a user's algorithm gains a chart when it first yields a curve
        sized = len(run.problem) if isinstance(run.problem, Cities) else Same(run.problem)  # as defaults are
        source = (solver, len(solver.charts), served_revisions(), run.problem.kind, sized)
        topics.publish_if_new("setup", source, lambda: describe.setup(run))

    def _publish_tours(self, topics: Topics) -> None:
        playhead, problem = self.timeline.playhead, self.editor.problem
        best = (Same(problem, playhead.run), float(playhead.state.clock.best_length), playhead.has_result)
        saved = self.recording.in_place_of(self.timeline)
        topics.publish_if_new(
            "best",
            best,
            lambda: saved.model_dump(include={"tour", "length"}) if saved else tours.best(playhead),
        )
        self.hand.publish(topics, problem)
        self.optimum.publish(topics, problem, hurried=self.player.behind)
        self.recording.publish(topics, self.timeline, self.player.seeking)

    def _publish_state(self, topics: Topics) -> None:
        timeline = self.timeline
        self._chart.publish(topics, timeline, self.player)
        topics.publish("frame", describe.frame(timeline, self.player.unit, self._focus))
        if self.shows_landscapes:
            self._landscapes.publish(topics, timeline, self.player)
