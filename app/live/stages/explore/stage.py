"""One run that can be played, rewound and changed."""

from collections.abc import Sequence

from app.live.optimum.feed import OptimumFeed
from app.live.protocol import commands
from app.live.protocol.topics import Same, Topics
from app.live.stages import describe
from app.live.stages.curves import CurveFeed, curves_body
from app.live.stages.examples import example
from app.live.stages.explore.history import History
from app.live.stages.explore.polishing import BY_HAND, MeasuredTour, measured, polishing_run
from app.live.stages.explore.recording import SET_ASIDE, Recording
from app.live.stages.explore.sharing import exported
from app.live.stages.player import Player
from app.live.stages.problem_edits import carried_over, edited, fresh_seed
from app.live.stages.stage import Reply, Services, Stage
from solvers.clock import STEP
from solvers.parameters import Settings
from solvers.problems.kinds import Problem
from solvers.problems.samples import sample
from solvers.registry import solver_class
from solvers.runs.landscape import Landscape
from solvers.runs.run import CityMove, Edit, Run, check_fit, is_trivial, new_run
from solvers.runs.timeline import Timeline
from solvers.solver import Unit
from solvers.text import Message, Text
from solvers.view import Focus

SWITCHED = Text(
    "“{old}” takes at most {limit} cities, so the algorithm is now “{new}”.",
    "“{old}”最多处理 {limit} 个城市，因此算法已改为“{new}”。",
)


class ExploreStage(Stage):
    player: Player

    def __init__(self, run: Run, services: Services) -> None:
        self._prepare = services.prepare
        self.optimum, self.recording = OptimumFeed(services.find_optimum), Recording(run)
        self.timeline = self._timeline_of(run)
        self.player = Player(self.timeline, self.units[0])
        self.history = History()
        self._focus: Focus | None = None
        self._landscape: Landscape | None = None
        self._hand: MeasuredTour | None = None
        self._following = False  # the solver follows the city being dragged
        self._framing = 0  # counts changes after which the map should fit itself to the cities again
        self._curves = CurveFeed("curves")

    @property
    def units(self) -> Sequence[Unit]:
        return solver_class(self.timeline.run.solver).units

    @property
    def problem(self) -> Problem:
        """As at this step, with any dragged city where it now is."""
        problem: Problem = self.timeline.playhead.solver.problem
        return problem

    @property
    def parameters(self) -> Settings:
        return dict(self.timeline.playhead.solver.parameters)

    @property
    def outdated(self) -> Message | None:
        return self.recording.outdated

    @property
    def best(self) -> MeasuredTour:
        tour = self.timeline.playhead.best_tour
        return measured(self.problem, None if tour is None else tour.tolist(), self.timeline.run.solver)

    @property
    def hand(self) -> MeasuredTour | None:
        return self._hand if self._hand and self._hand.cities is self.problem else None

    def handle(self, command: commands.Command) -> Message | Reply | None:
        if isinstance(command, commands.SetParameters | commands.Act | commands.Export | commands.Polish):
            self.player.arrive()
        match command:
            case commands.Export():
                return Reply("export", exported(self.timeline, self.recording.kept, command))
            case commands.OpenExample(name=name):
                self.open(example(name))
            case commands.ShowLandscape(shown=shown):
                self._landscape = Landscape() if shown else None
            case commands.Reseed(seed=seed):
                self._restart(self.parameters, fresh_seed() if seed is None else seed, afresh=True)
            case commands.ChooseSolver(name=name):
                self._choose_solver(name)
            case commands.SetParameters():
                self._set(command)
            case commands.Act(action=action):
                self.timeline.edit(Edit(step=self.timeline.count(STEP), action=action))
            case commands.HandTour(tour=tour):
                self._hand = measured(self.problem, tour, BY_HAND)
            case commands.Polish(by_hand=by_hand):
                self._replace(polishing_run(self.hand if by_hand else self.best, self.timeline.run.seed))
            case commands.Point(at=at):
                self._focus = at
            case commands.Revise(type="undo" | "redo"):
                self._show(self.history.travel(self.timeline, back=command.type == "undo"))
            case commands.MoveCity() if self._follows(command):
                self._drag(command)
            case _ if isinstance(command, commands.ProblemCommand):
                return self._change_problem(command)
            case _:
                return super().handle(command)
        return None

    def open(self, run: Run) -> None:
        self._replace(run)
        self._framing += 1

    def reset(self) -> None:
        self._restart(self.parameters, self.timeline.run.seed)

    def publish(self, topics: Topics) -> None:
        timeline, run, playhead = self.timeline, self.timeline.run, self.timeline.playhead
        controls = {
            **self.player.controls,
            "undo": bool(self.history.past),
            "redo": bool(self.history.future),
        }
        controls["parameters"] = self.parameters
        topics.publish_if_new("controls", controls, lambda: controls)
        topics.publish_if_new("problem", Same(run.problem), lambda: run.problem.model_dump_json())
        topics.publish_if_new("run", Same(run), lambda: run.model_dump(exclude={"problem"}))
        topics.publish_if_new(
            "map", Same(self.problem), lambda: describe.problem(self.problem, self._framing)
        )
        setup = (run.solver, run.problem.kind, len(run.problem))
        topics.publish_if_new("setup", setup, lambda: describe.setup(run))
        topics.publish_if_new(
            "ghost", Same(timeline.ghost), lambda: timeline.ghost and curves_body(timeline.ghost)
        )
        best = (Same(self.problem), float(playhead.state.clock.best_length))
        topics.publish_if_new(
            "best", best, lambda: {"tour": playhead.best_tour, "length": playhead.best_length}
        )
        topics.publish_if_new("hand", Same(self.hand), lambda: self.hand and self.hand.length)
        self.optimum.publish(topics, self.problem, hurried=self.player.behind)
        self.recording.publish(topics, timeline, self.player.seeking)
        self._curves.publish(topics, timeline.trace, self.player.moving)
        topics.publish("frame", describe.frame(timeline, self.player.unit, self._focus, self._landscape))

    def _timeline_of(self, run: Run) -> Timeline:
        check_fit(run.problem, run.solver)
        self._prepare(run.solver)
        return Timeline(run)

    def _show(self, timeline: Timeline) -> None:
        other_solver = timeline.run.solver != self.timeline.run.solver
        self.timeline = self.player.track = timeline
        self.player.pause()
        if other_solver:
            self.player.unit, self._focus = self.units[0], None

    def _replace(self, run: Run, undoable: bool = True) -> None:
        timeline = self._timeline_of(run)
        if undoable:
            self.history.remember(self.timeline.shelved())
        self._show(timeline)

    def _choose_solver(self, name: str) -> None:
        """Each network without cities has a kind of problem to itself, so choosing it brings that along."""
        kinds, seed = solver_class(name).problem_kinds, self.timeline.run.seed
        if self.problem.kind in kinds:
            self._show(self._timeline_of(new_run(self.problem, name, seed=seed)))
        else:
            self._replace(new_run(sample(kinds[0]), name, seed=seed))

    def _restart(self, parameters: Settings, seed: int, afresh: bool = False) -> None:
        """What was set by hand at step 0 is part of the start. A different run leaves a ghost."""
        old = self.timeline
        by_hand = [edit for edit in old.run.edits if edit.step == 0 and edit.action and not afresh]
        run = new_run(self.problem, old.run.solver, parameters, seed).changed(edits=by_hand)
        self._show(Timeline(run, ghost=old.trace if old.frontier and run != old.run else old.ghost))

    def _set(self, command: commands.SetParameters) -> None:
        run, present = self.timeline.run, self.parameters
        settings = command.parameters if command.from_defaults else {**present, **command.parameters}
        wanted = new_run(self.problem, run.solver, settings).parameters
        changes = {name: value for name, value in wanted.items() if value != present[name]}
        controls, step = solver_class(run.solver).parameters_model.controls(), self.timeline.count(STEP)
        if not changes:
            return
        other_start = any(controls[name].restarts for name in changes)
        if step == 0 or is_trivial(run.problem) or other_start:
            self._restart(wanted, run.seed, afresh=other_start)
        else:
            self.timeline.edit(Edit(step=step, parameters=changes))

    def _follows(self, command: commands.MoveCity) -> bool:
        if not command.continues:
            self._following = self.player.playing and self.timeline.playhead.solver.follows_cities
        return self._following

    def _drag(self, command: commands.MoveCity) -> None:
        before = None if command.continues else self.timeline.shelved()
        move = CityMove(city=command.city, place=command.place)
        self.timeline.edit(Edit(step=self.timeline.count(STEP), move=move))
        if before:
            self.history.remember(before)
        if not self.player.playing:
            self.player.play()

    def _change_problem(self, command: commands.ProblemCommand) -> Message | None:
        old, showed_saved = self.timeline.run, self.recording.kept and self.recording.fits(self.timeline)
        run = carried_over(old, self.parameters, edited(self.problem, command))
        self._replace(run, undoable=not (isinstance(command, commands.MoveCity) and command.continues))
        self._framing += isinstance(command, commands.SetProblem | commands.ChoosePreset | commands.Revise)
        if run.solver == old.solver or run.problem.kind != old.problem.kind:
            return SET_ASIDE() if showed_saved else None
        was, now = solver_class(old.solver), solver_class(run.solver)
        return SWITCHED(old=was.title, limit=was.max_cities, new=now.title)
