"""A run's curves as a table in long form: one row a sample."""

from solvers.exports.table import csv_text
from solvers.registry import solver_class
from solvers.solver import AnySolver
from solvers.text import Language
from solvers.trace import Trace


def trace_csv(solver_name: str, trace: Trace, language: Language = "en") -> str:
    solver = solver_class(solver_name)
    rows: list[tuple[object, ...]] = []
    for index, series in enumerate(solver.series):
        label, phases = series.label().render(language), _phases(solver, index, language)
        rows += [(label, int(step), value, phases.get(role)) for step, value, role in trace.curve(index)]
    return csv_text(["series", "step", "value", "phase"], rows)


def _phases(solver: type[AnySolver], series: int, language: Language) -> dict[int, str]:
    """What each colour of a series means, in the words of its chart's legend."""
    legends = [chart.legend for chart in solver.charts if series in chart.series]
    if solver.series[series].role is not None:
        return {}
    return {role: text().render(language) for legend in legends for role, text in legend.items()}
