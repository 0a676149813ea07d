"""What a replay holds."""

import json
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from app.lessons.folder import BUILT_IN, Folder
from app.live.stages.examples import example
from app.replay import tape
from app.replay.lesson_step import replay_of
from solvers import solve
from solvers.clock import MINIMUM, STEP
from solvers.discrete.examples import EXAMPLES
from solvers.problems import presets
from solvers.registry import SOLVERS, solver_class
from solvers.runs.playhead import Playhead
from solvers.runs.solving import Budget, execute
from solvers.stored import from_file, to_file
from tests.replay.reading import frames_of

TOUR_SOLVERS = [name for name in SOLVERS if "cities" in solver_class(name).problem_kinds]


def new_bests(result):
    playhead, steps = Playhead(result.run), set()
    while playhead.step < result.steps:
        before = playhead.best_length
        playhead.advance({STEP: playhead.step + 1})
        if playhead.best_length != before:
            steps.add(playhead.step)
    return steps


@pytest.mark.parametrize("solver", TOUR_SOLVERS)
def test_a_replay_leads_from_the_start_to_the_result(solver):
    result = solve(presets.classic(), solver, steps=25)
    frames = frames_of(result.html())
    assert [frames[0]["frame"]["step"], frames[-1]["frame"]["step"]] == [0, result.steps]
    assert frames[-1]["best"]["length"] in (result.length, None)  # a first tour is not yet a result
    assert {each["count"] for each in frames} == set(range(frames[-1]["count"] + 1))


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_network_has_a_replay_too(name):
    result = execute(example(name), Budget(steps=5))
    html = result.html()
    assert 'id="diagram"' in html
    assert frames_of(html)[-1]["step"] == result.steps


def test_a_long_run_keeps_its_first_minima_and_each_new_best():
    result = solve(presets.uniform(14), "hopfield-learning", steps=20_000)
    html = result.html()
    steps, playhead = {each["step"] for each in frames_of(html)}, Playhead(result.run)
    assert len(html.encode()) < 2_000_000
    assert len(steps) < 1000
    assert len(bests := new_bests(result)) > 1
    assert bests <= steps
    for minimum in range(1, 20):
        playhead.advance({MINIMUM: minimum})
        assert playhead.step in steps


def test_a_replay_that_is_too_large_loses_the_steps_between_first(monkeypatch):
    result = solve(presets.uniform(8), "hopfield-learning", steps=3000)
    whole = result.html()
    monkeypatch.setattr(tape, "_BYTES", int(0.6 * 0.75 * len(whole.split('id="tape">')[1].split("<")[0])))
    steps = [each["step"] for each in frames_of(result.html())]
    assert len(steps) < 0.7 * len(frames_of(whole))
    assert {0, result.steps, *new_bests(result)} <= set(steps)


def test_a_saved_tour_that_playing_does_not_give_is_shown_beside_it():
    result = solve(presets.classic(), "local-search")
    other = result.model_copy(update={"tour": list(range(10)), "length": result.cities.length(range(10))})
    assert frames_of(other.html())[-1]["recorded"]["length"] == other.length
    assert frames_of(result.html())[-1]["recorded"] is None


def test_a_timed_run_plays_through_its_solvers_own_stops():
    own_end = solve(presets.classic(), "som").steps
    frames = frames_of(solve(presets.classic(), "som", steps=2 * own_end).html())
    assert frames[-1]["step"] == 2 * own_end
    assert not any("rest" in each for each in frames)


def test_a_users_algorithm_has_a_replay_and_without_its_code_its_tour():
    def in_order(cities):
        for size in range(2, len(cities)):
            yield {"path": list(range(size)), "size": size}
        yield {"tour": list(range(len(cities)))}

    result = solve(presets.classic(), in_order)
    frames = frames_of(result.html())
    assert [each["step"] for each in frames] == list(range(result.steps + 1))
    assert frames[-1]["best"]["length"] == result.length
    opened = frames_of(from_file(to_file(result).encode()).html())[0]
    assert opened["recorded"]["length"] == result.length
    assert opened["offer"]["untouched"]


def test_a_step_with_the_whole_landscape_has_a_take_for_each_move():
    html = replay_of(Folder(BUILT_IN).entry("2-local-search").steps[4], started=False)
    assert [frames_of(html, take)[0]["tours"]["moves"] for take in range(2)] == ["swap", "2-opt"]


@pytest.mark.parametrize("body", [b"", {"opening": {"type": "open"}, "last": 0}])
def test_the_server_records_only_a_run_or_a_race(server, body):
    with pytest.raises(HTTPError) as refusal:
        urlopen(f"{server.url}/api/replay", body and json.dumps(body).encode())
    assert "error" in json.load(refusal.value)
