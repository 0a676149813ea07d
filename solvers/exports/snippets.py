"""The Python and the command that repeat a run: spelt out if possible, else by its link, else by its file."""

import json
import re

from solvers import stored
from solvers.own.name import OwnName
from solvers.parameters import Settings
from solvers.problems.binary.base import Formulated
from solvers.problems.kinds import Problem
from solvers.runs.result import Result
from solvers.runs.revisions import is_outdated, renewed
from solvers.runs.run import Run, resolve_parameters

RUN_FILE = "run" + stored.SUFFIX  # a snippet that names this needs the saved run beside it

_LITERAL_CHARACTERS = 10_000  # more than this is no longer read, only scrolled past
_COMMAND_CHARACTERS = 8_000  # cmd takes a line of 8,191
_LINE = 100


def as_python(result: Result) -> str:
    shown = "result.length, result.tour" if result.final_state is None else "result.neurons"
    if isinstance(result.run.problem, Formulated) and result.run.problem.kind != "network":
        shown = "result.value, result.solution"
    return f"{_spelt_out(result) or _replayed(result)}\nprint({shown})\n"


def as_command(result: Result) -> str:
    """The options only repeat what the run holds: they are there to be read and changed."""
    run = result.run
    solver = _option("solver", _as_named(run.solver))
    settings = "".join(_option("set", f"{name}={_typed(value)}") for name, value in _chosen(run).items())
    start = f"tourscape solve{solver} --seed {run.seed}{settings} --steps {result.steps}"
    link = stored.to_link(result)
    # Double quotes mean the same in sh, cmd and PowerShell for every character that a link can have.
    return f'{start} "{link}"' if link and len(start + link) <= _COMMAND_CHARACTERS else f"{start} {RUN_FILE}"


def _option(name: str, value: str) -> str:
    """A user's algorithm may have any text in its name and settings, which a shell must not be given."""
    return f" --{name} {value}" if re.fullmatch(r"\w[\w.:=+-]*", value) else ""


def _as_named(solver: str) -> str:
    """A user's algorithm is named by its file."""
    stem, colon, function = solver.partition(":")
    return f"{stem.removesuffix('.py')}.py{colon}{function}" if isinstance(solver, OwnName) else solver


def _spelt_out(result: Result) -> str | None:
    run, kind = result.run, type(result.run.problem)
    if result.edits or is_outdated(run) or len(run.problem) > _LITERAL_CHARACTERS:
        return None
    literal = _literal(run.problem)
    if len(literal) > _LITERAL_CHARACTERS:
        return None
    keywords = {"seed": run.seed, "steps": result.steps, **_chosen(run)}
    arguments = ", ".join(f"{name}={value!r}" for name, value in keywords.items())
    name = run.problem.kind.replace("-", "_")
    return (
        f"from solvers import {kind.__name__}, solve\n\n"
        f"{name} = {literal}\n"
        f"result = solve({name}, {_as_named(run.solver)!r}, {arguments})"
    )


def _replayed(result: Result) -> str:
    source = stored.to_link(result) or RUN_FILE
    return f"from solvers import open_run, replay\n\nresult = replay(open_run({source!r}))"


def _literal(problem: Problem) -> str:
    defaults = {name: field.default for name, field in type(problem).model_fields.items()}
    fields = {name: value for name, value in problem.model_dump().items() if value != defaults[name]}
    lines = "".join(f"    {name}={_wrapped(value)},\n" for name, value in fields.items())
    return f"{type(problem).__name__}(\n{lines})" if lines else f"{type(problem).__name__}()"


def _wrapped(value: object) -> str:
    """`repr` keeps every digit, and keeps a name from being read as code."""
    if not isinstance(value, list | tuple) or len(repr(value)) <= _LINE - 20:
        return repr(value)
    lines = [""]
    for item in map(repr, value):
        if lines[-1] and len(lines[-1] + item) > _LINE - 10:
            lines.append("")
        lines[-1] += f" {item},"
    return "[\n" + "".join(f"       {line}\n" for line in lines) + "    ]"


def _chosen(run: Run) -> Settings:
    """The parameters that differ from their defaults. They are checked, so none can smuggle in code."""
    defaults = resolve_parameters(run.problem, run.solver, {})
    parameters = resolve_parameters(run.problem, run.solver, renewed(run).parameters)
    return {name: value for name, value in parameters if value != getattr(defaults, name)}


def _typed(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)
