"""A run's result, for a person or for a program."""

import math
from typing import TYPE_CHECKING, TypeAlias

from app.cli.binary_report import binary_rows
from app.cli.terminal import show_json, show_table
from solvers import vocabulary
from solvers.problems.binary.base import Formulated
from solvers.problems.cities import Cities
from solvers.problems.networks import Network
from solvers.runs.result import Outcome, Result
from solvers.text import Message, Text

if TYPE_CHECKING:
    from solvers.bounds import Yardstick

Row: TypeAlias = tuple[Text | Message | str, ...]

STATUS = Text("Status", "状态")
STEPS = Text("Steps", "步数")
PROVED = Text("{length}, proved", "{length}，已证明")
BOUNDED = Text("{length}; no tour is shorter than {bound}", "{length}；任何回路都不短于 {bound}")
WITH_SEED = Text("{solver}, seed {seed}", "{solver}，种子 {seed}")
IN_SECONDS = Text("{steps} in {seconds} s", "{steps}，用时 {seconds} 秒")
NO_TOUR = Text("no valid tour was found", "没有找到有效回路")
BREAKS_RULES = Text("ended with rules still broken", "结束时仍有规则被违反")
ABRIDGED = Text("{start} → … (--json gives the whole tour)", "{start} → …（用 --json 可得到完整回路）")
OUTCOMES: dict[Outcome, Text] = {
    "finished": Text("finished", "已完成"),
    "invalid": Text(
        "ended in a state that is not a tour: try another --seed or other parameters",
        "结束时的状态不是一条回路：请换一个 --seed 或调整参数",
    ),
    "diverged": Text("diverged: try milder parameters", "已发散：请换用更温和的参数"),
    "cycling": Text("stopped, as its states repeat in a cycle", "状态循环出现，已停止"),
    "time-limit": Text("stopped when its time was up", "时间已到，已停止"),
    "step-limit": Text("stopped at the step limit", "已达到步数上限"),
}
_MOST_LISTED, _LISTED_OF_MORE = 200, 20


def report(result: Result, as_json: bool, yardstick: "Yardstick | None" = None) -> None:
    if as_json:
        show_json(result.summary() | (_yardstick_facts(result, yardstick) if yardstick else {}))
        return
    run = result.run
    rows: list[Row] = [
        (vocabulary.SOLVER, WITH_SEED(solver=run.solver, seed=run.seed)),
        (STATUS, OUTCOMES[result.status]),
        (STEPS, IN_SECONDS(steps=result.steps, seconds=f"{result.seconds:.3f}")),
    ]
    if isinstance(run.problem, Formulated) and not isinstance(run.problem, Network):
        if result.status == "invalid":
            rows[1] = (STATUS, BREAKS_RULES)
        show_table([*rows, *binary_rows(result, run.problem)])
        return
    if not isinstance(cities := run.problem, Cities):
        show_table([*rows, (vocabulary.NEURONS, " ".join(map(str, result.final_state or ())))])
        return
    if result.length is not None:
        rows.append((vocabulary.LENGTH, length_text(cities, result.length)))
    if yardstick:
        rows += _yardstick_rows(result, cities, yardstick)
    route = _route(cities, result.tour) if result.tour else NO_TOUR
    show_table([(vocabulary.CITIES, f"{len(cities):,} ({cities.metric})"), *rows, (vocabulary.TOUR, route)])


def length_text(cities: Cities, length: float) -> str:
    return f"{length:.10g}{' km' if cities.geographic else ''}"


def city_names(cities: Cities) -> list[str]:
    """Cities without names are numbered as TSPLIB counts them."""
    return list(cities.names or map(str, range(1, len(cities) + 1)))


def _yardstick_facts(result: Result, yardstick: "Yardstick") -> dict[str, object]:
    facts = {name: getattr(yardstick, name) for name in ("length", "bound", "proved")}
    return {
        "optimum": {**facts, "tour": list(map(int, yardstick.tour))},
        "excess": _excess(result, yardstick),
    }


def _yardstick_rows(result: Result, cities: Cities, yardstick: "Yardstick") -> list[Row]:
    length, bound = length_text(cities, yardstick.length), length_text(cities, yardstick.bound)
    best = (
        (vocabulary.OPTIMUM, PROVED(length=length))
        if yardstick.proved
        else (vocabulary.BEST_KNOWN, BOUNDED(length=length, bound=bound))
    )
    excess = _excess(result, yardstick)
    return [best] if excess is None else [best, (vocabulary.EXCESS, f"{excess:z.2%}")]


def _excess(result: Result, yardstick: "Yardstick") -> float | None:
    """As a share of the yardstick. It is negative where the run beat the best known tour."""
    if result.length is None:
        return None
    if math.isclose(result.length, yardstick.length, rel_tol=1e-12):
        return 0.0
    return result.length / yardstick.length - 1 if yardstick.length > 0 else None


def _route(cities: Cities, tour: list[int]) -> Message | str:
    """From the file's first city and back to it."""
    start, labels = tour.index(0), city_names(cities)
    names = [labels[city] for city in tour[start:] + tour[: start + 1]]
    if len(tour) <= _MOST_LISTED:
        return " → ".join(names)
    return ABRIDGED(start=" → ".join(names[:_LISTED_OF_MORE]))
