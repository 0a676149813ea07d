"""What an earlier rule of a solver stored opens whole, says so, and never passes for today's."""

import json
import warnings

import pytest

from app.lessons.embed_link import commands
from app.lessons.parser import parse_lesson
from app.live.protocol.commands import parse
from app.live.stages.explore.recording import SET_ASIDE
from app.live.stages.opening import open_stage
from solvers import InputError, load, open_run, replay, solve, stored
from solvers.exports import as_python
from solvers.registry import solver_class
from solvers.runs.revisions import RuleChanged, rule_change
from solvers.runs.run import Edit
from tests.live.stages.driver import SERVICES, posted, say
from tests.stored.fixtures import link, saved

SOLVER = "hopfield-learning"
PLAIN, EDITED = "hopfield-learning-2", "hopfield-learning-2-edited"
OLD = stored.from_file(saved(EDITED))
SAID = r"rule of “hopfield-learning” has changed.*length 2\.921.*memory = 0\.5, 0\.1, 0\.8"


def is_todays(run):
    return run.revision == solver_class(SOLVER).revision and "memory" not in run.model_dump_json()


def opened(**fields):
    stage = open_stage(None, parse(json.dumps({"type": "open", **fields})), SERVICES)
    while stage.player.work():
        pass
    return stage


def shared(stage, **fields):
    return stored.from_file(say(stage, "export", what="run", **fields).body["text"].encode())


def worded(message, words):
    if isinstance(message, str):
        return message
    arguments = {key: worded(each, words) for key, each in message["args"].items()}
    return words[message["key"]]["en"].format_map(arguments)


def outdated(stage):
    page = posted(stage)
    return worded(page["outdated"], page["words"])


def check_shows_the_saved_run(stage):
    page = posted(stage)
    assert (page["recorded"]["tour"], page["recorded"]["length"]) == (OLD.tour, OLD.length)
    assert outdated(stage) == str(rule_change(OLD.run, OLD.length))


@pytest.mark.parametrize("name", ["hopfield-learning", PLAIN, EDITED])
def test_python_gives_the_record_and_replays_by_todays_rule(name):
    with pytest.warns(RuleChanged, match="memory = 0"):
        record = open_run(link(name))
    assert record.tour == json.loads(saved(name))["tour"]
    with pytest.warns(RuleChanged):
        again = replay(record)
    assert is_todays(again.run)
    assert again.run.parameters["warming"] == record.run.parameters["warming"]
    with warnings.catch_warnings(action="error"):
        assert replay(again).tour == again.tour
        assert load(link(name)) == record.cities


def test_a_dragged_slider_is_named_briefly():
    run = OLD.run.changed(edits=[Edit(step=step, parameters={"memory": step / 100}) for step in range(91)])
    assert str(rule_change(run)).endswith("memory = 0.5, …, 0.9.")


def test_a_new_run_refuses_a_retired_parameter():
    with pytest.raises(InputError, match="“memory” is gone"):
        solve(OLD.cities, SOLVER, memory=0.3)


def test_the_python_for_a_record_runs_and_warns():
    with pytest.warns(RuleChanged, match=SAID):
        exec(as_python(OLD), {})
    with pytest.warns(RuleChanged):
        exec(as_python(stored.from_file(saved(PLAIN))), {})


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("pause", {}), ("reset", {}), ("seed", {}), ("step", {}), ("set", {"parameters": {"rate": 0.5}})],
)
def test_the_record_outlasts_a_change_and_a_restart(kind, fields):
    stage = opened(stored=link(EDITED))
    say(stage, kind, **fields)
    page = posted(stage)
    run = page["run"] | {"problem": json.loads(page["problem"])}
    for each in (stage, opened(run=run, step=page["frame"]["step"], stored=page["stored"])):
        check_shows_the_saved_run(each)
        assert posted(each)["offer"] == {"untouched": kind == "pause"}
        assert shared(each, recorded=True) == OLD
        assert is_todays(shared(each).run)
        assert shared(each) == shared(stage)


def test_other_cities_set_the_record_aside_until_undo():
    stage = opened(stored=link(EDITED))
    assert say(stage, "delete-city", city=0) == SET_ASIDE()
    assert posted(stage)["recorded"] is posted(stage)["outdated"] is None
    assert say(stage, "delete-city", city=0) is None
    assert shared(stage, recorded=True) == OLD
    say(stage, "undo")
    say(stage, "undo")
    check_shows_the_saved_run(stage)


def test_a_tab_from_before_the_upgrade_comes_back():
    stage = opened(run=OLD.run.model_dump(mode="json"), step=10)
    assert "memory = 0.5, 0.1, 0.8" in outdated(stage)
    assert posted(stage)["controls"]["parameters"]["distance"] == 0.9
    race = opened(race={"contenders": [{"solver": SOLVER, "settings": {"memory": 0, "rate": 0.5}}]})
    assert "memory = 0" in outdated(race)
    assert posted(race)["lineup"][0]["settings"] == {"rate": 0.5}


def lesson_step(block):
    words = "@en\n# Title\nWhy?\n- [x] Yes\n- [ ] No\n---\nBecause."
    text = f"```toml\nformat = 1\n```\n@en\n# Old\n```toml\n{block}\n```\n{words}"
    return parse_lesson(text.encode()).steps[0]


def test_a_lesson_with_an_old_link_shows_its_tour():
    step = lesson_step(f'link = "{link(EDITED).strip()}"\nclaims = ["start.steps > 0"]')
    assert step.config.outdated == [rule_change(OLD.run, OLD.length)]
    assert not list(step.faults())
    check_shows_the_saved_run(opened(**commands(step, started=False)[0]))


@pytest.mark.parametrize(
    "block",
    [
        f'solver = "{SOLVER}"\nparameters = {{ memory = 0 }}',
        f'solver = "{SOLVER}"\nshow = ["parameter:memory"]',
        f'solver = "{SOLVER}"\nalso.forgetful = {{ parameters = {{ memory = 0 }} }}',
        f'race = [{{ solver = "{SOLVER}", parameters = {{ memory = 0 }} }}]',
    ],
)
def test_a_lesson_with_a_retired_parameter_opens_and_says_so(block):
    step = lesson_step(f'cities = "classic"\n{block}')
    [remark] = step.config.outdated
    assert "has changed" in str(remark)
    assert "memory = " in str(remark)
    assert posted(opened(**commands(step, started=False)[0]))["frame"]["step"] == 0
