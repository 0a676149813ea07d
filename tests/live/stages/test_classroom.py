from concurrent.futures import Executor, Future
from dataclasses import replace

import pytest

from app.live.stages.examples import example
from app.live.stages.explore.challenge import RIVALS
from app.live.stages.explore.stage import ExploreStage
from solvers import InputError
from tests.live.stages.driver import SERVICES, posted, say

CITIES = example().problem
SHORT, LONG = sorted([list(range(12)), [*range(0, 12, 2), *range(1, 12, 2)]], key=CITIES.length)
ANN = {"Ann": CITIES.length(SHORT)}


class Queueing(Executor):
    def __init__(self):
        self.queue = []

    def submit(self, *_):
        self.queue.append(Future())
        return self.queue[-1]

    @property
    def waiting(self):
        return sum(not task.done() for task in self.queue)


def challenged(workers):
    stage = ExploreStage(example(), replace(SERVICES, engine=(workers, 1)))
    say(stage, "challenge", open=True)
    return stage


def enter(stage, nickname="Ann", entrant="secret", tour=SHORT, **fields):
    say(stage, "submit", entrant=entrant, nickname=nickname, tour=tour, **fields)


def people(stage):
    return {row["name"]: row["length"] for _, row in posted(stage)["challenge"] if not row["algorithm"]}


def restored(stage, workers):
    fresh = ExploreStage(stage.timeline.run, replace(SERVICES, engine=(workers, 1)))
    say(fresh, "rounds", rounds=posted(stage)["rounds"])
    return fresh


@pytest.fixture
def stage():
    stage = challenged(Queueing())
    enter(stage)
    return stage


def test_other_cities_pause_a_round_until_undo_and_a_second_round_there_spares_it(stage):
    say(stage, "delete-city", city=0)
    assert posted(stage)["round"] == {"number": 1, "state": "open", "aside": True}
    with pytest.raises(InputError, match="no challenge"):
        enter(stage, tour=list(range(11)))
    say(stage, "challenge", open=True)
    assert people(stage) == {}
    say(stage, "undo")
    assert (posted(stage)["round"]["aside"], people(stage)) == (False, ANN)


def test_a_restored_board_has_each_best_tour_under_its_owner(stage):
    for _ in range(5):
        enter(stage, nickname=" Ann\u200b ", tour=LONG)
    with pytest.raises(InputError, match="already"):
        enter(stage, entrant="another")
    assert "secret" not in repr(posted(stage))
    stage = restored(stage, Queueing())
    assert people(stage) == ANN
    enter(stage, nickname="Anna", tour=LONG)
    assert people(stage) == {"Anna": ANN["Ann"]}


def test_a_restored_tour_is_measured_again_and_a_broken_one_is_refused(stage):
    [saved], fresh = (
        posted(stage)["rounds"],
        ExploreStage(example(), replace(SERVICES, engine=(Queueing(), 1))),
    )
    saved["entries"][0]["tour"] = [0] * 12
    with pytest.raises(InputError, match="once"):
        say(fresh, "rounds", rounds=[saved])
    saved["entries"][0]["tour"] = LONG
    say(fresh, "rounds", rounds=[saved])
    assert people(fresh) == {"Ann": CITIES.length(LONG)}


def test_the_algorithms_keep_their_tours_across_a_restart():
    stage = challenged(before := Queueing())
    before.queue[0].set_result(tuple(LONG))
    assert posted(restored(stage, after := Queueing()))["challenge"] == posted(stage)["challenge"] != []
    assert after.waiting == len(RIVALS) - 1


def test_a_paused_round_is_restored_with_its_own_cities(stage):
    say(stage, "delete-city", city=0)
    stage = restored(stage, Queueing())
    say(stage, "problem", problem=posted(stage)["rounds"][0]["cities"])
    enter(stage, "Bo", "another")
    assert people(stage).keys() == {"Ann", "Bo"}


def test_an_ended_round_keeps_its_standings_and_the_next_starts_empty(stage):
    say(stage, "challenge", open=False)
    assert people(stage) == ANN
    with pytest.raises(InputError, match="no challenge"):
        enter(stage)
    say(stage, "challenge", open=True)
    assert people(stage) == {}
    say(stage, "close-board")
    assert posted(stage)["challenge"] is None
    assert "Ann" in say(stage, "board", round=1).body["text"]


def test_a_removed_nickname_stays_out(stage):
    say(stage, "remove-entry", nickname="Ann")
    assert people(stage) == {}
    stage = restored(stage, Queueing())
    say(stage, "challenge", open=False)
    say(stage, "challenge", open=True)
    with pytest.raises(InputError, match="removed"):
        enter(stage, "ANN")
    enter(stage, "Bo")
    assert people(stage).keys() == {"Bo"}


def test_nobody_takes_a_copy_until_the_round_has_ended(stage):
    with pytest.raises(InputError, match="has ended"):
        say(stage, "branch")
    say(stage, "challenge", open=False)
    assert say(stage, "branch").topic == "handover"


def test_a_challenge_that_is_gone_leaves_no_work_waiting():
    stage = challenged(workers := Queueing())
    say(stage, "delete-city", city=0)
    say(stage, "challenge", open=True)
    assert workers.waiting == 2 * len(RIVALS)
    stage.close()
    assert workers.waiting == 0


def test_phones_are_sent_no_tour_while_a_round_is_open(stage):
    say(stage, "next-minimum")
    assert posted(stage)["best"]["tour"] is not None
    sent = posted(stage, to_followers=True)
    assert (sent["best"]["tour"], sent["frame"]["layers"]) == (None, [])
    say(stage, "challenge", open=False)
    assert posted(stage, to_followers=True)["frame"]["layers"]
