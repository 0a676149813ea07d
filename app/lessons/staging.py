"""The address at which a live page shows a step."""

import json
from urllib.parse import quote, urlencode

from app.lessons.lesson import Step
from app.lessons.scene import COUNTERS, Scene
from solvers.runs.revisions import acting, is_outdated
from solvers.stored import to_link
from solvers.text import Language


def address(step: Step, language: Language, started: bool = False) -> str:
    """Relative to the server's root. An experiment is only `started` once the student has predicted."""
    scene = step.scene
    query = {"embed": "lesson", "show": ",".join(scene.show), "chart": scene.chart - 1}
    query |= {"panel": scene.panel - 1, "lang": language}
    listed = json.dumps(commands(step, started), separators=(",", ":"))
    return f"{_page(scene)}?{urlencode(query, safe=',:')}#open={quote(listed, safe='')}"


def commands(step: Step, started: bool) -> list[dict[str, object]]:
    scene = step.scene
    opening: dict[str, object] = {"type": "open", "speed": scene.speed}
    if not scene.entrants:
        run, unit = scene.run.model_dump(mode="json"), COUNTERS.get(scene.unit or "")
        if scene.shared and is_outdated(scene.shared.run):  # playing will not give its tour
            opening["stored"] = to_link(scene.shared) or ""
        return [opening | {"run": run, "step": step.facts.first_step, "unit": unit}]
    opening[_page(scene)] = {
        "problem": scene.run.problem.model_dump(mode="json"),
        "contenders": [
            {"solver": each.solver, "settings": acting(each.solver, each.parameters)}
            for each in scene.entrants
        ],
        "seed": scene.run.seed,
    }
    start: dict[str, object] = {"type": "start", "runs": scene.runs, "learning_steps": scene.learning_steps}
    return [opening, start] if started and scene.experiment else [opening]


def _page(scene: Scene) -> str:
    if scene.entrants:
        return "race" if scene.race else "experiment"
    return "" if scene.run.problem.kind == "cities" else "network"
