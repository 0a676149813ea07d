"""What a result is of, in the words that the page shows with it and exports."""

from collections.abc import Collection, Sequence

from app.live.stages import describe
from solvers.experiments import Plan
from solvers.experiments.plan import differences
from solvers.experiments.words import MEANS, SHARES, WORK_TO_SOLVE, circumstances
from solvers.registry import solver_class
from solvers.runs.run import Run, new_run
from solvers.runs.scoring import Measure
from solvers.text import Text


def experiment_labels(plan: Plan) -> dict[str, object]:
    firsts = [group.first_run for group in plan.groups[:: len(plan.groups) // len(plan.contenders)]]
    stated = [axis.parameter for axis in plan.sweep] + (["learning_steps"] if plan.minima else [])
    return {"facts": circumstances(plan), "contenders": contender_labels(firsts, stated)}


def score_titles(measure: Measure) -> dict[str, Text | None]:
    return {
        **SHARES,
        "measure": measure.title,
        "mean": MEANS.get(measure.key),
        "work_to_solve": WORK_TO_SOLVE,
    }


def contender_labels(runs: Sequence[Run], stated: Collection[str] = ()) -> list[dict[str, object]]:
    """Each is named by what differs between runs of one solver. `stated` parameters are shown elsewhere."""
    labels: list[dict[str, object]] = []
    for run, differing in zip(runs, differences(runs), strict=True):
        defaults = new_run(run.problem, run.solver).parameters
        values = {name: value for name, value in run.parameters.items() if name not in stated}
        labels.append(
            {
                "title": solver_class(run.solver).title,
                "parameters": describe.setup(run)["parameters"],
                "differing": {name: value for name, value in values.items() if name in differing},
                "settings": {
                    name: value
                    for name, value in values.items()
                    if name not in differing and value != defaults[name]
                },
            }
        )
    return labels
