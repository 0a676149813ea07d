"""How quickly the page starts and answers: `python -m benchmarks.page`."""

from time import perf_counter

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.browsing import chromium, finish, opened, seek_to_paint, serving, set_up, step_to_paint

SOLVERS = ("hopfield-learning", "hopfield-abd", "elastic", "local-search")
CITIES, MANY_CITIES = 30, 10_000
TRIALS = 40


# Pan and zoom at every animation frame for some seconds, and count the frames.
_FRAME_RATE = """async (seconds) => {
  const map = document.getElementById("map"), {left, top} = map.getBoundingClientRect();
  const started = performance.now();
  let frames = 0;
  for (; performance.now() < started + 1000 * seconds; frames++) {
    const at = {clientX: left + 100 + 3 * (frames % 100), clientY: top + 200};
    map.dispatchEvent(new WheelEvent("wheel", {...at, deltaY: frames % 40 < 20 ? -12 : 12}));
    await new Promise(requestAnimationFrame);
  }
  return frames / seconds;
}"""


def large_maps(page: Page) -> None:
    print(f"{MANY_CITIES} cities at full speed: frames a second while zooming, and the slowest seek in ms:")
    for solver in ("iterated", "elastic", "som", "annealing", "local-search"):
        set_up(page, solver, MANY_CITIES)
        page.fill("#speed", "10")
        page.click("#play")
        rate = page.evaluate(_FRAME_RATE, 4)
        page.click("#play")
        seek = max(seek_to_paint(page, share) for share in (0.5, 0.1, 0.8, 0.3, 0.6))
        print(f"  {solver:18} {rate:5.1f}   seek {seek:5.1f}")


def experiments(browser: Browser, address: str, explore: Page) -> None:
    page = browser.new_page()
    page.goto(f"{address}experiment")
    page.wait_for_timeout(3000)  # a person looks at the page, while its workers start
    started = perf_counter()
    page.click("#paper-figure")
    page.wait_for_selector("#progress-text:has-text('200 of 200')")
    print(f"The paper's 100 starts: {perf_counter() - started:.2f} s")
    page.fill("[name=runs]", "2000")
    page.click("#start")
    set_up(explore, "hopfield-learning", CITIES)
    step = np.percentile([step_to_paint(explore) for _ in range(TRIALS)], 95)
    print(f"Step in another tab while an experiment runs: {step:.1f} ms")
    page.click("#cancel")


def main() -> None:
    with chromium() as browser:
        with serving() as address:
            opened(browser, address).close()  # compiles, if that has not happened yet
        started = perf_counter()
        with serving() as address:
            page = opened(browser, address)
            print(f"From launch to the first frame: {perf_counter() - started:.2f} s")
            print(f"95th percentile of {TRIALS} at {CITIES} cities, in ms:")
            for solver in SOLVERS:
                set_up(page, solver, CITIES)
                steps = [step_to_paint(page) for _ in range(TRIALS // 2)]
                finish(page)
                seeks = [seek_to_paint(page, share * 17 % TRIALS / TRIALS) for share in range(TRIALS)]
                seek_to_paint(page, 0.001)
                steps += [step_to_paint(page) for _ in range(TRIALS // 2)]
                step, seek = np.percentile([steps, seeks], 95, axis=1)
                print(f"  {solver:18} step {step:5.1f}   seek {seek:5.1f}")
            experiments(browser, address, page)
            large_maps(page)


if __name__ == "__main__":
    main()
