"""How quickly the page starts and answers: `python -m benchmarks.page`."""

from time import perf_counter

import numpy as np

from benchmarks.browsing import chromium, finish, opened, seek_to_paint, serving, set_up, step_to_paint

SOLVERS = ("hopfield-learning", "hopfield-abd", "elastic", "local-search")
CITIES = 30
TRIALS = 40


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


if __name__ == "__main__":
    main()
