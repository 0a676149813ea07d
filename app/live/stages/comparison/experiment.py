"""An experiment in a room. The server's workers run it; the room only publishes how it stands."""

import threading

from app.live.optimum.worker import OptimumSearch
from app.live.protocol.commands import Command
from app.live.protocol.commands.comparison import (
    CancelExperiment,
    ListTrials,
    StartExperiment,
    TabulateLearning,
    TakeResults,
)
from app.live.protocol.lineup import LETTERS, Lineup
from app.live.protocol.replies import Reply
from app.live.protocol.topics import Same, Topics
from app.live.stages.comparison.labels import experiment_labels, score_titles
from app.live.stages.comparison.stage import ComparisonStage
from app.live.stages.comparison.tabulation import Tabulation
from app.live.stages.memory import object_bytes
from app.live.stages.stage import BackgroundWork, Services
from solvers import limits
from solvers.experiments import PAPER_CLAIM, Experiment, Plan
from solvers.experiments.experiment import NO_SUCH_GROUP
from solvers.experiments.learning_curves import CLAIMED_STEPS, log_axis_ticks
from solvers.experiments.words import learning_note, optimum_note, partial_note
from solvers.runs.precompiling import precompile
from solvers.stored import to_file
from solvers.text import InputError, Message, Text

NO_RESULTS = Text("There are no results yet.", "还没有结果。")
TOO_MANY = Text(
    "The page runs {limit} at most, counting every solver and cell. The command line takes more.",
    "页面最多运行 {limit} 次（各算法、各格合计）。命令行可以运行更多。",
)

_TRIALS_A_PAGE = 50
_CLOCK_SECONDS = 0.5
_CLAIM = {
    "invalid": round(100 * PAPER_CLAIM[0]["invalid"]),
    "valid": round(100 * PAPER_CLAIM[0]["valid"]),
    "steps": CLAIMED_STEPS,
}


class ExperimentStage(ComparisonStage):
    def __init__(self, lineup: Lineup, services: Services) -> None:
        self._experiment: Experiment | None = None
        self._tables: Tabulation | None = None
        self._table_optimum: OptimumSearch | None = None
        self._request: StartExperiment | TabulateLearning | None = None  # with the line-up that it ran
        self._listing = ListTrials(type="trials")
        self._running = False  # as last published
        super().__init__(lineup, services)
        executor, workers = services.engine
        for solver in ("hopfield-abd", "hopfield-learning")[:workers]:  # while the user fills in the form
            executor.submit(precompile, solver)

    @property
    def busy(self) -> bool:
        return self._running or super().busy

    @property
    def background_work(self) -> BackgroundWork | None:
        return self._tables or self._experiment

    def fit_memory(self, checkpoint_bytes: int) -> int:
        """The results are counted as they will be at the end: each run's figures, tour and minima."""
        plan = self._experiment.plan if self._experiment else None
        results = plan.total * (200 + 4 * plan.state_size + 8 * plan.minima) if plan else 0
        return object_bytes((self.lineup, self._request)) + results

    def begin(self, lineup: Lineup) -> None:
        """A result has its own line-up, and stays until the next start."""

    def close(self) -> None:
        if work := self.background_work:
            work.cancel()

    def handle(self, command: Command) -> Message | Reply | None:
        match command:
            case StartExperiment():
                self._start(command)
            case CancelExperiment():
                self.close()
            case ListTrials(group=group):
                if group >= len(self._results.plan.groups):
                    raise InputError(NO_SUCH_GROUP(index=group))
                self._listing = command
            case TabulateLearning():
                self._tabulate(command)
            case TakeResults() if command.what != "lane":
                return self._taken(command)
            case _:
                return super().handle(command)
        return None

    def publish(self, topics: Topics) -> None:
        super().publish(topics)
        experiment, listing, tables = self._experiment, self._listing, self._tables
        pending = tables.pending if tables else 0
        seeking = self._table_optimum is not None and not self._table_optimum.done
        self._running = bool(pending) or seeking or (experiment is not None and not experiment.finished)
        progress = (Same(experiment), experiment and experiment.done, self._running)
        clock = experiment and int(experiment.seconds / _CLOCK_SECONDS)  # it runs while nothing arrives
        topics.publish_if_new(
            "findings", (progress, clock), lambda: experiment and self._findings(experiment)
        )
        topics.publish_if_new("trials", (progress, listing), self._trials)
        topics.publish_if_new("paper", (Same(tables), pending), lambda: tables and tables.described())
        found = self._table_optimum.yardstick if self._table_optimum else None
        topics.publish_if_new("tableOptimum", Same(found), lambda: found)
        self._publish_origin(topics)

    def _publish_origin(self, topics: Topics) -> None:
        """What the result is of, and the command that makes it again after a restart of the server."""
        request, experiment = self._request, self._experiment
        topics.publish_if_new("labels", Same(request), self._labels)
        topics.publish_if_new("superseded", Same(request, self.lineup), self._superseded)
        only = experiment.spans if experiment else None
        update = {} if only is None else {"only": only}
        topics.publish_if_new(
            "repeat",
            (Same(request), only),
            lambda: request and request.model_copy(update=update).model_dump_json(),
        )

    def _labels(self) -> dict[str, object] | None:
        if self._tables:
            return self._tables.labels()
        return experiment_labels(self._experiment.plan) if self._experiment else None

    def _superseded(self) -> bool:
        """Whether the problem or the contenders on the page are no longer those of the result."""
        ran = self._request.lineup if self._request else None
        return ran is not None and ran.model_dump(exclude={"seed"}) != self.lineup.model_dump(
            exclude={"seed"}
        )

    @property
    def _results(self) -> Experiment:
        if self._experiment is None:
            raise InputError(NO_RESULTS())
        return self._experiment

    def _findings(self, experiment: Experiment) -> dict[str, object]:
        plan = experiment.plan
        sweep = [axis.model_dump() for axis in plan.sweep]
        summary = experiment.summary()
        lettered = zip("" if plan.sweep else LETTERS, summary["groups"], strict=False)
        return summary | {
            "running": self._running,
            "waiting": self._running and self.services.is_waiting(),
            "lost_a_worker": experiment.lost_a_worker,
            "sweep": sweep,
            "partial_note": partial_note(summary),
            "best_note": None if plan.binary is None else optimum_note(summary),
            "titles": score_titles(plan.measure),
            "claim": _CLAIM,
            "landmarks": log_axis_ticks(plan.counted_steps or 0),
            "learning_notes": [learning_note(letter, group, summary["proved"]) for letter, group in lettered],
        }

    def _trials(self) -> dict[str, object]:
        listing = self._listing.model_dump(exclude={"type"})
        return {
            "listing": listing,
            "rows": self._experiment.rows(**listing, count=_TRIALS_A_PAGE) if self._experiment else [],
        }

    def _start(self, command: StartExperiment) -> None:
        lineup = self._lineup_of(command)
        fields = {**dict(lineup), **{name: value for name, value in command if name in Plan.model_fields}}
        plan = Plan.checked(fields | ({} if command.fresh_cities is None else {"problem": None}))
        most = min(
            limits.PAGE_EXPERIMENT_RUNS, limits.PAGE_EXPERIMENT_STOPS // max(plan.state_size, plan.minima)
        )
        if plan.total > most:
            raise InputError(TOO_MANY(limit=most))
        experiment = Experiment(plan, *self.services.engine, only=command.only)
        self.close()
        self._experiment, self._tables, self._table_optimum = experiment, None, None
        self._request = command.model_copy(update={"lineup": lineup})
        self._listing = self._listing.model_copy(update={"group": 0, "start": 0})
        threading.Thread(target=self._experiment.run, name="experiment", daemon=True).start()

    def _tabulate(self, command: TabulateLearning) -> None:
        lineup = self._lineup_of(command)
        tables = Tabulation(lineup, command.learning_steps, self.services.engine[0])
        self.close()
        self._tables, self._experiment = tables, None
        self._table_optimum = self.services.find_optimum(tables.cities) if len(tables.cities) else None
        self._request = command.model_copy(update={"lineup": lineup})

    def _lineup_of(self, command: StartExperiment | TabulateLearning) -> Lineup:
        return command.lineup.renewed() if command.lineup else self.lineup

    def _taken(self, command: TakeResults) -> Reply:
        if command.what == "trial":
            return Reply("handover", to_file(self._results.result(command.index)))
        if command.what == "row":
            if not self._tables:
                raise InputError(NO_RESULTS())
            return Reply("handover", to_file(self._tables.result(command.contender, command.index)))
        results = self._tables or self._results
        text = results.to_csv() if command.what == "csv" else results.to_json()
        return Reply("export", {"what": command.what, "file": f"experiment.{command.what}", "text": text})
