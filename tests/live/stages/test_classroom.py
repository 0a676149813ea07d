from concurrent.futures import Executor, Future
from dataclasses import replace

import pytest

from app.live.stages.examples import example
from app.live.stages.explore.challenge import RIVALS
from app.live.stages.explore.stage import ExploreStage
from solvers import InputError
from tests.live.stages.driver import SERVICES, posted, say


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


def test_other_cities_set_a_challenge_aside_until_undo():
    stage = challenged(Queueing())
    say(stage, "submit", entrant="1", nickname="Ann", tour=list(range(12)))
    say(stage, "delete-city", city=0)
    assert posted(stage)["challenge"] is None
    with pytest.raises(InputError, match="no challenge"):
        say(stage, "board")
    say(stage, "undo")
    assert [entry["name"] for _, entry in posted(stage)["challenge"]] == ["Ann"]


def test_a_challenge_that_is_gone_leaves_no_work_waiting():
    stage = challenged(workers := Queueing())
    say(stage, "delete-city", city=0)
    say(stage, "challenge", open=True)
    assert workers.waiting == len(RIVALS)
    stage.close()
    assert workers.waiting == 0
