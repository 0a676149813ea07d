"""An experiment as a table of marks: a row for each solver, which in a folder is each student."""

from collections.abc import Mapping
from typing import Any

from solvers.experiments.plan import Plan
from solvers.exports.table import csv_text

_COLUMNS = (
    "runs",
    "valid",
    "invalid",
    "failed",
    "valid_share",
    "optimal",
    "length",
    "excess",
    "seconds",
    "error",
)


def marks_csv(plan: Plan, summary: Mapping[str, Any]) -> str:
    """The share is of all runs, so a crash counts against it. The excess is the mean of the valid ones."""
    swept = [axis.parameter for axis in plan.sweep]
    rows = (
        [
            group["solver"],
            *group["cell"],
            group["runs"],
            group["valid"]["count"],
            group["invalid"]["count"],
            group["failed"],
            group["valid"]["count"] / group["runs"] if group["runs"] else None,
            group["optimal"]["count"],
            *(group[measure] and group[measure]["mean"] for measure in ("length", "excess", "seconds")),
            group["error"],
        ]
        for group in summary["groups"]
    )
    return csv_text(["solver", *swept, *_COLUMNS], rows)
