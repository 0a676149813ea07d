"""The words that an experiment's figure and its printed summary share."""

from collections.abc import Mapping
from typing import Any

from solvers import vocabulary
from solvers.experiments.plan import Plan
from solvers.problems.cities import Cities
from solvers.runs.scoring import LENGTH
from solvers.text import Language, Message, Text

OUTCOMES = {
    "invalid": Text("Invalid", "无效"),
    "valid": Text("Valid", "有效"),
    "optimal": Text("Optimal", "最优"),
}
SHARES = OUTCOMES | {
    "solved": vocabulary.SOLVED,
    "feasible": Text("Rules kept", "满足规则"),
    "best_found": Text("As good as the best run", "与最好的运行持平"),
}
RUNS = Text("Runs", "运行次数")
MEAN_EXCESS = Text("Mean excess", "平均超出")
WORK_TO_SOLVE = Text("Median work to solve", "解出所需工作量中位数")
MEANS = {
    "excess": MEAN_EXCESS,
    "broken_rules": Text("Mean rules broken", "平均违反规则数"),
    "cut": Text("Mean cut", "平均割"),
    "cost": Text("Mean cost", "平均代价"),
}

PROVED = Text("The optimum is {length}, proved.", "最优解为 {length}，已证明。")
EACH_PROVED = Text("Each instance's optimum is proved.", "每个实例的最优解都已证明。")
NOT_PROVED = Text(
    "The optimum is not proved: “optimal” means equal to the best known, {length}.",
    "最优解未经证明：“最优”指等于已知最短长度 {length}。",
)
NOT_ALL_PROVED = Text(
    "Not every optimum is proved: “optimal” means equal to the best known.",
    "并非每个最优解都已证明：“最优”指等于已知最短长度。",
)
BEST_FOUND = Text(
    "The best run reached {value}. That is not proved to be the best possible.",
    "最好的一次运行达到 {value}。尚未证明不存在更好的解。",
)
UNSOLVED = Text(
    "A run that still breaks rules does not show that there is no solution.",
    "某次运行仍违反规则，并不说明问题无解。",
)

PARTIAL = Text(
    "Partial: only {done} of {total} runs were made.", "结果不完整：{total} 次运行只完成了 {done} 次。"
)
GIVEN_CITIES = Text("{count} cities", "{count} 个城市")
FRESH_CITIES = Text("{count} fresh random cities a run", "每次运行 {count} 个新的随机城市")
PROBLEMS = {
    "sudoku": Text("a Sudoku", "一道数独"),
    "colouring": Text("a colouring of {count} vertices", "{count} 个顶点的着色"),
    "max-cut": Text("a cut of {count} vertices", "{count} 个顶点的割"),
    "queens": Text("queens on a board of {count}", "{count} 阶棋盘上的皇后"),
    "binary": Text("a problem of {count} neurons", "{count} 个神经元的问题"),
}
SEEDS = Text("seeds {first} to {last}", "种子 {first} 至 {last}")
TIME_LIMIT = Text("{limit} s a run", "每次运行 {limit} 秒")
STEP_LIMIT = Text("{limit} steps a run", "每次运行 {limit} 步")
LEARNING_LIMIT = Text("{limit} learning steps a run", "每次运行学习 {limit} 次")

THE_OPTIMUM, THE_BEST_KNOWN = Text("the optimum", "最优解"), Text("the best known tour", "已知最短回路")
ALL_FOUND = Text(
    "Measured for {name}: all {runs} starts have found {goal} by learning step {all_found}, "
    "and half by step {half_found}; at most {most_at_once} are on it at the same step.",
    "{name} 的实测：到第 {all_found} 次学习，全部 {runs} 个起点都已找到过{goal}（半数在第 {half_found} 次）；"
    "同一步正处于其上的最多有 {most_at_once} 个。",
)
NOT_ALL_FOUND = Text(
    "Measured for {name}: only {found} of {runs} starts have found {goal} by learning step {last}.",
    "{name} 的实测：到第 {last} 次学习，{runs} 个起点中只有 {found} 个找到过{goal}。",
)


def learning_note(name: str, group: Mapping[str, Any], proved: bool) -> Message | None:
    """After how many learning steps every start has found the optimum, or that this was not reached."""
    if not (after := group.get("optimal_after")):
        return None
    facts = {"name": name, "goal": THE_OPTIMUM if proved else THE_BEST_KNOWN, **after}
    if after["all_found"] is None:
        return NOT_ALL_FOUND(**facts, last=len(group["learning"]["best"]["optimal"]) - 1)
    return ALL_FOUND(**facts)


def circumstances(plan: Plan) -> list[Message | str]:
    """The problem, seeds and limits that all the runs share."""
    problem = plan.problem
    subject = FRESH_CITIES if problem is None else PROBLEMS.get(problem.kind, GIVEN_CITIES)
    limits = {
        TIME_LIMIT: plan.budget.time_limit,
        STEP_LIMIT: plan.budget.steps,
        LEARNING_LIMIT: plan.counted_steps,
    }
    return [
        *([problem.title] if isinstance(problem, Cities) and problem.title else []),
        subject(count=plan.city_count),
        SEEDS(first=str(plan.seed), last=str(plan.seed + plan.runs - 1)),
        *(text(limit=f"{limit:.10g}") for text, limit in limits.items() if limit is not None),
    ]


def partial_note(summary: Mapping[str, Any]) -> Message | None:
    return PARTIAL(done=f"{summary['done']:,}", total=f"{summary['total']:,}") if summary["partial"] else None


def heading(plan: Plan, summary: Mapping[str, Any], language: Language) -> str:
    """What lets a figure stand alone."""
    facts = [each if isinstance(each, str) else each.render(language) for each in circumstances(plan)]
    partial = partial_note(summary)
    return " · ".join(facts) + (f"\n{partial.render(language)}" if partial else "")


def optimum_note(summary: Mapping[str, Any]) -> Message:
    if summary["measure"] != LENGTH.key:
        best = summary["best_found"]
        return UNSOLVED() if best is None else BEST_FOUND(value=f"{best:.10g}")
    if summary["optimum"] is None:
        return (EACH_PROVED if summary["proved"] else NOT_ALL_PROVED)()
    return (PROVED if summary["proved"] else NOT_PROVED)(length=f"{summary['optimum']['length']:.10g}")


def shares_of(group: Mapping[str, Any]) -> dict[str, Text]:
    """Those that its problem has."""
    return {key: title for key, title in SHARES.items() if key in group}


def caption(solver: str, settings: Mapping[str, object]) -> str:
    return f"{solver} {assignments(settings)}".rstrip()


def assignments(settings: Mapping[str, object]) -> str:
    return " ".join(f"{name}={value}" for name, value in settings.items())
