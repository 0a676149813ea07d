"""The paper's table for each contender. It takes thousands of learning steps, so workers make it."""

import json
from concurrent.futures import Executor, Future

from app.live.protocol.lineup import Lineup
from app.live.stages import describe
from app.live.stages.comparison.labels import contender_labels
from solvers import limits
from solvers.experiments.execution.tasks import Failure
from solvers.experiments.experiment import NO_SUCH_RUN
from solvers.experiments.route_table import RouteTable, table_csv, tabulate
from solvers.experiments.words import GIVEN_CITIES
from solvers.problems.cities import Cities
from solvers.runs.result import NOT_CITIES, Result
from solvers.runs.solving import Budget, execute
from solvers.text import InputError, Text

TOO_LARGE = Text("The table takes {limit} cities at most.", "该表最多支持 {limit} 个城市。")


class Tabulation:
    def __init__(self, lineup: Lineup, learning_steps: int, executor: Executor) -> None:
        if not isinstance(lineup.problem, Cities):
            raise InputError(NOT_CITIES())
        if len(lineup.problem) > limits.TABULATED_CITIES:
            raise InputError(TOO_LARGE(limit=limits.TABULATED_CITIES))
        self.cities, self._runs = lineup.problem, lineup.runs()
        self._tables: list[Future[RouteTable]] = [
            executor.submit(tabulate, run, learning_steps, limits.TABULATING_SECONDS) for run in self._runs
        ]

    @property
    def pending(self) -> int:
        return sum(not table.done() for table in self._tables)

    @property
    def finished(self) -> bool:
        return not self.pending

    def cancel(self) -> None:
        for table in self._tables:
            table.cancel()

    @property
    def partial(self) -> bool:
        return any(not made or made.timed_out for made in map(_made, self._tables))

    def labels(self) -> dict[str, object]:
        return {
            "facts": [fact for fact in (self.cities.title, GIVEN_CITIES(count=len(self.cities))) if fact],
            "seed": self._runs[0].seed,
            "contenders": contender_labels(self._runs),
            "map": describe.problem(self.cities, framing=0),
        }

    def described(self) -> list[dict[str, object]]:
        return [
            {"solver": run.solver, "seed": run.seed, **_outcome(table)}
            for run, table in zip(self._runs, self._tables, strict=True)
        ]

    def result(self, contender: int, index: int) -> Result:
        """The run as it stands at this row."""
        made = _made(self._tables[contender]) if contender < len(self._tables) else None
        if not made or index >= len(made.rows):
            raise InputError(NO_SUCH_RUN(index=index))
        return execute(self._runs[contender], Budget(steps=made.rows[index]["steps"]))

    def to_csv(self) -> str:
        tables = zip(self._runs, map(_made, self._tables), strict=True)
        return table_csv(((run, made.rows) for run, made in tables if made), self.partial)

    def to_json(self) -> str:
        shared = {"partial": self.partial, "problem": self.cities.model_dump(mode="json")}
        tables = zip(self._runs, self.described(), strict=True)
        listed = [{"parameters": run.parameters, **table, **shared} for run, table in tables]
        return json.dumps(listed, allow_nan=False)


def _made(table: Future[RouteTable]) -> RouteTable | None:
    return table.result() if table.done() and not table.cancelled() and not table.exception() else None


def _outcome(table: Future[RouteTable]) -> dict[str, object]:
    if made := _made(table):
        return vars(made)
    error = table.exception() if table.done() and not table.cancelled() else None
    return {"rows": [], "pending": not table.done(), "error": error and Failure.of(error).error}
