"""A real server and a real browser, for benchmarks of the page."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

PATIENCE = 300_000  # milliseconds; the first run compiles

# Milliseconds from the next such event until the frame in which the position changed has been painted.
_TIME_NEXT = """(type) => void (window.timed = new Promise((done) => {
  const count = document.getElementById("step-count"), before = count.dataset.step;
  addEventListener(type, ({timeStamp}) => {
    const watcher = new MutationObserver(() => {
      if (count.dataset.step === before) return;
      watcher.disconnect();
      setTimeout(() => done(performance.now() - timeStamp));
    });
    watcher.observe(count, {attributes: true});
  }, {once: true, capture: true});
}))"""


@contextmanager
def serving(*launcher: str, options: Sequence[str] = ()) -> Iterator[str]:
    """The address of a server on a free loopback port."""
    command = [*launcher, sys.executable, "-m", "app", "serve", "--no-browser", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            assert server.stdout
            yield next(found[0] for line in server.stdout if (found := re.search(r"http://\S+/", line)))
        finally:
            server.terminate()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def opened(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(PATIENCE)
    page.goto(address)
    # Checked at every frame: a wait for a selector looks ever more seldom, and would add to the launch.
    page.wait_for_function("() => document.getElementById('sentence').textContent")
    return page


def set_up(page: Page, solver: str, cities: int) -> None:
    page.select_option("#algorithm", solver)
    page.wait_for_selector(f"#algorithm[data-running={solver}]")
    page.click("#route .menu > summary")
    page.fill("#preset-count", str(cities))
    page.click("#presets [value=random]")
    page.wait_for_selector(f"#map-caption:has-text('Cities: {cities} ')")


def finish(page: Page) -> None:
    page.click("[data-command=finish]")
    page.wait_for_selector("#step-count:not([data-step='0'])")
    page.wait_for_selector("#play:not(.playing)")


def step_to_paint(page: Page) -> float:
    page.evaluate(_TIME_NEXT, "click")
    page.click("[data-command=step]")
    return float(page.evaluate("window.timed"))


def seek_to_paint(page: Page, share: float) -> float:
    """Click the chart at this share of its width."""
    box = page.locator("#chart").bounding_box()
    assert box
    page.evaluate(_TIME_NEXT, "pointerdown")
    page.mouse.click(box["x"] + (0.07 + 0.9 * share) * box["width"], box["y"] + box["height"] / 2)
    return float(page.evaluate("window.timed"))
