"""What the race and the experiment share: a line-up that commands change."""

from abc import abstractmethod

from app.live.optimum.feed import OptimumFeed
from app.live.protocol.commands import Command
from app.live.protocol.commands.comparison import SetContenders
from app.live.protocol.commands.problem import ChoosePreset, SetProblem
from app.live.protocol.commands.run import OpenExample, Reseed
from app.live.protocol.lineup import Lineup, contender
from app.live.protocol.replies import Reply
from app.live.protocol.topics import Same, Topics
from app.live.stages import describe
from app.live.stages.comparison.matches import suited
from app.live.stages.examples import example
from app.live.stages.problem_edits import edited, fresh_seed
from app.live.stages.stage import Services, Stage
from solvers.problems.kinds import Problem
from solvers.registry import DEFAULT_SOLVER, solver_class, solver_names
from solvers.runs.revisions import retirement
from solvers.runs.run import Run, check_fit
from solvers.text import InputError, Message, Text

REPLACED = Text(
    "An algorithm that cannot take this problem was replaced.", "无法处理这个问题的算法已被替换。"
)


class ComparisonStage(Stage):
    lineup: Lineup

    def __init__(self, lineup: Lineup, services: Services) -> None:
        self.services, self.optimum = services, OptimumFeed(services.find_optimum)
        self._framing = 0
        self.line_up(suited(lineup.renewed()).fitted())
        self._outdated = retirement((each.solver, each.settings) for each in lineup.contenders)

    @property
    def outdated(self) -> Message | None:
        return self._outdated

    @abstractmethod
    def begin(self, lineup: Lineup) -> None:
        """Get ready for a new line-up, or refuse it."""

    def line_up(self, lineup: Lineup) -> None:
        for run in lineup.runs():
            check_fit(run.problem, run.solver)
        self.begin(lineup)
        self.lineup, self._outdated = lineup, None

    def reload(self, changed: set[str]) -> None:
        """A new line-up is published even if no contender has changed, since it holds the menu."""
        contenders = self.lineup.contenders
        if not any(each.solver in changed for each in contenders):
            self.lineup = self.lineup.changed()
            return
        kept = [each if each.solver in solver_names() else contender(DEFAULT_SOLVER) for each in contenders]
        try:
            self.line_up(self.lineup.changed(contenders=kept).renewed())
        except InputError:  # a setting that the file no longer takes
            self.line_up(self.lineup.changed(contenders=[contender(each.solver) for each in kept]))

    def handle(self, command: Command) -> Message | Reply | None:
        match command:
            case SetContenders(contenders=contenders):
                self.line_up(self.lineup.changed(contenders=contenders))
            case Reseed(seed=seed):
                self.line_up(self.lineup.changed(seed=fresh_seed() if seed is None else seed))
            case SetProblem() | ChoosePreset():
                return self._take(edited(self.lineup.problem, command))
            case OpenExample(name=name):
                return self._take(example(name).problem)
            case _:
                return super().handle(command)
        return None

    def _take(self, problem: Problem) -> Message | None:
        wanted = suited(self.lineup.changed(problem=problem))
        self.line_up(wanted.fitted())
        self._framing += 1
        return REPLACED() if self.lineup.contenders != wanted.contenders else None

    def publish(self, topics: Topics) -> None:
        lineup, problem = self.lineup, self.lineup.problem
        topics.publish_if_new("problem", Same(problem), problem.model_dump_json)
        topics.publish_if_new("map", Same(problem), lambda: describe.problem(problem, self._framing))
        topics.publish_if_new("run", Same(lineup), lambda: lineup.model_dump(exclude={"problem"}))
        topics.publish_if_new("lineup", Same(lineup), self._described)
        topics.publish_if_new("outdated", Same(self.outdated), lambda: self.outdated)
        self.optimum.publish(topics, problem)

    def _described(self) -> list[dict[str, object]]:
        entries = zip(self.lineup.contenders, self.lineup.runs(), strict=True)
        return [{"settings": each.settings, "values": run.parameters, **_setup(run)} for each, run in entries]


def _setup(run: Run) -> dict[str, object]:
    """A contender cannot bring a problem of its own, so its menu has only the solvers of this one."""
    menu = describe.solver_menu(run.problem, run.solver)
    able = [each for each in menu if run.problem.kind in solver_class(str(each["name"])).problem_kinds]
    return describe.setup(run) | {"solvers": able}
