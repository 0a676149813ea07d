"""Keeping a server's rooms within its limits."""

import asyncio
import gc
import weakref
from concurrent.futures import Executor, Future

import pytest

from app.live.protocol.commands.comparison import StartExperiment
from app.live.protocol.commands.connection import Hello
from app.live.protocol.commands.playback import Press
from app.live.protocol.commands.run import Open
from app.live.protocol.lineup import Lineup
from app.live.rooms.registry import Rooms
from app.live.rooms.tab import new_ticket
from app.live.rooms.viewer import Viewer
from solvers import limits
from solvers.text import InputError
from tests.live.client import PATIENCE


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


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.01)


async def occupied(rooms):
    ticket, viewer = new_ticket(), Viewer(None, controls=True)
    _, room = rooms.to_control(ticket["room"], Hello(type="hello", key=ticket["key"]))
    room.join(viewer)
    room.submit(viewer, Open(type="open"))
    await until(lambda: room.status.memory_bytes)
    return room, viewer


def test_beyond_the_total_unwatched_rooms_go_first_and_then_newcomers_are_refused(monkeypatch):
    async def scene(rooms):
        first, viewer = await occupied(rooms)
        monkeypatch.setattr(limits, "ROOMS_BYTES", int(1.5 * first.status.memory_bytes))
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
        assert second.status.opened

    served(scene)


START = StartExperiment(type="start", runs=1000)


async def abandoned_experiment(rooms):
    room, viewer = await occupied(rooms)
    room.submit(viewer, Open(type="open", experiment=Lineup(contenders=[{"solver": "hopfield"}])))
    room.submit(viewer, START)
    await until(lambda: room.status.background_work)
    room.leave(viewer)
    return room.status.background_work


def test_starting_an_experiment_stops_the_oldest_of_too_many_unwatched_ones(monkeypatch):
    monkeypatch.setattr(limits, "UNWATCHED_EXPERIMENTS", 1)

    async def scene(rooms):
        older, newer = await abandoned_experiment(rooms), await abandoned_experiment(rooms)
        rooms.admit(START)
        assert (older.cancelled, newer.cancelled) == (True, False)

    served(scene, Stalled())


def test_an_experiment_that_ended_unwatched_does_not_count_against_one_that_runs(monkeypatch):
    monkeypatch.setattr(limits, "UNWATCHED_EXPERIMENTS", 1)

    async def scene(rooms):
        older, newer = await abandoned_experiment(rooms), await abandoned_experiment(rooms)
        newer.cancel()
        await until(lambda: newer.finished)
        rooms.admit(START)
        assert not older.cancelled

    served(scene, Stalled())


def test_a_freed_room_gives_up_its_memory_without_the_garbage_collector():
    async def scene(rooms):
        room, viewer = await occupied(rooms)
        held = [weakref.ref(each) for each in (room, room.audience, room._runner._stage)]
        room.leave(viewer)
        del room
        rooms.free_idle(seconds=0)
        await until(lambda: not any(each() for each in held))

    gc.disable()
    try:
        served(scene)
    finally:
        gc.enable()
