"""Runs that a page can open by name."""

from solvers.discrete.examples import EXAMPLES
from solvers.problems.presets import classic
from solvers.run import Run, new_run
from solvers.text import InputError, Text

NO_SUCH_EXAMPLE = Text("There is no example “{name}”.", "没有示例“{name}”。")


def example(name: str = "") -> Run:
    """Without a name, the one that Explore opens on."""
    if not name:
        return new_run(classic(), "hopfield-learning")
    if name not in EXAMPLES:
        raise InputError(NO_SUCH_EXAMPLE(name=name))
    return new_run(EXAMPLES[name].problem, EXAMPLES[name].solver, EXAMPLES[name].settings)
