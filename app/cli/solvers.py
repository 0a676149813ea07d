"""`tourscape solvers`"""

from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.terminal import show, show_table, words
from solvers import vocabulary
from solvers.registry import BUILT_IN, named_solver, solver_class
from solvers.text import Text

if TYPE_CHECKING:
    from solvers.parameters import Parameters, Value

HELP = Text("List the solvers, or one solver's parameters.", "列出所有算法，或某个算法的参数。")
NAME_HELP = Text("The solver to describe.", "要说明的算法。")
SOLVER_HEADINGS = (vocabulary.SOLVER, Text("Most cities", "城市上限"), vocabulary.METHOD)
PARAMETER_HEADINGS = (
    Text("Parameter", "参数"),
    Text("Default", "默认值"),
    Text("Values", "取值"),
    Text("Meaning", "含义"),
)
SEE_PARAMETERS = Text(
    "`tourscape solvers NAME` lists a solver's parameters.", "`tourscape solvers NAME` 可列出某个算法的参数。"
)
DEFAULTS_ADAPT = Text(
    "These are the defaults for {count} cities; some follow the size. Change one with --set KEY=VALUE.",
    "以上是 {count} 个城市时的默认值，有些会随规模变化。可用 --set KEY=VALUE 修改。",
)
_EXAMPLE_CITIES = 10


def list_solvers(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help=words(NAME_HELP))] = None,
) -> None:
    if name is not None:
        _describe(named_solver(name))
        return
    kinds = {name: solver_class(name) for name in BUILT_IN}
    show_table(
        [SOLVER_HEADINGS, *((name, f"{kind.max_cities:,}", kind.title) for name, kind in kinds.items())]
    )
    show()
    show(SEE_PARAMETERS)


def _describe(name: str) -> None:
    from solvers.problems.presets import uniform
    from solvers.runs.run import resolve_parameters

    defaults = resolve_parameters(uniform(_EXAMPLE_CITIES), name, {})
    rows = [
        (key, _typed(getattr(defaults, key)), _values(defaults, key), control.help)
        for key, control in defaults.controls().items()
    ]
    show(solver_class(name).title)
    show()
    show_table([PARAMETER_HEADINGS, *rows])
    show()
    show(DEFAULTS_ADAPT(count=_EXAMPLE_CITIES))


def _values(parameters: "Parameters", key: str) -> str:
    if isinstance(getattr(parameters, key), str) and not parameters.controls()[key].choices:
        return "…"
    if ends := parameters.ranges().get(key):
        return " … ".join(map(_typed, ends))
    return "|".join(map(_typed, parameters.controls()[key].choices or (True, False)))


def _typed(value: "Value") -> str:
    """As one would type it after --set."""
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:g}" if isinstance(value, float) else str(value)
