"""What a step asks of its live page that the page does not have. The page itself passes over these."""

from collections.abc import Iterator

from app.embedding import PARAMETER
from app.lessons.step_config import COUNTERS, StepConfig
from solvers.landscapes.whole import is_small
from solvers.registry import solver_class
from solvers.runs.playhead import Playhead
from solvers.runs.reading import HasEnergy
from solvers.text import Message, Text
from solvers.view import Matrix, Plot, States, Table

TOO_HIGH = Text(
    "“{name} = {number}” is too high: this step's page has {count}.",
    "“{name} = {number}”太大：这一步的页面只有 {count} 个。",
)
NO_SUCH_UNIT = Text(
    "This step cannot go by “{name}”. Choose from: {names}.", "这一步不能以“{name}”为单位。可选：{names}。"
)
NOT_ON_PAGE = Text("This step's page has no “{name}”.", "这一步的页面没有“{name}”。")

_OF_COMPARISONS = {"lineup", "plan", "ready-made"}
_OF_ONE_RUN = {"algorithm", "draw", "polish", "landscape", "explanation"}
_OF_MAPS = {"draw", "polish", "optimum"}


def page_faults(config: StepConfig) -> Iterator[tuple[str, Message]]:
    """Each with the word of the step's block that is at fault."""
    for key, count in _tab_counts(config).items():
        if (number := getattr(config, key)) > count:
            yield key, TOO_HIGH(name=key, number=number, count=count)
    units = _units(config)
    if config.unit and config.unit not in units:
        yield (
            "unit",
            NO_SUCH_UNIT(name=config.unit, names=", ".join(units)) if units else NOT_ON_PAGE(name="unit"),
        )
    if "show" in config.model_fields_set:
        absent = _absent_controls(config)
        yield from ((name, NOT_ON_PAGE(name=name)) for name in config.show if name in absent)


def _tab_counts(config: StepConfig) -> dict[str, int]:
    if config.contenders:
        figures = 2 if config.learning_steps is None else 4  # shares and lengths, after the learning curves
        return {"chart": 1, "panel": figures if config.experiment else 1}
    playhead = Playhead(config.run)
    charts, layers = playhead.solver.charts, playhead.solver.observe(playhead.state, None).layers
    panels = sum(isinstance(layer, Matrix | Table | Plot | States) for layer in layers)
    # The valleys may be named as the tab after the last.
    counts = {"chart": len(charts), "panel": max(1, panels + isinstance(playhead.solver, HasEnergy))}
    return counts | ({"curve": len(charts[config.chart - 1].series)} if config.chart <= len(charts) else {})


def _units(config: StepConfig) -> list[str]:
    counters = [] if config.contenders else [unit.counter for unit in solver_class(config.run.solver).units]
    return [name for name, counter in COUNTERS.items() if counter in counters]


def _absent_controls(config: StepConfig) -> set[str]:
    if config.contenders:
        sliders = {name for name in config.show if name.startswith(PARAMETER)}
        return _OF_ONE_RUN | sliders | ({"plan", "ready-made"} if config.race else set())
    solver = Playhead(config.run).solver
    has_landscape = isinstance(solver, HasEnergy) or is_small(solver.problem)
    of_maps = set() if config.run.problem.kind == "cities" else _OF_MAPS
    return _OF_COMPARISONS | of_maps | (set() if has_landscape else {"landscape"})
