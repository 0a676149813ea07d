"""What the harness adds to a step of a user's algorithm: `python -m benchmarks.own`.

It is the processor time of this process and the algorithm's together, less that of the bare generator.
"""

from collections.abc import Callable, Iterator
from time import process_time
from typing import Any

import numpy as np
import psutil

from solvers import solve
from solvers.problems.presets import uniform

_STEPS = 30_000


def repeating(step: dict[str, object]) -> Callable[[Any], Iterator[dict[str, object]]]:
    def algorithm(cities: Any) -> Iterator[dict[str, object]]:
        for number in range(_STEPS):
            yield {**step, "energy": number, "say": "A step."}

    return algorithm


def processor_seconds() -> float:
    children: float = sum(sum(each.cpu_times()[:2]) for each in psutil.Process().children(recursive=True))
    return process_time() + children


def added_microseconds(count: int, step: dict[str, object]) -> float:
    cities, algorithm = uniform(count), repeating(step)
    solve(cities, algorithm, steps=10)  # starts its process
    started = process_time()
    list(map(len, algorithm(cities)))
    bare, started = process_time() - started, processor_seconds()
    assert solve(cities, algorithm).steps == _STEPS
    return 1e6 * (processor_seconds() - started - bare) / _STEPS


def main() -> None:
    cases: dict[str, tuple[int, dict[str, object]]] = {
        "nothing more": (100, {}),
        "a path of 100 cities, as a list": (100, {"path": list(range(100))}),
        "a tour of 100 cities, as a list": (100, {"tour": list(range(100))}),
        "a tour of 100 cities, as an array": (100, {"tour": np.arange(100)}),
        "10 × 10 neurons that spell a tour": (10, {"neurons": np.eye(10)}),
        "a tour of 1,000 cities, as an array": (1000, {"tour": np.arange(1000)}),
    }
    for name, case in cases.items():
        print(f"| {name} | {added_microseconds(*case):.1f} µs |", flush=True)


if __name__ == "__main__":
    main()
