"""An experiment in a room. The server's workers run it; the room only posts how it stands."""

import threading

from app.live.protocol import commands
from app.live.protocol.lineup import LETTERS, Lineup
from app.live.protocol.topics import Same, Topics
from app.live.stages.comparison.stage import ComparisonStage
from app.live.stages.comparison.tabulation import Tabulation
from app.live.stages.stage import Reply, Services
from solvers import limits
from solvers.experiments import PAPER_CLAIM, Experiment, Plan
from solvers.experiments.experiment import NO_SUCH_GROUP
from solvers.experiments.learning_curves import CLAIMED_STEPS, log_axis_ticks
from solvers.experiments.words import learning_note
from solvers.runs.precompiling import precompile
from solvers.stored import to_file
from solvers.text import InputError, Message, Text

NO_RESULTS = Text("There are no results yet.", "还没有结果。")
TOO_MANY = Text(
    "The page runs {limit} at most, counting every solver and cell. The command line takes more.",
    "页面最多运行 {limit} 次（各算法、各格合计）。命令行可以运行更多。",
)

_PAGE = 50
_CLAIM = {
    "invalid": round(100 * PAPER_CLAIM[0]["invalid"]),
    "valid": round(100 * PAPER_CLAIM[0]["valid"]),
    "steps": CLAIMED_STEPS,
}


class ExperimentStage(ComparisonStage):
    def __init__(self, lineup: Lineup, services: Services) -> None:
        self._experiment: Experiment | None = None
        self._paper: Tabulation | None = None
        self._listing = commands.ListTrials(type="trials")
        self._running = False  # as last published
        super().__init__(lineup, services)
        executor, workers = services.engine
        for solver in ("hopfield-abd", "hopfield-learning")[:workers]:  # while the user fills in the form
            executor.submit(precompile, solver)

    @property
    def busy(self) -> bool:
        return self._running or super().busy

    @property
    def result_bytes(self) -> int:
        """About what the results will take: each run's figures, tour and minima."""
        plan = self._experiment.plan if self._experiment else None
        return plan.total * (200 + 4 * plan.city_count + 8 * plan.minima) if plan else 0

    def begin(self, lineup: Lineup) -> None:
        """Results stay until the next start, but a table is read against the cities that are shown."""
        if self._paper and self._paper.cities is not lineup.problem:
            self._paper.cancel()
            self._paper = None

    def close(self) -> None:
        if self._experiment:
            self._experiment.cancel()
        if self._paper:
            self._paper.cancel()

    def handle(self, command: commands.Command) -> Message | Reply | None:
        match command:
            case commands.StartExperiment():
                self._start(command)
            case commands.CancelExperiment():
                self.close()
            case commands.ListTrials(group=group):
                if group >= len(self._results.plan.groups):
                    raise InputError(NO_SUCH_GROUP(index=group))
                self._listing = command
            case commands.TabulateLearning(learning_steps=steps):
                paper = Tabulation(self.lineup, steps, self.services.engine[0])
                self.close()
                self._paper, self._experiment = paper, None
            case commands.TakeResults():
                return self._taken(command)
            case _:
                return super().handle(command)
        return None

    def publish(self, topics: Topics) -> None:
        super().publish(topics)
        experiment, listing, paper = self._experiment, self._listing, self._paper
        pending = paper.pending if paper else 0
        self._running = bool(pending) or (experiment is not None and not experiment.finished)
        progress = (Same(experiment), experiment and experiment.done, self._running)
        topics.publish_if_new("findings", progress, lambda: experiment and self._findings(experiment))
        topics.publish_if_new("trials", (progress, listing), self._trials)
        topics.publish_if_new("paper", (Same(paper), pending), lambda: paper and paper.described())

    @property
    def _results(self) -> Experiment:
        if self._experiment is None:
            raise InputError(NO_RESULTS())
        return self._experiment

    def _findings(self, experiment: Experiment) -> dict[str, object]:
        plan = experiment.plan
        sweep = [axis.model_dump() for axis in plan.sweep]
        solvers = [contender.solver for contender in plan.contenders]
        summary = experiment.summary()
        lettered = zip("" if plan.sweep else LETTERS, summary["groups"], strict=False)
        return summary | {
            "running": self._running,
            "lost_a_worker": experiment.lost_a_worker,
            "sweep": sweep,
            "solvers": solvers,
            "claim": _CLAIM,
            "landmarks": log_axis_ticks(plan.learning_steps or 0),
            "learning_notes": [learning_note(letter, group, summary["proved"]) for letter, group in lettered],
        }

    def _trials(self) -> dict[str, object]:
        listing = self._listing.model_dump(exclude={"type"})
        return {
            "listing": listing,
            "rows": self._experiment.rows(**listing, count=_PAGE) if self._experiment else [],
        }

    def _start(self, command: commands.StartExperiment) -> None:
        fields = {**dict(self.lineup), **{name: value for name, value in command if name != "type"}}
        plan = Plan.checked(fields | ({} if command.fresh_cities is None else {"problem": None}))
        most = min(
            limits.PAGE_EXPERIMENT_RUNS, limits.PAGE_EXPERIMENT_STOPS // max(plan.city_count, plan.minima)
        )
        if plan.total > most:
            raise InputError(TOO_MANY(limit=most))
        self.close()
        self._experiment, self._paper = Experiment(plan, *self.services.engine), None
        self._listing = self._listing.model_copy(update={"group": 0, "start": 0})
        threading.Thread(target=self._experiment.run, name="experiment", daemon=True).start()

    def _taken(self, command: commands.TakeResults) -> Reply:
        if command.what == "trial":
            return Reply("handover", to_file(self._results.result(command.index)))
        if command.what == "row":
            if not self._paper:
                raise InputError(NO_RESULTS())
            return Reply("handover", to_file(self._paper.result(command.contender, command.index)))
        results = self._paper or self._results
        text = results.to_csv() if command.what == "csv" else results.to_json()
        return Reply("export", {"what": command.what, "file": f"experiment.{command.what}", "text": text})
