"""Students coming and going on every page, while the server's memory and threads are watched."""

import asyncio
from collections import Counter
from contextlib import suppress
from random import Random
from time import perf_counter

import psutil
from websockets.exceptions import ConnectionClosed

from app.live.protocol.commands.playback import FLAT_OUT
from app.live.rooms.tab import new_ticket
from app.live.stages.comparison.matches import MATCHES
from benchmarks.crowd import Host, Page, headers, visit

_SOLVERS = (
    "hopfield-learning",
    "hopfield",
    "boltzmann",
    "chaotic",
    "elastic",
    "som",
    "annealing",
    "iterated",
)
_EXPORTS = ("link", "run", "tour-csv", "trace", "python")
_READINGS = 20


async def look(page: Page, random: Random, tally: Counter[str]) -> None:
    await page.record(random.uniform(0.5, 2.5))
    for _, message in page.arrivals:
        tally.update(topic for topic, _ in headers(message))


async def explore(page: Page, random: Random, tally: Counter[str]) -> None:
    await page.send("open", speed=random.choice((0, 3, FLAT_OUT)))
    await page.send("preset", name="random", count=random.randint(8, 40))
    for _ in range(3):
        await page.send("solver", name=random.choice(_SOLVERS))
        await page.send("play")
        await look(page, random, tally)
        await page.send("export", what=random.choice(_EXPORTS))
        await page.send("seek", step=random.randrange(1000))
        await page.send("add-city", place=[random.random(), random.random()])
        await page.send(random.choice(("undo", "finish", "seed")))
        await look(page, random, tally)


async def network(page: Page, random: Random, tally: Counter[str]) -> None:
    await page.send("open", example="three-neurons")
    for command in ("play", "seed", "finish"):
        await page.send(command)
        await look(page, random, tally)


def _lineup(random: Random) -> dict[str, object]:
    match = random.choice(list(MATCHES.values()))
    return {"contenders": [each.model_dump() for each in match.contenders], "seed": random.randrange(1000)}


async def race(page: Page, random: Random, tally: Counter[str]) -> None:
    await page.send("open", race=_lineup(random), speed=random.choice((0, 3)))
    for command in ("play", "finish", "reset"):
        await page.send(command)
        await look(page, random, tally)


async def experiment(page: Page, random: Random, tally: Counter[str]) -> None:
    await page.send("open", experiment=_lineup(random))
    await page.send("start", runs=5)
    await look(page, random, tally)
    await look(page, random, tally)
    await page.send("take", what="csv")
    await look(page, random, tally)


async def student(host: Host, random: Random, tally: Counter[str]) -> None:
    ticket = new_ticket()
    while True:
        ticket = new_ticket() if random.random() < 0.5 else ticket  # a new tab leaves its rooms behind
        activity = random.choice((explore, explore, explore, network, race, experiment))
        try:
            async with visit(host, ticket, activity.__name__) as page:
                await activity(page, random, tally)
            tally["visits"] += 1
        except (ConnectionClosed, TimeoutError):
            tally["lost"] += 1
            await asyncio.sleep(1)


def reading(host: Host) -> str:
    sizes = []
    for process in host.family():
        with suppress(psutil.NoSuchProcess):
            sizes.append(process.memory_info().rss / 2**20)
    return (
        f"server {sizes[0]:5.0f} MiB, {host.process.num_threads():2} threads; "
        f"{len(sizes) - 1} children {sum(sizes[1:]):5.0f} MiB"
    )


async def soak(host: Host, students: int, seconds: float) -> None:
    tally: Counter[str] = Counter()
    started = perf_counter()
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(student(host, Random(seed), tally)) for seed in range(students)]
        for _ in range(_READINGS):
            await asyncio.sleep(seconds / _READINGS)
            counts = ", ".join(f"{tally[name]} {name}" for name in ("visits", "lost", "frame", "export"))
            print(f"{perf_counter() - started:5.0f} s: {reading(host)}; {counts}", flush=True)
        for task in tasks:
            task.cancel()
