"""A run's result, for a person or for a program."""

from app.cli.terminal import show_json, show_table
from solvers.problems.cities import Cities
from solvers.result import Outcome, Result
from solvers.text import Message, Text

CITIES, SOLVER, STATUS = Text("Cities", "城市"), Text("Solver", "算法"), Text("Status", "状态")
STEPS, LENGTH, TOUR = Text("Steps", "步数"), Text("Length", "长度"), Text("Tour", "路线")
WITH_SEED = Text("{solver}, seed {seed}", "{solver}，种子 {seed}")
IN_SECONDS = Text("{steps} in {seconds} s", "{steps}，用时 {seconds} 秒")
NO_TOUR = Text("no valid tour was found", "没有找到有效路线")
ABRIDGED = Text("{start} → … (--json gives the whole tour)", "{start} → …（用 --json 可得到完整路线）")
OUTCOMES: dict[Outcome, Text] = {
    "finished": Text("finished", "已完成"),
    "invalid": Text(
        "ended in a state that is not a tour: try another --seed or other parameters",
        "结束时的状态不是一条路线：请换一个 --seed 或调整参数",
    ),
    "diverged": Text("diverged: try milder parameters", "已发散：请换用更温和的参数"),
    "cycling": Text("stopped, as its states repeat in a cycle", "状态循环出现，已停止"),
    "time-limit": Text("stopped when its time was up", "时间已到，已停止"),
    "step-limit": Text("stopped at the step limit", "已达到步数上限"),
}
_MOST_LISTED, _LISTED_OF_MORE = 200, 20


def report(result: Result, as_json: bool) -> None:
    if as_json:
        show_json(result.summary())
        return
    run = result.run
    rows: list[tuple[Text | Message | str, ...]] = [
        (CITIES, f"{len(run.problem):,} ({run.problem.metric})"),
        (SOLVER, WITH_SEED(solver=run.solver, seed=run.seed)),
        (STATUS, OUTCOMES[result.status]),
        (STEPS, IN_SECONDS(steps=result.steps, seconds=f"{result.seconds:.3f}")),
    ]
    if result.tour is None or result.length is None:
        rows.append((TOUR, NO_TOUR))
    else:
        unit = " km" if run.problem.geographic else ""
        rows += [(LENGTH, f"{result.length:.10g}{unit}"), (TOUR, _route(run.problem, result.tour))]
    show_table(rows)


def _route(cities: Cities, tour: list[int]) -> Message | str:
    """From the file's first city and back to it."""
    start = tour.index(0)
    labels = cities.names or range(1, len(cities) + 1)  # as TSPLIB counts them
    names = [str(labels[city]) for city in tour[start:] + tour[: start + 1]]
    if len(tour) <= _MOST_LISTED:
        return " → ".join(names)
    return ABRIDGED(start=" → ".join(names[:_LISTED_OF_MORE]))
