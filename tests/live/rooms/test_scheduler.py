import asyncio
import threading

from app.live.rooms.scheduler import Scheduler
from tests.live.client import PATIENCE


def test_a_stuck_turn_holds_up_neither_the_turn_before_it_nor_the_one_after():
    async def scene():
        scheduler, release = Scheduler(cores=1), threading.Event()
        before, after = asyncio.Event(), asyncio.Event()
        scheduler.submit(lambda: before, then=asyncio.Event.set)
        scheduler.submit(release.wait, then=bool)
        scheduler.submit(lambda: after, then=asyncio.Event.set)
        await asyncio.wait_for(asyncio.gather(before.wait(), after.wait()), PATIENCE)
        release.set()
        scheduler.close()

    asyncio.run(scene())
