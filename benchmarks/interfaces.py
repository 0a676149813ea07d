"""Every tour solver through Python, the command line and the page: `python -m benchmarks.interfaces`.

All are timed over the same steps as the bare kernel: those that the page shows in a set time at full speed,
or all of a shorter run.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from time import perf_counter

import numpy as np
from playwright.sync_api import Page

from benchmarks.browsing import chromium, finish, opened, seek_to_paint, serving, set_up
from solvers import Cities, solve, stored
from solvers.clock import STEP
from solvers.problems.presets import uniform
from solvers.registry import SOLVERS, solver_class
from solvers.runs.playhead import Playhead
from solvers.runs.run import new_run

SECONDS, TRIALS = 3, 3
_LONG_RUN = 0.5  # seconds; a shorter one's share is mostly the wait for a frame
_LAUNCHING_MILLISECONDS = 10_000  # in which the server checks every kernel in the background
UNSEEN = 271_828  # no default was chosen on maps from this seed

# Press Play, and return the last step that was on the screen in time, with the seconds that it took.
_PLAY = """async (seconds) => {
  const [count, play] = ["step-count", "play"].map((id) => document.getElementById(id));
  const started = performance.now(), elapsed = () => (performance.now() - started) / 1000;
  let shown = [0, 0];
  const watcher = new MutationObserver(() => {
    if (Number(count.dataset.step) > shown[0]) shown = [Number(count.dataset.step), elapsed()];
  });
  watcher.observe(count, {attributes: true});
  play.click();
  const playing = () => play.classList.contains("playing");
  while (!shown[0] || (playing() && elapsed() < seconds)) await new Promise((done) => setTimeout(done, 50));
  watcher.disconnect();
  if (playing()) play.click();
  return shown;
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


def open_at_start(page: Page, cities: Cities, name: str, folder: str) -> None:
    file = Path(folder, "run.json")
    file.write_text(stored.to_file(solve(cities, name, steps=0)))
    page.set_input_files("#file", file)
    page.wait_for_selector(f"#algorithm[data-running={name}]")
    page.wait_for_selector(f"#map-caption:has-text('Cities: {len(cities)} ')")
    page.fill("#speed", "10")
    page.wait_for_timeout(1000)  # a person looks at the map, while its optimum is being worked out


def page_against_kernel(page: Page, cities: Cities, name: str) -> tuple[int, float, float]:
    """The steps, and the page's and the kernel's seconds, of the trial with the median ratio."""
    trials = []
    for _ in range(TRIALS):
        page.click("[data-command=reset]")
        page.wait_for_selector("#step-count[data-step='0']")
        steps, shown = page.evaluate(_PLAY, SECONDS)
        page.wait_for_selector("#play:not(.playing)")
        trials.append((steps, shown, timed(partial(Playhead(new_run(cities, name)).advance, {STEP: steps}))))
    return sorted(trials, key=lambda trial: trial[1] / trial[2])[TRIALS // 2]


def compare_interfaces(page: Page, folder: str, names: Sequence[str]) -> None:
    print("Seconds that each interface adds to the bare kernel's:")
    print(f"{'solver':18}{'cities':>7}{'kernel':>8}{'Python':>8}{'CLI':>7}{'page':>8}{'':7}{'seek ms':>9}")
    for name in names:
        usual = 20 if solver_class(name).max_cities < 1000 else 100
        for cities in (uniform(count, UNSEEN) for count in (10, usual, 10 * usual)):
            open_at_start(page, cities, name, folder)
            steps, shown, kernel = page_against_kernel(page, cities, name)
            seek = seek_to_paint(page, 0.5)
            python = timed(partial(solve, cities, name, steps=steps))
            options = ("--solver", name, "--steps", steps, "--json")
            terminal = timed(partial(command, "solve", written(cities, folder), *options))
            share = f"{shown / kernel - 1:.0%}" if kernel > _LONG_RUN else ""
            added = f"{python - kernel:8.3f}{terminal - kernel:7.2f}{shown - kernel:8.3f}{share:>7}"
            print(f"{name:18}{len(cities):7}{kernel:8.3f}{added}{seek:9.0f}", flush=True)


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
    median, slow = np.percentile(page.evaluate(_DRAWING, 3), [50, 95])
    print(f"Drawing a 100-city network: {median:.1f} ms a frame, 95% under {slow:.1f}")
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
    tour_solvers = [name for name in SOLVERS if "cities" in solver_class(name).problem_kinds]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--solvers", nargs="*", choices=tour_solvers, default=tour_solvers)
    options = parser.parse_args()
    command("compile")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, serving() as address:
        page = opened(browser, address)
        sizes = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
        print(f"The first page: {sum(sizes) / 1000:.0f} kB")
        page.wait_for_timeout(_LAUNCHING_MILLISECONDS)
        compare_interfaces(page, folder, options.solvers)
        time_the_rest(page, folder)


if __name__ == "__main__":
    main()
