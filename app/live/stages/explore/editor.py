"""Changing a run: its cities, solver, seed and parameters, with undo. Playing it is the player's job."""

from collections.abc import Callable
from dataclasses import replace

from app.live.protocol.commands.problem import ChoosePreset, ClearCities, MoveCity, ProblemCommand, SetProblem
from app.live.protocol.commands.run import SetParameters
from app.live.stages.explore.history import History, Version
from app.live.stages.explore.recording import SET_ASIDE, Recording
from app.live.stages.problem_edits import carried_over, edited
from solvers.clock import STEP
from solvers.parameters import Settings
from solvers.problems.kinds import Problem
from solvers.problems.samples import sample
from solvers.registry import solver_class
from solvers.runs.run import CityMove, Edit, Run, check_fit, is_trivial, new_run
from solvers.runs.timeline import Timeline
from solvers.solver import Action
from solvers.text import Message, Text

SWITCHED = Text(
    "“{old}” takes at most {limit} cities, so the algorithm is now “{new}”.",
    "“{old}”最多处理 {limit} 个城市，因此算法已改为“{new}”。",
)


class RunEditor:
    """A change that restarts the run replaces `timeline`. An `InputError` leaves everything as it was."""

    def __init__(self, recording: Recording, prepare: Callable[[str], None]) -> None:
        self._prepare = prepare
        self.version = Version(self._timeline_of(recording.run), recording)
        self.history = History()

    @property
    def timeline(self) -> Timeline:
        return self.version.timeline

    @property
    def problem(self) -> Problem:
        """As at this step, with any dragged city where it now is."""
        problem: Problem = self.timeline.playhead.solver.problem
        return problem

    @property
    def parameters(self) -> Settings:
        return dict(self.timeline.playhead.solver.parameters)

    def open(self, recording: Recording) -> None:
        self.replace_run(recording.run, refit=True)
        self.version = replace(self.version, recording=recording)

    def replace_run(self, run: Run, undoable: bool = True, refit: bool = False) -> None:
        """`refit` has the page fit its map to the cities."""
        timeline = self._timeline_of(run)
        if undoable:
            self.history.remember(self.version.light_copy())
        self.version = replace(self.version, timeline=timeline, framing=self.version.framing + refit)

    def travel(self, back: bool) -> None:
        self.version = self.history.travel(self.version, back)

    def choose_solver(self, name: str) -> None:
        """Each network without cities has a kind of problem to itself, so choosing it brings that along."""
        kinds, seed = solver_class(name).problem_kinds, self.timeline.run.seed
        if self.problem.kind in kinds:
            self.replace_run(new_run(self.problem, name, seed=seed), undoable=False)
        else:
            self.replace_run(new_run(sample(kinds[0]), name, seed=seed))

    def reset(self) -> None:
        self._restart(self.parameters, self.timeline.run.seed)

    def reseed(self, seed: int) -> None:
        self._restart(self.parameters, seed, afresh=True)

    def set_parameters(self, command: SetParameters) -> None:
        run, present = self.timeline.run, self.parameters
        settings = command.parameters if command.from_defaults else {**present, **command.parameters}
        wanted = new_run(self.problem, run.solver, settings).parameters
        changes = {name: value for name, value in wanted.items() if value != present[name]}
        if not changes:
            return
        controls = solver_class(run.solver).parameters_model.controls()
        other_start = any(controls[name].restarts for name in changes)
        if self._step == 0 or is_trivial(run.problem) or other_start:
            self._restart(wanted, run.seed, afresh=other_start)
        else:
            self.timeline.edit(Edit(step=self._step, parameters=changes))

    def act(self, action: Action) -> None:
        self.timeline.edit(Edit(step=self._step, action=action))

    def drag_city(self, command: MoveCity) -> None:
        """Without restarting, for a solver that follows its cities."""
        before = None if command.continues else self.version.light_copy()
        self.timeline.edit(Edit(step=self._step, move=CityMove(city=command.city, place=command.place)))
        if before:
            self.history.remember(before)

    def change_problem(self, command: ProblemCommand) -> Message | None:
        """Restart on other cities, and say so if the solver or a saved tour had to give way."""
        old, recording = self.timeline.run, self.version.recording
        showed_saved = recording.kept and recording.fits(self.timeline)
        run = carried_over(old, self.parameters, edited(self.problem, command))
        self.replace_run(
            run,
            undoable=not (isinstance(command, MoveCity) and command.continues),
            refit=isinstance(command, SetProblem | ChoosePreset | ClearCities),
        )
        if run.solver == old.solver or run.problem.kind != old.problem.kind:
            return SET_ASIDE() if showed_saved else None
        was, now = solver_class(old.solver), solver_class(run.solver)
        return SWITCHED(old=was.title, limit=was.max_cities, new=now.title)

    @property
    def _step(self) -> int:
        return self.timeline.count(STEP)

    def _timeline_of(self, run: Run) -> Timeline:
        check_fit(run.problem, run.solver)
        self._prepare(run.solver)
        return Timeline(run)

    def _restart(self, parameters: Settings, seed: int, afresh: bool = False) -> None:
        """What was set by hand at step 0 is part of the start. A different run leaves a ghost."""
        old = self.timeline
        by_hand = [edit for edit in old.run.edits if edit.step == 0 and edit.action and not afresh]
        run = new_run(self.problem, old.run.solver, parameters, seed).changed(edits=by_hand)
        ghost = old.trace if old.frontier and run != old.run else old.ghost
        self.version = replace(self.version, timeline=Timeline(run, ghost=ghost))
