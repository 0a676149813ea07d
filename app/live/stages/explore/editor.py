"""Changing a run: its cities, solver, seed and parameters, with undo. Playing it is the player's job."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import count

from app.live.protocol.commands.problem import ChoosePreset, ClearCities, MoveCity, ProblemCommand, SetProblem
from app.live.protocol.commands.run import SetParameters
from app.live.stages.explore.history import History, Version
from app.live.stages.explore.recording import SET_ASIDE, Recording
from app.live.stages.problem_edits import carried_over, edited
from solvers.clock import STEP
from solvers.parameters import Settings
from solvers.problems.kinds import Problem
from solvers.problems.samples import sample
from solvers.registry import default_solver, served, solver_class
from solvers.runs.revisions import acting
from solvers.runs.run import CityMove, Edit, Run, check_fit, fits, is_trivial, new_run
from solvers.runs.timeline import Timeline
from solvers.search.single_moves import START_TOUR
from solvers.solver import Action
from solvers.text import InputError, Message, Text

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
        self.given: tuple[Edit, ...] = ()  # the edits with which a lesson sets up its start
        self._choices = count(1)
        self._left: dict[str, Run] = {}  # the last run on each other kind of problem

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

    @property
    def given_count(self) -> int:
        """How many of this run's edits are the lesson's."""
        return len(self.given) if tuple(self.timeline.run.edits[: len(self.given)]) == self.given else 0

    @property
    def start_is_altered(self) -> bool:
        """Whether the run stands at step 0, with something changed by hand."""
        return self._step == 0 and self._first_actions != self._start

    def open(self, recording: Recording) -> None:
        self.replace_run(recording.run, refit=True)
        self.version = replace(self.version, recording=recording)

    def replace_run(self, run: Run, undoable: bool = True, refit: bool = False, stamp: str = "") -> None:
        """`refit` has the page fit its map to the cities."""
        timeline = self._timeline_of(run)
        if undoable:
            self.history.remember(self.version.light_copy(), stamp)
        if run.problem.kind != self.problem.kind:
            self._leave(self.problem, self.timeline.run, self.parameters)
        self.version = replace(self.version, timeline=timeline, framing=self.version.framing + refit)

    def travel(self, back: bool) -> None:
        """Other cities come back with the solver, seed and settings chosen since, where those fit."""
        left, problem, parameters = self.version, self.problem, self.parameters
        self.version = self.history.travel(left, back)
        old, found = left.timeline.run, self.timeline.run
        if problem.kind != self.problem.kind:
            self._leave(problem, old, parameters)
        if (
            left.choice <= self.version.choice
            or problem == self.problem
            or not fits(self.problem, old.solver)
        ):
            return
        with suppress(InputError):  # settings that these cities do not allow
            run = carried_over(old, parameters, self.problem)
            if (run.solver, run.seed, run.parameters) != (found.solver, found.seed, self.parameters):
                self.replace_run(run, undoable=False)
            self.version = replace(self.version, choice=left.choice)

    def choose_solver(self, name: str) -> None:
        """A solver that cannot take this problem brings back the latest that it can, as it was left."""
        name = self.timeline.run.solver if name == self.timeline.run.solver and name not in served else name
        kinds, seed = solver_class(name).problem_kinds, self.timeline.run.seed
        if self.problem.kind in kinds:
            self.replace_run(new_run(self.problem, name, seed=seed), undoable=False)
        else:
            self._return_to(next((kind for kind in reversed(self._left) if kind in kinds), kinds[0]), name)
        self._note_choice()

    def choose_kind(self, kind: str) -> None:
        """The solver stays if it can. Each problem keeps its own settings."""
        if kind == self.problem.kind:
            return
        solver = self.timeline.run.solver
        if kind not in solver_class(solver).problem_kinds:
            solver = self._left[kind].solver if kind in self._left else default_solver(kind)
        self._return_to(kind, solver)
        self._note_choice()

    def _return_to(self, kind: str, solver: str) -> None:
        left = self._left.get(kind)
        if not (left and left.solver == solver):
            left = new_run(left.problem if left else sample(kind), solver, seed=self.timeline.run.seed)
        self.replace_run(left)

    def reset(self) -> None:
        """What was changed by hand goes. Undo brings back a start that was made that way."""
        before = self.version.light_copy() if self._first_actions != self._start else None
        self._restart(self.parameters, self.timeline.run.seed, self._start)
        if before:
            self.history.remember(before)

    def reload(self) -> None:
        """Start again with the file as it is now. The user's settings stay, if it still takes them."""
        old = self.timeline.run
        name, defaults = served[old.solver], new_run(old.problem, old.solver).parameters
        chosen = {key: value for key, value in old.parameters.items() if value != defaults[key]}
        run = new_run(old.problem, name, seed=old.seed)
        with suppress(InputError):
            run = new_run(old.problem, name, acting(name, chosen), old.seed)
        self.replace_run(run, undoable=False)

    def reseed(self, seed: int) -> None:
        self._restart(self.parameters, seed, [])
        self._note_choice()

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
            self._restart(wanted, run.seed, [] if other_start else self._first_actions)
        else:
            self.timeline.edit(Edit(step=self._step, parameters=changes))
        self._note_choice()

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
            stamp=command.stamp if isinstance(command, SetProblem) else "",
        )
        if run.solver == old.solver or run.problem.kind != old.problem.kind:
            return SET_ASIDE() if showed_saved else None
        was, now = solver_class(old.solver), solver_class(run.solver)
        return SWITCHED(old=was.title, limit=was.max_cities, new=now.title)

    @property
    def _step(self) -> int:
        return self.timeline.count(STEP)

    @property
    def _first_actions(self) -> list[Edit]:
        return [edit for edit in self.timeline.run.edits if edit.step == 0 and edit.action]

    @property
    def _start(self) -> list[Edit]:
        """The actions that say where the run starts: a lesson's, and the tour that is being polished."""
        return [
            edit
            for index, edit in enumerate(self.timeline.run.edits)
            if edit.step == 0 and edit.action and (index < self.given_count or edit.action.name == START_TOUR)
        ]

    def _leave(self, problem: Problem, run: Run, parameters: Settings) -> None:
        self._left.pop(problem.kind, None)  # so that the latest comes last
        self._left[problem.kind] = new_run(problem, run.solver, parameters, run.seed)

    def _note_choice(self) -> None:
        self.version = replace(self.version, choice=next(self._choices))

    def _timeline_of(self, run: Run) -> Timeline:
        check_fit(run.problem, run.solver)
        self._prepare(run.solver)
        return Timeline(run)

    def _restart(self, parameters: Settings, seed: int, actions: list[Edit]) -> None:
        """A different run leaves a ghost."""
        old = self.timeline
        run = new_run(self.problem, old.run.solver, parameters, seed).changed(edits=actions)
        ghost = old.trace if old.frontier and run != old.run else old.ghost
        self.version = replace(self.version, timeline=Timeline(run, ghost=ghost))
