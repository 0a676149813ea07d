"""Every tour solver through Python, the command line and the page: `python -m benchmarks.interfaces`.

Each does the same steps through all three: as many as Python takes in a set time, or all of a shorter run.
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter

import numpy as np
from playwright.sync_api import Page

from benchmarks.browsing import chromium, finish, opened, seek_to_paint, serving, set_up
from solvers import Cities, solve, stored
from solvers.problems.presets import uniform
from solvers.registry import SOLVERS, solver_class

SECONDS = 1.0
UNSEEN = 271_828  # no default was chosen on maps from this seed

# From sending a stored run, which the room replays at full speed, until its last step is on the screen.
_OPEN = """async ({text, steps}) => {
  const files = new DataTransfer(), count = document.getElementById("step-count");
  files.items.add(new File([text], "run.json"));
  delete count.dataset.step;
  const started = performance.now();
  Object.assign(document.getElementById("file"), {files: files.files}).onchange();
  do await new Promise(requestAnimationFrame);
  while (count.dataset.step !== String(steps));
  return (performance.now() - started) / 1000;
}"""

# The main thread's time in each animation frame's callbacks, with the canvases' pixels forced out.
_DRAWING = """async (seconds) => {
  const original = requestAnimationFrame, spent = new Map();
  window.requestAnimationFrame = (callback) => original((now) => {
    const started = performance.now();
    callback(now);
    for (const id of ["map", "neurons", "chart"]) createImageBitmap(document.getElementById(id), 0, 0, 1, 1);
    spent.set(now, (spent.get(now) ?? 0) + performance.now() - started);
  });
  await new Promise((done) => setTimeout(done, 1000 * seconds));
  window.requestAnimationFrame = original;
  return [...spent.values()];
}"""


def timed(job: Callable[[], object]) -> float:
    started = perf_counter()
    job()
    return perf_counter() - started


def command(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "app", *map(str, arguments)], check=True, capture_output=True)


def written(cities: Cities, folder: str) -> Path:
    path = Path(folder, f"{len(cities)}.csv")
    np.savetxt(path, cities.positions, fmt="%.17g", delimiter=",")
    return path


def compare_interfaces(page: Page, folder: str) -> None:
    print(f"{'solver':18}{'cities':>7}{'Python s':>10}{'CLI adds':>10}{'page adds':>11}{'seek ms':>9}")
    for name in (name for name in SOLVERS if "cities" in solver_class(name).problem_kinds):
        usual = 20 if solver_class(name).max_cities < 1000 else 100
        for cities in (uniform(count, UNSEEN) for count in (10, usual, 10 * usual)):
            result = solve(cities, name, time_limit=SECONDS)
            file = written(cities, folder)
            terminal = timed(
                partial(command, "solve", file, "--solver", name, "--steps", result.steps, "--json")
            )
            opening = {"text": stored.to_file(result), "steps": result.steps}
            if len(cities) == 10:
                set_up(page, name, 5)  # loads its kernels
            browser, seek = page.evaluate(_OPEN, opening), seek_to_paint(page, 0.5)
            added = f"{terminal - result.seconds:10.2f}{browser - result.seconds:11.2f}"
            print(f"{name:18}{len(cities):7}{result.seconds:10.3f}{added}{seek:9.0f}")


def time_the_rest(page: Page, folder: str) -> None:
    fifty, many = written(uniform(50, UNSEEN), folder), written(uniform(10_000, UNSEEN), folder)
    for label, arguments in {"--help": ["--help"], "solve, 50 cities": ["solve", str(fifty)]}.items():
        print(
            f"tourscape {label}: {np.median([timed(partial(command, *arguments)) for _ in range(5)]):.2f} s"
        )

    set_up(page, "iterated", 100)
    set_up(page, "hopfield-learning", 100)
    page.fill("#speed", "10")
    page.click("#play")
    print(f"Drawing a 100-city network: {np.median(page.evaluate(_DRAWING, 3)):.1f} ms a frame")
    page.click("#play")

    set_up(page, "iterated", 10)
    started = perf_counter()
    page.set_input_files("#file", many)
    page.wait_for_selector("#map-caption:has-text('Cities: 10000 ')")
    print(f"Importing 10,000 cities: {perf_counter() - started:.2f} s")
    finish(page)
    page.click("#share")
    for button in ("[data-export=run]", "[data-export=tour-csv]", "#as-png", "#as-svg"):
        started = perf_counter()
        with page.expect_download() as download:
            page.click(button)
        print(f"Exporting them as {download.value.suggested_filename}: {perf_counter() - started:.2f} s")


def main() -> None:
    command("compile")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, serving() as address:
        page = opened(browser, address)
        sizes = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
        print(f"The first page: {sum(sizes) / 1000:.0f} kB")
        compare_interfaces(page, folder)
        time_the_rest(page, folder)


if __name__ == "__main__":
    main()
