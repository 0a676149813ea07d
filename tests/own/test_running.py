"""A generator as students write it."""

import functools
import pickle
import random
import threading
from typing import Annotated, Literal

import numpy as np
import pytest

from solvers import InputError, limits, open_run, replay, solve, start, stored
from solvers.exports import as_command
from solvers.problems.presets import uniform

CITIES = uniform(8)


def wander(cities, rng, whim: float = 0.1):
    path, rest = [0], list(range(1, len(cities)))
    while rest:
        nearest = min(rest, key=lambda city: cities.distances[path[-1], city])
        path.append(rng.choice(rest) if rng.random() < whim else nearest)
        rest.remove(path[-1])
        yield {"path": path, "say": f"{len(rest)} cities to go", "energy": np.int64(len(rest))}
    yield {"tour": path}


def shuffling(cities):
    tour = list(range(len(cities)))
    for _ in range(300):
        random.shuffle(tour)
        yield {"tour": tour, "noise": np.random.rand() + np.random.default_rng().random()}
    tour.clear()


def yielding(cities, steps):
    yield from steps


def written(folder, text, name="mine.py"):
    (folder / name).write_text(text, "utf-8")
    return str(folder / name)


def test_one_yield_is_one_step_and_the_tour_is_measured():
    result = solve(CITIES, wander, whim=0.5, seed=3)
    *_, last = wander(CITIES, np.random.default_rng(3), 0.5)
    assert (result.status, result.steps, result.tour) == ("finished", 8, last["tour"])
    assert result.length == CITIES.length(result.tour)
    assert [each.tolist() for each in result.curves["energy"]][1][:7] == [6, 5, 4, 3, 2, 1, 0]
    assert replay(pickle.loads(pickle.dumps(result))).status == "finished"


def test_rewinding_repeats_global_random_numbers_and_lists_that_went_on_changing(monkeypatch):
    monkeypatch.setattr(limits, "OWN_KEPT_BYTES", 0)
    stepper, seen = start(CITIES, shuffling), []
    for _ in range(20):
        stepper.step()
        seen.append(stepper.tour)
    stepper.finish()
    stepper.go_to(5)
    assert stepper.tour == seen[4] != seen[5]
    first, second = (solve(CITIES, shuffling).curves["noise"].values for _ in range(2))
    assert len(first) == 300
    assert (first == second).all()


def test_every_kind_of_list_is_a_tour():
    order = [3, 1, 0, 2, 4, 5, 7, 6]
    for given in (tuple(order), np.array(order, np.uint8), np.array(order, float), [*order, 3]):
        assert solve(CITIES, functools.partial(yielding, steps=[{"tour": given}])).tour == order
    assert solve(CITIES, lambda cities: order).tour == order
    assert solve(CITIES, functools.partial(yielding, steps=[{"neurons": np.eye(8)[order].T}])).tour == order


@pytest.mark.parametrize(
    ("step", "why"),
    [
        ({"tour": [0, 1, 1, 3, 4, 5, 6, 7]}, "it repeats city 1; it misses city 2"),
        ({"tour": range(1, 9)}, "there is no city 8, as they are numbered from 0 to 7"),
        ({"tour": [-1, *range(7)]}, "there is no city -1"),
        ({"tour": [0.5] * 8}, "whole numbers"),
        ({"tour": []}, "it misses city 0, 1"),
        ({"neurons": np.zeros((8, 8))}, "exactly one firing"),
        ({"path": [0, 1]}, "without a tour"),
    ],
)
def test_what_is_no_tour_is_invalid_and_says_why(step, why):
    algorithm = functools.partial(yielding, steps=[step])
    result, stepper = solve(CITIES, algorithm), start(CITIES, algorithm)
    stepper.finish()
    assert (result.status, result.tour) == ("invalid", None)
    assert why in result.fault
    assert why in stepper.sentence


def test_arguments_are_parameters_of_their_defaults_kinds():
    def tuned(c, random, heat=100, quick=False, word="a", kind: Literal["x", "y"] = "x", shape=(1, 2)):
        yield {"say": repr((heat, quick, word, kind, shape, type(random).__name__))}

    def bounded(cities, size: Annotated[int, (1, 5)] = 2):
        yield range(len(cities))

    stepper = start(CITIES, tuned, heat="0.5", quick="true", word="b; rm", kind="y")
    stepper.step()
    assert stepper.result().run.parameters == {"heat": 0.5, "quick": True, "word": "b; rm", "kind": "y"}
    assert "; rm" not in as_command(stepper.result())
    with pytest.raises(InputError, match="at most 5"):
        solve(CITIES, bounded, size=6)


def test_a_file_with_helpers_a_sibling_printing_and_a_main_block(tmp_path, capsys):
    written(tmp_path, "def order(n):\n    return list(range(n))[::-1]\n", "tools.py")
    written(tmp_path, "raise SystemExit\n", "random.py")
    source = """import random, tools
def moves(cities):
    yield {"tour": tools.order(len(cities))}
def search(cities, rng):
    print("hello")
    yield from moves(cities)
    return
if __name__ == "__main__":
    raise SystemExit
"""
    path = written(tmp_path, source)
    result = solve(CITIES, path)
    assert (result.run.solver, result.tour) == ("mine", list(range(8))[::-1])
    assert capsys.readouterr().out == "hello\n"
    assert solve(CITIES, f"{path}:moves").run.solver == "mine:moves"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("1 / 0", r"mine.py, line 4: ZeroDivisionError.*1 / 0"),
        ("if True", r"mine.py, line 4: SyntaxError"),
        ("cities.distances[0, 1] = 0", r"line 4: .*read-only"),
        ("yield 3", r"line 4: A step must be a dictionary"),
        ("input()", r"line 4: EOFError"),
        ("while True: print('x' * 100)", r"line 4: It printed more than 1 MB"),
        ("os._exit(7)", r"crashed, with exit code 7"),
        ("kept = b'x' * 300_000_000; time.sleep(60)", r"more than 200 MB of memory"),
    ],
)
def test_a_fault_ends_only_its_own_run(tmp_path, monkeypatch, line, message):
    monkeypatch.setattr(limits, "OWN_MEMORY_BYTES", 200 * 2**20)
    with pytest.raises(InputError, match=message):
        solve(CITIES, written(tmp_path, f"import os, time\ndef mine(cities):\n    yield {{}}\n    {line}\n"))
    assert solve(CITIES, wander).status == "finished"


def test_an_endless_loop_is_stopped_at_its_line(monkeypatch):
    def stuck(cities):
        yield range(len(cities))
        while True:
            pass

    stepper = start(CITIES, stuck)
    stepper.step()
    assert stepper.tour == list(range(8))
    monkeypatch.setattr(limits, "OWN_STEP_SECONDS", 0.5)
    with pytest.raises(InputError, match=r"test_running.py, line \d+: It ran for 0.5 s without a yield"):
        stepper.step()
    monkeypatch.undo()
    assert solve(CITIES, stuck, time_limit=0.2).status == "time-limit"


def test_what_cannot_run_is_refused_with_the_reason():
    lock = threading.Lock()
    for algorithm, reason in [
        (wander(CITIES, None), "without calling it"),
        (lambda cities: lock, "cannot be sent"),
        (lambda cities, rng, size: [], "“size” needs a default"),
    ]:
        with pytest.raises(InputError, match=reason):
            solve(CITIES, algorithm)


def test_a_saved_run_opens_without_the_code_and_never_runs_any(tmp_path, monkeypatch):
    result = solve(CITIES, wander)
    assert open_run(stored.to_link(result)).tour == result.tour
    monkeypatch.chdir(tmp_path)
    written(tmp_path, "open('ran', 'w')\n")
    for name in ("mine", "mine.py", "iterated"):
        opened = stored.from_file(stored.to_file(result).replace('"wander"', f'"{name}"').encode())
        with pytest.raises(InputError, match="none of its code"):
            replay(opened)
    assert not (tmp_path / "ran").exists()
