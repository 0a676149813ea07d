"""A seed gives the run that it gave before, unless the solver's `revision` says otherwise."""

import json

import pytest

from solvers.registry import SOLVERS, solver_class
from tests import pins


@pytest.mark.parametrize("name", SOLVERS)
def test_a_seed_gives_the_pinned_run(name):
    remedy = f"run `python -m tests.pins {name}`"
    old, new = pins.read().get(name), pins.pin(name)
    assert old, f"There is no pin: {remedy}"
    assert (new["revision"], set(new["runs"])) == (old["revision"], set(old["runs"])), (
        f"A stale pin: {remedy}"
    )
    assert not pins.changed_runs(old, new), f"If this change is meant, raise `revision` and {remedy}"


@pytest.mark.parametrize("part", [0, 2], ids=["a counter", "a level"])
def test_a_changed_pin_is_rewritten_only_under_a_new_revision(part, tmp_path, monkeypatch):
    file, other = tmp_path / "pins.json", pins.pin("discrete")
    other["runs"]["defaults"][0][part][0] += 1
    file.write_text(json.dumps({"discrete": other}))
    with pytest.raises(SystemExit, match=r"discrete has changed \(defaults\)"):
        pins.rewrite(["discrete"], file)
    assert pins.read(file) == {"discrete": other}
    monkeypatch.setattr(solver_class("discrete"), "revision", other["revision"] + 1)
    pins.rewrite(["discrete"], file)
    assert pins.read(file) == {"discrete": pins.pin("discrete")}
