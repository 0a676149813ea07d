"""Opening a saved run or a link, and running it again."""

from pathlib import Path

from solvers import stored
from solvers.formats import read_file
from solvers.result import Result
from solvers.solving import Budget, execute


def open_run(source: str | Path) -> Result:
    """The result that a saved run or a link records. Nothing is solved."""
    if stored.LINK_MARK in str(source):
        return stored.from_link(str(source))
    return stored.from_file(read_file(source))


def replay(result: Result) -> Result:
    """Solve the same run afresh, with its edits, to the same step."""
    return execute(result.run, Budget(steps=result.steps))
