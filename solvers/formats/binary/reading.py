"""Choosing the reader for a kind of problem."""

from typing import Any, NamedTuple, TypeAlias

from solvers.formats import foreign
from solvers.formats.binary.graphs import read_colouring, read_max_cut
from solvers.formats.binary.qubo import read_qubo
from solvers.formats.binary.sudoku import read_sudoku
from solvers.formats.options import ReadOptions
from solvers.formats.source import Source
from solvers.problems.binary.general import BinaryProblem
from solvers.problems.binary.graphs import Colouring, MaxCut
from solvers.problems.binary.sudoku import Sudoku
from solvers.problems.kinds import Problem
from solvers.text import InputError, Message, Text, quoted
from solvers.validation import NOT_A_CHOICE

FileProblem: TypeAlias = Sudoku | Colouring | MaxCut | BinaryProblem
KINDS: dict[str, Any] = {"sudoku": Sudoku, "colouring": Colouring, "max-cut": MaxCut, "qubo": BinaryProblem}

ONLY_COLOURING = Text("“colours” goes only with the problem colouring.", "“colours”只能用于 colouring 问题。")
ONLY_CITIES = Text("“{name}” applies only to cities.", "“{name}”只适用于城市。")
OTHER_KIND = Text(
    "This holds the problem “{found}”, not “{kind}”.", "其中的问题是“{found}”，而不是“{kind}”。"
)
FOREIGN = Text(
    "This is {kind}, which cannot be read. Give the problem as plain text.",
    "这是{kind}，无法读取。请以纯文本提供问题。",
)

_AUTOMATIC = ReadOptions()
_FOR_CITIES = ("kind", "columns", "name_column", "asymmetric", "keep_rows")


class ParsedProblem(NamedTuple):
    problem: FileProblem
    notes: tuple[Message, ...]  # on what was guessed or left out


def check_choices(kind: str | None, colours: int | None, options: ReadOptions) -> None:
    """Without a kind, the file holds cities or a saved run."""
    if kind is not None and kind not in KINDS:
        raise InputError(NOT_A_CHOICE(name="problem", expected=" | ".join(KINDS), value=quoted(kind)))
    if colours is not None and kind != "colouring":
        raise InputError(ONLY_COLOURING())
    for name in _FOR_CITIES:
        if kind and getattr(options, name) != getattr(_AUTOMATIC, name):
            raise InputError(ONLY_CITIES(name=name))


def as_kind(problem: Problem, kind: str, colours: int | None) -> Problem:
    """A problem that is already made, as in a saved run, must be of the kind that was asked for."""
    if type(problem) is not KINDS[kind]:
        raise InputError(OTHER_KIND(found=problem.kind, kind=kind))
    if isinstance(problem, Colouring) and colours not in (None, problem.colours):
        return Colouring.checked(
            {name: getattr(problem, name) for name in Colouring.model_fields} | {"colours": colours}
        )
    return problem


def read_problem(
    data: bytes, kind: str, colours: int | None = None, options: ReadOptions = _AUTOMATIC
) -> ParsedProblem:
    check_choices(kind, colours, options)
    source, notes = Source(data, options.encoding), list[Message]()
    if found := foreign.kind_of(source):
        raise InputError(FOREIGN(kind=found))
    problem: FileProblem
    if kind == "colouring":
        problem = read_colouring(source, options, colours, notes)
    elif kind == "max-cut":
        problem = read_max_cut(source, options, notes)
    elif kind == "sudoku":
        problem = read_sudoku(source, options, notes)
    else:
        problem = read_qubo(source, options, notes)
    return ParsedProblem(problem, tuple(notes))
