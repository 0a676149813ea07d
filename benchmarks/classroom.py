"""A whole class on one core of the server, over loopback: `python -m benchmarks.classroom [--soak]`."""

import argparse
import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, suppress
from functools import cache
from itertools import pairwise
from time import perf_counter

import numpy as np

from app.live.protocol.commands.playback import FLAT_OUT
from benchmarks.crowd import Host, Page, headers, pinned_server, visit
from benchmarks.soak import soak
from solvers.problems.cities import Cities
from solvers.runs.run import new_run

FOLLOWERS, LECTURE_CITIES = 200, 30
STUDENTS, LAB_CITIES = 40, 20
SECONDS, WARMING_SECONDS, SETTLING_SECONDS = 10, 1, 8
BRISK = 3  # eight times the opening pace: the slowest speed with no pauses, so every frame is new

Nuisance = Callable[[Host, Page], Awaitable[None]]


async def open_network(page: Page, cities: int, seed: int, speed: int) -> None:
    points = np.random.default_rng(cities).random((cities, 2))
    run = new_run(Cities.checked({"points": points.tolist()}), "hopfield-learning", seed=seed)
    await page.send("open", run=run.model_dump(mode="json"), speed=speed)
    await page.next("frame")
    with suppress(TimeoutError):  # the optimum is worked out in the background, and would share the core
        async with asyncio.timeout(SETTLING_SECONDS):
            while page.now["yardstick"]["pending"]:
                await page.next("yardstick")


async def keep_playing(page: Page) -> None:
    """A run stops by its own rule, so Play is pressed again whenever it has."""
    await page.send("play")
    for _ in range(20 * (WARMING_SECONDS + SECONDS)):
        if _paused(page):
            await page.send("play")
        await asyncio.sleep(0.05)


def _paused(page: Page) -> bool:
    """Only a page that has gone quiet is read, to keep the pages light."""
    at, latest = page.arrivals[-1] if page.arrivals else (perf_counter(), b"")
    quiet = perf_counter() > at + 0.08
    return quiet and not dict(headers(latest)).get("controls", {"playing": True})["playing"]


@cache
def step_in(message: bytes) -> int | None:
    frame = dict(headers(message)).get("frame")
    return frame and frame["step"]


def new_frames(page: Page) -> list[tuple[float, int]]:
    """When each state arrived that differs from the one before."""
    frames = [(at, step) for at, message in page.arrivals if (step := step_in(message)) is not None]
    return [frame for before, frame in pairwise(frames) if frame[1] != before[1]]


async def watch(host: Host, pages: Sequence[Page], *meanwhile: Awaitable[None]) -> str:
    """Record every page for a while, and describe what they got."""
    others = asyncio.gather(*meanwhile)
    await asyncio.gather(*(page.record(WARMING_SECONDS) for page in pages))
    cpu, started = host.cpu_seconds, perf_counter()
    await asyncio.gather(*(page.record(SECONDS) for page in pages))
    busy = (host.cpu_seconds - cpu) / (perf_counter() - started)
    await others
    rates = [len(new_frames(page)) / SECONDS for page in pages]
    steps = [sum(max(0, b - a) for (_, a), (_, b) in pairwise(new_frames(page))) for page in pages]
    megabits = sum(len(message) for page in pages for _, message in page.arrivals) * 8e-6 / SECONDS
    return (
        f"{np.median(rates):.1f} frames/s (slowest page {min(rates):.1f}), "
        f"{np.median(steps) / SECONDS:.0f} steps/s, {megabits:.1f} Mbit/s, core {busy:.0%} busy"
    )


def ages(pages: Sequence[Page]) -> list[float]:
    """Milliseconds since the first page, usually the presenter's, got the same step."""
    first: dict[int, float] = {}
    frames = sorted(frame for page in pages for frame in new_frames(page))
    return [1000 * (at - first.setdefault(step, at)) for at, step in frames]


async def lecture(host: Host, speed: int, nuisance: Nuisance | None = None) -> str:
    async with AsyncExitStack() as stack:
        presenter = await stack.enter_async_context(visit(host))
        await open_network(presenter, LECTURE_CITIES, seed=0, speed=speed)
        await presenter.send("present", on=True)
        await presenter.settle()
        link = {**presenter.ticket, "key": ""}
        pages = [presenter] + [await stack.enter_async_context(visit(host, link)) for _ in range(FOLLOWERS)]
        seen = await watch(
            host, pages, keep_playing(presenter), *([nuisance(host, presenter)] if nuisance else [])
        )
    return f"{seen}, 95% under {np.percentile(ages(pages), 95):.0f} ms old"


async def stall(host: Host, presenter: Page) -> None:
    """A follower that asks for more and never reads it."""
    async with visit(host, {**presenter.ticket, "key": ""}) as page:
        page.socket.transport.pause_reading()
        for _ in range(30 * (WARMING_SECONDS + SECONDS)):
            await page.send("credit")
            await asyncio.sleep(1 / 30)


async def flood(host: Host, presenter: Page) -> None:
    """Someone in a room of their own, who sends ten times the commands allowed."""
    async with visit(host) as page:
        await page.send("open")
        reading = asyncio.create_task(page.record(WARMING_SECONDS + SECONDS))
        with suppress(TimeoutError):
            async with asyncio.timeout(WARMING_SECONDS + SECONDS):
                while True:
                    for kind in ("seed", "finish", "step") * 10:
                        await page.send(kind)
                    await asyncio.sleep(0.01)
        await reading
        page.socket.transport.abort()


async def lab(host: Host, speed: int) -> str:
    async with AsyncExitStack() as stack:
        pages = [await stack.enter_async_context(visit(host)) for _ in range(STUDENTS)]
        await asyncio.gather(
            *(open_network(page, LAB_CITIES, seed, speed) for seed, page in enumerate(pages))
        )
        return await watch(host, pages, *map(keep_playing, pages))


SCENES: dict[str, Callable[[Host], Awaitable[str]]] = {
    "lecture": lambda host: lecture(host, BRISK),
    "lecture-flat-out": lambda host: lecture(host, FLAT_OUT),
    "stalled": lambda host: lecture(host, BRISK, stall),
    "flooded": lambda host: lecture(host, BRISK, flood),
    "lab": lambda host: lab(host, BRISK),
    "lab-flat-out": lambda host: lab(host, FLAT_OUT),
}


async def measure(host: Host, scenes: Sequence[str]) -> None:
    for name in scenes:
        print(f"{name}: {await SCENES[name](host)}", flush=True)
        step_in.cache_clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenes", nargs="+", choices=SCENES, default=list(SCENES))
    parser.add_argument("--soak", action="store_true", help="watch memory while students come and go")
    parser.add_argument("--minutes", type=float, help="the length of the soak, by default 1")
    options = parser.parse_args()
    with pinned_server() as host:
        if options.soak or options.minutes:
            asyncio.run(soak(host, STUDENTS, 60 * (options.minutes or 1)))
        else:
            asyncio.run(measure(host, options.scenes))


if __name__ == "__main__":
    main()
