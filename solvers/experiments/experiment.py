"""A plan being carried out, and all that can be read from it."""

import json
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from pathlib import Path
from time import perf_counter
from typing import Any, Literal

import numpy as np

from solvers.experiments import overview
from solvers.experiments.execution.dispatcher import Dispatcher
from solvers.experiments.execution.tasks import Job, TaskResult, jobs_of
from solvers.experiments.marks import marks_csv
from solvers.experiments.plan import Plan
from solvers.experiments.results import FAILED, PENDING, STATUSES, ResultArrays, Spans
from solvers.experiments.scoring import scoring_of
from solvers.experiments.summary import Summariser
from solvers.experiments.words import heading
from solvers.exports.table import csv_text
from solvers.figures import notebook
from solvers.problems.cities import Cities
from solvers.runs.result import Result
from solvers.text import InputError, Language, Text

NO_SUCH_RUN = Text("Run {index} has not been made.", "第 {index} 次运行尚未进行。")
NO_SUCH_GROUP = Text("There is no group {index}.", "没有第 {index} 组。")
MARKS_ARE_FOR_TOURS = Text("Marks are given only for tours.", "只有回路问题才能评分。")
RUN_FAILED = Text("Run {index} failed: {error}", "第 {index} 次运行失败：{error}")

_ROWS_AT_ONCE = 10_000
_MOST_PANELS = 20  # in a notebook: a panel for each of a whole class would bury the table


class Experiment:
    """One thread calls `run`, and any other may read or cancel meanwhile."""

    def __init__(self, plan: Plan, executor: Executor, workers: int, only: Spans | None = None) -> None:
        """`only` repeats a cancelled experiment: it is that one's `spans`."""
        if only is not None and len(only) != len(plan.groups):
            raise InputError(NO_SUCH_GROUP(index=min(len(only), len(plan.groups))))
        self._only = only
        self.plan, self.total = plan, plan.total
        self.done = 0
        self.finished = False  # whether `run` has returned, also after `cancel`
        self.cancelled = False
        self.lost_a_worker = False  # its runs are made again by another
        self._executor, self._workers = executor, workers
        self._results = ResultArrays(plan)
        self._scoring = scoring_of(plan, self._results)
        self._summariser = Summariser(plan, self._results)
        self._lock = threading.Lock()
        self._started: float | None = None
        self.seconds = 0.0

    def run(self, on_progress: Callable[["Experiment"], None] | None = None) -> None:
        """`on_progress` is called whenever results arrive, and at least twenty times a second."""
        if self._started is not None:
            raise RuntimeError("An experiment runs once.")
        self._started = perf_counter()
        try:
            with closing(
                Dispatcher(self._executor, self._workers, self._jobs(), self.plan.seed)
            ) as dispatcher:
                while dispatcher.busy and not self.cancelled:
                    self._collect(dispatcher)
                    self.seconds = perf_counter() - self._started
                    if on_progress:
                        on_progress(self)
        finally:
            self.finished = True

    def cancel(self) -> None:
        """Keep what is done, and abandon the runs under way."""
        self.cancelled = self.cancelled or not self.finished

    @property
    def partial(self) -> bool:
        """Whether some runs of the plan have not been made."""
        return self.done < self.total

    @property
    def spans(self) -> Spans | None:
        """The runs that the results are limited to, or None if the whole plan is wanted."""
        with self._lock:
            return self._results.spans() if self.cancelled else self._only

    def _jobs(self) -> list[tuple[Job, int]]:
        jobs = jobs_of(self.plan)
        if self._only is None:
            return jobs
        ends = [max((stop for _, stop in spans), default=0) for spans in self._only]
        return [(job, min(count, end)) for (job, count), end in zip(jobs, [max(ends), *ends], strict=True)]

    def _add_runs(self, group: int, first: int, answers: Sequence[TaskResult]) -> None:
        for start, stop in [(0, self.plan.runs)] if self._only is None else self._only[group]:
            wanted = answers[max(start - first, 0) : max(stop - first, 0)]
            self._results.add_runs(group, max(start, first), wanted)
            self.done += len(wanted)

    def _collect(self, dispatcher: Dispatcher) -> None:
        for job, offset, answers in dispatcher.collect():
            with self._lock:
                if job == 0:
                    self._results.add_optima(offset, answers)
                else:
                    self._add_runs(job - 1, offset, answers)
        self.lost_a_worker = dispatcher.lost_a_worker

    def summary(self) -> dict[str, Any]:
        with self._lock:
            progress = {
                "done": self.done,
                "total": self.total,
                "partial": self.partial,
                "seconds": self.seconds,
            }
            return progress | self._summariser.summary()

    @property
    def first_error(self) -> str | None:
        with self._lock:
            failed = [place for place in self._results.errors if self._results.statuses[place] == FAILED]
            return self._results.errors[min(failed)] if failed else None

    def rows(
        self, group: int, order: Literal["seed", "length"] = "seed", start: int = 0, count: int = 100
    ) -> list[dict[str, Any]]:
        """A page of a group's runs that are done. By length, the best come first, whatever the measure."""
        if not 0 <= group < len(self.plan.groups):
            raise InputError(NO_SUCH_GROUP(index=group))
        results = self._results
        with self._lock:
            offsets = np.flatnonzero(results.statuses[group])
            if order == "length":
                offsets = self._scoring.ranked(group, offsets)
            return self._rows(group, offsets[max(start, 0) :][: max(count, 0)].tolist())

    def _rows(self, group: int, offsets: list[int]) -> list[dict[str, Any]]:
        columns = self._columns(group, offsets)
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def _columns(self, group: int, offsets: list[int]) -> dict[str, list[Any]]:
        results, plan = self._results, self.plan
        return {
            "index": [group * plan.runs + offset for offset in offsets],
            "seed": [plan.seed + offset for offset in offsets],
            "status": [STATUSES[status] for status in results.statuses[group, offsets]],
            **self._scoring.columns(group, offsets),
            "steps": results.steps[group, offsets].tolist(),
            "seconds": results.seconds[group, offsets].tolist(),
            "error": [results.errors.get((group, offset)) for offset in offsets],
        }

    def _all_rows(self) -> Iterator[tuple[int, dict[str, Any]]]:
        for group, statuses in enumerate(self._results.statuses):
            for start in range(0, len(statuses), _ROWS_AT_ONCE):
                with self._lock:
                    offsets = start + np.flatnonzero(statuses[start : start + _ROWS_AT_ONCE])
                    rows = self._rows(group, offsets.tolist())
                yield from ((group, row) for row in rows)

    def result(self, index: int) -> Result:
        """Solving its run for its `steps` gives it again."""
        place = divmod(index, self.plan.runs)
        with self._lock:
            status = self._results.statuses[place] if 0 <= index < self.total else PENDING
            if status == PENDING:
                raise InputError(NO_SUCH_RUN(index=index))
            if status == FAILED:
                raise InputError(RUN_FAILED(index=index, error=self._results.errors[place]))
            [row] = self._rows(place[0], [place[1]])
        facts = {name: row[name] for name in ("status", "steps", "seconds")}
        return Result(run=self.plan.run(index), **self._scoring.answer(*place), **facts)

    def to_csv(self) -> str:
        """A row for each run, with a column for each parameter that the plan sets or sweeps."""
        groups = self.plan.groups
        chosen = [*dict.fromkeys(name for group in groups for name in group.settings)]
        chosen += [axis.parameter for axis in self.plan.sweep]
        leads = [[each.first_run.solver, *map(each.first_run.parameters.get, chosen)] for each in groups]
        shared = self._circumstances()
        rows = ([*leads[group], *row.values(), *shared.values()] for group, row in self._all_rows())
        return csv_text(["solver", *chosen, *self._columns(0, []), *shared], rows)

    def marks_csv(self) -> str:
        """A row for each solver, to mark a class by."""
        if self.plan.binary is not None:
            raise InputError(MARKS_ARE_FOR_TOURS())
        return marks_csv(self.plan, self.summary())

    def _circumstances(self) -> dict[str, object]:
        """CSV has no place for a heading, so every row says these."""
        plan = self.plan
        return {
            **self._subject(),
            "time_limit": plan.budget.time_limit,
            "step_limit": plan.budget.steps,
            "learning_step_limit": plan.counted_steps,
            "planned_runs": self.total,
            "partial": self.partial,
        }

    def _subject(self) -> dict[str, object]:
        problem, size = self.plan.problem, self.plan.city_count
        if problem is None or isinstance(problem, Cities):
            return {"map": "fresh" if problem is None else problem.title, "cities": size}
        return {"problem": problem.kind, "size": size}

    def to_json(self) -> str:
        """What `tourscape experiment --json` prints."""
        return "".join(self.json_pieces())

    def json_pieces(self) -> Iterator[str]:
        """The same a run at a time, so that a million runs are never in memory as objects."""
        summary = self.summary()  # first, so that runs which arrive meanwhile cannot make a part look whole
        subject = {name: value for name, value in self._subject().items() if name != "map"}
        yield '{"runs": ['
        for position, (group, row) in enumerate(self._all_rows()):
            run = self.plan.groups[group].first_run
            shared = {**subject, "solver": run.solver, "parameters": run.parameters}
            found = self._scoring.exported(group, row["index"] % self.plan.runs)
            facts = {**shared, **row, "group": group, **found}
            yield (", " if position else "") + json.dumps(facts, allow_nan=False)
        yield '], "summary": ' + json.dumps(summary, allow_nan=False)
        yield ', "plan": ' + self.plan.model_dump_json() + "}"

    def plot(self, path: str | Path, language: Language = "en") -> None:
        """Draw the learning curves, the sweep or the histograms as PNG, SVG or PDF."""
        from solvers.experiments.figure import drawn
        from solvers.figures.rendering import write_figure

        write_figure(lambda: drawn(self.plan, self.summary(), language), Path(path))

    def _repr_html_(self) -> str:
        """What a notebook shows: the table that the command prints, and the figure."""
        from solvers.experiments.figure import drawn
        from solvers.figures.rendering import rendered

        plan, summary = self.plan, self.summary()
        notes = [overview.failure_note(summary, self.first_error), *overview.remarks(plan, summary)]
        shown = notebook.table(
            [column.en for column in overview.header(summary)], overview.rows(plan, summary)
        )
        shown += notebook.paragraph(" ".join(str(note) for note in notes if note))
        if len(plan.contenders) <= _MOST_PANELS:
            figure = rendered(lambda: drawn(plan, summary, "en"), "svg")
            shown += notebook.picture(figure, heading(plan, summary, "en"))
        return shown

    def __repr__(self) -> str:
        return f"Experiment({self.done} of {self.total} runs)"
