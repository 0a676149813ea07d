"""Sharing a server: its cores, its network and its memory."""

import asyncio
import threading
from concurrent.futures import Executor, Future

import numpy as np
import pytest

from app.live.protocol.commands import Hello, Open, Press, StartExperiment
from app.live.protocol.lineup import Lineup
from app.live.protocol.topics import Topics
from app.live.rooms.registry import Rooms, new_ticket
from app.live.rooms.scheduler import Scheduler
from app.live.rooms.viewer import Viewer
from app.live.stages.curves import CurveFeed
from app.live.stages.examples import example
from app.live.stages.explore.stage import ExploreStage
from app.live.stages.memory import weight
from solvers import limits
from solvers.clock import STEP, Clock
from solvers.text import InputError
from solvers.trace import new_trace, record
from tests.live.client import PATIENCE, unpack
from tests.live.stages.driver import SERVICES, say


def drawn(topics):
    """The steps and values that a page would hold."""
    bodies = [body for _, body in unpack(b"".join(topics.contents()["curves"].packets))]
    return [np.concatenate([body[field] for body in bodies]) for field in ("steps", "values")]


def test_a_crowd_gets_true_lows_and_highs_and_a_paused_controller_gets_everything(monkeypatch):
    monkeypatch.setattr("app.live.stages.curves._ADDITION_SECONDS", 0)
    monkeypatch.setattr("app.live.stages.curves._SPARING_SECONDS", 0)
    truth = np.random.default_rng(0).normal(size=9000).astype(np.float32)
    trace, clock, feed, topics = new_trace(1), Clock(), CurveFeed("curves"), Topics()
    topics.for_crowd = Topics()
    for step, value in enumerate(truth):
        clock.counts[STEP] = step
        record(trace, clock, 0, float(value), 0)
        if step % 500 == 499:
            feed.publish(topics, trace, moving=True)
    for steps, values in (drawn(topics), drawn(topics.for_crowd)):
        assert (np.diff(steps.astype(int)) > 0).all()
        assert (values == truth[steps]).all()
        assert (values.min(), values.max()) == (truth.min(), truth.max())
    assert len(drawn(topics.for_crowd)[0]) < len(drawn(topics)[0]) / 4
    feed.publish(topics, trace, moving=False)
    assert (drawn(topics)[0] == trace.curve(0)["step"]).all()


def test_a_stuck_turn_holds_up_neither_the_turn_before_it_nor_the_one_after():
    async def scene():
        turns, release, before, after = (
            Scheduler(cores=1),
            threading.Event(),
            asyncio.Event(),
            asyncio.Event(),
        )
        for turn in (lambda: before.set, lambda: release.wait() and int, lambda: after.set):
            turns.submit(turn)
        await asyncio.wait_for(asyncio.gather(before.wait(), after.wait()), PATIENCE)
        release.set()
        turns.close()

    asyncio.run(scene())


def test_a_smaller_budget_drops_checkpoints_and_the_run_still_rewinds():
    stage = ExploreStage(example(), SERVICES)
    for _ in range(20):
        say(stage, "next-minimum")
        stage.timeline._save_checkpoint()
    step, best = stage.timeline.count(STEP), stage.best.length
    roomy = weight(stage, limits.TIMELINE_BYTES)
    assert weight(stage, 1) < roomy
    assert len(stage.timeline.checkpoints) <= 2
    say(stage, "seek", step=0)
    say(stage, "seek", step=step)
    assert stage.best.length == best


def served(scene, executor=None):
    async def serve():
        rooms = Rooms((executor, 1))
        try:
            await scene(rooms)
        finally:
            rooms.close()

    asyncio.run(serve())


class Stalled(Executor):
    def submit(self, *_):
        return Future()


async def occupied(rooms):
    ticket, viewer = new_ticket(), Viewer(None, controls=True)
    _, room = rooms.to_control(ticket["room"], Hello(type="hello", key=ticket["key"]))
    room.join(viewer)
    room.submit(viewer, Open(type="open"))
    async with asyncio.timeout(PATIENCE):
        while not room.weight:
            await asyncio.sleep(0.01)
    return room, viewer


def test_beyond_the_total_unwatched_rooms_go_first_and_then_newcomers_are_refused(monkeypatch):
    async def scene(rooms):
        first, viewer = await occupied(rooms)
        monkeypatch.setattr(limits, "ROOMS_BYTES", int(1.5 * first.weight))
        second, _ = await occupied(rooms)
        assert second.checkpoint_bytes == limits.ROOMS_BYTES // 4
        with pytest.raises(InputError, match="used up"):
            await occupied(rooms)
        with pytest.raises(InputError, match="used up"):
            rooms.admit(Open(type="open"))
        rooms.admit(Press(type="play"))
        first.leave(viewer)
        rooms.admit(Open(type="open"))
        assert len(rooms) == 1
        assert second.stage

    served(scene)


def test_starting_an_experiment_stops_the_oldest_of_too_many_unwatched_ones(monkeypatch):
    monkeypatch.setattr(limits, "UNWATCHED_EXPERIMENTS", 1)
    start = StartExperiment(type="start", runs=1000)
    lineup = Lineup(contenders=[{"solver": "hopfield"}])

    async def scene(rooms):
        stages = []
        for _ in range(2):
            room, viewer = await occupied(rooms)
            room.submit(viewer, Open(type="open", experiment=lineup))
            room.submit(viewer, start)
            async with asyncio.timeout(PATIENCE):
                while not getattr(room.stage, "_running", False):
                    await asyncio.sleep(0.01)
            room.leave(viewer)
            stages.append(room.stage)
        rooms.admit(start)
        assert [stage._results.cancelled for stage in stages] == [True, False]

    served(scene, Stalled())
