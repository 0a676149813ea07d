"""What was stored under an earlier rule of its solver: playing it today, and telling the user."""

from collections.abc import Iterable, Sequence
from functools import reduce

from solvers.own.name import OwnName
from solvers.own.words import NO_CODE
from solvers.parameters import Settings, Value
from solvers.registry import BUILT_IN, served, solver_class
from solvers.runs.run import Run, resolve_parameters
from solvers.text import Message, Text

RULE_CHANGED = Text(
    "The rule of “{solver}” has changed since this was saved, so the same seed now gives another run.",
    "保存之后，“{solver}”的规则已经改变，相同的种子现在会得到不同的运行。",
)
SAVED_LENGTH = Text(
    "The saved tour is kept, and has length {length}.", "保存的回路仍然保留，长度为 {length}。"
)
NO_EFFECT = Text("No longer has any effect: {settings}.", "不再起作用的设置：{settings}。")

_AND = Text("{first} {second}", "{first}{second}")
_MOST_VALUES = 4  # a dragged slider leaves hundreds


class RuleChanged(UserWarning):
    """A stored run was made by an earlier rule of its solver."""


def lacks_code(run: Run) -> bool:
    return isinstance(run.solver, OwnName) and run.solver.algorithm.absent


def is_outdated(run: Run) -> bool:
    """Whether playing it cannot be expected to give what was stored."""
    if isinstance(run.solver, OwnName):
        return lacks_code(run) or run.revision != solver_class(run.solver).revision
    return run.solver in BUILT_IN and run.revision < solver_class(run.solver).revision


def acting(solver: str, settings: Settings) -> Settings:
    """Stored settings, without those that the solver has retired."""
    if isinstance(solver, OwnName) or solver in served:
        known = solver_class(solver).parameters_model.model_fields
        return {name: value for name, value in settings.items() if name in known}
    retired = solver_class(solver).retired_parameters
    return {name: value for name, value in settings.items() if name not in retired}


def renewed(run: Run) -> Run:
    """The run as today's rule plays it. Nothing else is played, so no result claims another revision."""
    solver, revision = run.solver, solver_class(run.solver).revision
    if run.revision == revision:
        return run
    return run.changed(
        revision=revision,
        parameters=resolve_parameters(run.problem, solver, acting(solver, run.parameters)).model_dump(),
        edits=[edit.model_copy(update={"parameters": acting(solver, edit.parameters)}) for edit in run.edits],
    )


def rule_change(run: Run, saved_length: float | None = None) -> Message | None:
    """What to say of a run of an earlier revision."""
    if not is_outdated(run):
        return None
    layers = [run.parameters, *(edit.parameters for edit in run.edits)]
    saved = None if saved_length is None else SAVED_LENGTH(length=saved_length)
    cause = NO_CODE if lacks_code(run) else RULE_CHANGED
    return _joined([cause(solver=run.solver), saved, _no_effect(run.solver, layers)])


def retirement(entries: Iterable[tuple[str, Settings]]) -> Message | None:
    """What to say of solvers' settings that were stored without a revision. Only a retired one dates them."""
    layers: dict[str, list[Settings]] = {}
    for solver, settings in entries:
        layers.setdefault(solver, []).append(settings)
    return _joined(
        _joined([RULE_CHANGED(solver=solver), idle])
        for solver in layers
        if (idle := _no_effect(solver, layers[solver]))
    )


def _no_effect(solver: str, layers: Sequence[Settings]) -> Message | None:
    listed = [
        f"{name} = {_abridged(values)}"
        for name in solver_class(solver).retired_parameters
        if (values := [layer[name] for layer in layers if name in layer])
    ]
    return NO_EFFECT(settings="; ".join(listed)) if listed else None


def _abridged(values: Sequence[Value]) -> str:
    shown = values if len(values) <= _MOST_VALUES else [values[0], "…", values[-1]]
    return ", ".join(f"{value!s:.20}" for value in shown)


def _joined(sentences: Iterable[Message | None]) -> Message | None:
    said = [each for each in sentences if each]
    return reduce(lambda first, second: _AND(first=first, second=second), said) if said else None
