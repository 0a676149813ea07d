"""The address at which a live page shows a step."""

import json
from urllib.parse import quote, urlencode

from app.lessons.lesson import Step
from app.lessons.step_config import COUNTERS, StepConfig
from solvers.runs.revisions import acting, is_outdated
from solvers.stored import to_link
from solvers.text import Language


def address(step: Step, language: Language, started: bool = False) -> str:
    """Relative to the server's root. An experiment is only `started` once the student has predicted."""
    query = view_options(step.config) | {"lang": language}
    listed = json.dumps(commands(step, started), separators=(",", ":"))
    return f"{_page(step.config)}?{urlencode(query, safe=',:')}#open={quote(listed, safe='')}"


def view_options(config: StepConfig) -> dict[str, str]:
    """The part of the address that chooses the controls and the tabs."""
    query = {"embed": "lesson", "show": ",".join(config.show), "chart": str(config.chart - 1)}
    if config.curve > 1:  # the curve that the step speaks of may be an extra one
        query["curves"] = "all"
    return query | {"panel": str(config.panel - 1)}


def commands(step: Step, started: bool) -> list[dict[str, object]]:
    config = step.config
    opening: dict[str, object] = {"type": "open", "speed": config.speed}
    if not config.contenders:
        run, unit = config.run.model_dump(mode="json"), COUNTERS.get(config.unit or "")
        if config.shared and is_outdated(config.shared.run):  # playing will not give its tour
            opening["stored"] = to_link(config.shared) or ""
        if given := sum(edit.step == 0 for edit in config.run.edits):
            opening["given"] = given
        return [opening | {"run": run, "step": step.facts.first_step, "unit": unit}]
    opening[_page(config)] = {
        "problem": config.run.problem.model_dump(mode="json"),
        "contenders": [
            {"solver": each.solver, "settings": acting(each.solver, each.parameters)}
            for each in config.contenders
        ],
        "seed": config.run.seed,
    }
    start: dict[str, object] = {"type": "start", "runs": config.runs, "learning_steps": config.learning_steps}
    return [opening, start] if started and config.experiment else [opening]


def _page(config: StepConfig) -> str:
    if config.contenders:
        return "race" if config.race else "experiment"
    return "" if config.run.problem.kind == "cities" else "network"
