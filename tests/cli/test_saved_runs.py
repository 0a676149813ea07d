"""Saved runs and links on the command line, and the recipes that repeat a run."""

import re
import shlex
import subprocess

import pytest

import solvers
from solvers import Cities, load, open_run, solve, stored
from solvers.discrete.network.solver import UPDATE_NEURON
from solvers.exports import RUN_FILE, as_command, as_python
from solvers.problems.presets import uniform
from solvers.problems.samples import sample
from solvers.runs.run import CityMove, Edit, new_run
from solvers.runs.solving import Budget, execute
from solvers.solver import Action
from tests.commands import printed_object
from tests.servers import ROOT, TOURSCAPE
from tests.stored import fixtures

AWKWARD = ("=1+1", "<b>", "it's", 'a"b\\', "$HOME\n`x`", "北京")


def dragged(steps=60):
    edits = [Edit(step=step, move=CityMove(city=2, place=(step / 10, 3))) for step in (20, 50)]
    return execute(new_run(uniform(10), "som", seed=4).changed(edits=edits), Budget(steps=steps))


def set_by_hand():
    edits = [Edit(step=1, action=Action(name=UPDATE_NEURON, values=(0, 1, 1)))]
    return execute(new_run(sample("network"), "discrete").changed(edits=edits), Budget(steps=4))


def searched(cities):
    return solve(cities, "local-search", moves="swap", seed=3, steps=9)


RUNS = {
    "names": lambda: searched(Cities(points=uniform(6).points / 3, names=AWKWARD, metric="great-circle")),
    "matrix": lambda: searched(Cities(metric="matrix", matrix=uniform(7).distances)),
    "three cities": lambda: searched(uniform(3)),
    "too long to spell out": lambda: searched(uniform(700)),
    "too long for a link": lambda: searched(uniform(4000)),
    "dragged": dragged,
    "set by hand": set_by_hand,
    "patterns": lambda: solve(sample("patterns"), "memory", seed=2, steps=70),
    "queens": lambda: solve(sample("queens"), "queens", seed=2),
}


@pytest.mark.parametrize("case", RUNS)
def test_the_python_and_the_command_repeat_the_run(case, tourscape, tmp_path, monkeypatch):
    result = RUNS[case]()
    monkeypatch.chdir(tmp_path)
    code, command = as_python(result), as_command(result)
    assert (RUN_FILE in code) == (RUN_FILE in command) == (case == "too long for a link")
    assert ("open_run" in code) == (case.startswith("too long") or bool(result.run.edits))
    if RUN_FILE in command:
        result.save(RUN_FILE)
    done = tourscape(*shlex.split(command)[1:], "--json")
    assert printed_object(done) == result.summary()
    assert "replay" not in done.stderr
    exec(code, names := {})
    assert names["result"].model_dump(exclude={"seconds"}) == result.model_dump(exclude={"seconds"})


def test_a_recipe_names_only_the_parameters_that_were_changed():
    result = searched(uniform(6))
    assert "'local-search', seed=3, steps=9, moves='swap')" in as_python(result)
    assert as_command(result).count("--set") == 1


def test_a_recipe_refuses_a_parameter_that_holds_code():
    result = searched(uniform(6))
    forged = result.model_copy(update={"run": result.run.changed(parameters={"moves": "swap; echo hello"})})
    for recipe in (as_python, as_command):
        with pytest.raises(solvers.InputError, match="moves"):
            recipe(forged)


def test_the_command_runs_in_a_real_shell():
    result = dragged()
    command = as_command(result).replace("tourscape", shlex.join(map(str, TOURSCAPE)), 1) + " --json"
    done = subprocess.run(command, shell=True, cwd=ROOT, capture_output=True, text=True)
    assert printed_object(done) == result.summary()


@pytest.mark.parametrize(("change", "remark"), [({"seed": 99}, "differs"), ({"solver": "genie"}, "genie")])
def test_a_saved_run_keeps_its_result_when_the_replay_does_not(change, remark, tourscape, tmp_path):
    result = searched(uniform(20))
    result.model_copy(update={"run": result.run.changed(**change)}).save(tmp_path / "run")
    done = tourscape("solve", tmp_path / "run", "--json")
    assert printed_object(done)["tour"] == result.tour
    assert remark in done.stderr


def test_a_run_of_an_earlier_rule_is_printed_as_recorded_unless_more_is_asked(tourscape, tmp_path):
    link = fixtures.link("hopfield-learning-2-edited")
    old = stored.from_link(link)
    done = tourscape(*shlex.split(as_command(old))[1:], "--json")
    assert printed_object(done) == old.summary()
    assert re.fullmatch(r".*has changed.*length 2\.921.*memory = 0\.5, 0\.1, 0\.8\.\n", done.stderr)
    for options in (["--seed", 1], ["--steps", 50], ["--set", "rate=1"]):
        assert tourscape("solve", link, "--save", tmp_path / "run", *options).stderr == done.stderr
        assert open_run(tmp_path / "run").run.revision > old.run.revision
    refused = tourscape("solve", link, "--set", "memory=0.3")
    assert refused.returncode == 2
    assert "“memory” is gone" in refused.stderr


def test_options_override_a_saved_run(tourscape):
    cities = uniform(20)
    link = "http://127.0.0.1:8000/" + stored.to_link(searched(cities))
    for options, expected in [
        (["--steps", 30], solve(cities, "local-search", moves="swap", seed=3, steps=30)),
        (["--seed", 0], solve(cities, "local-search", moves="swap", seed=0)),
        (["--set", "moves=2-opt"], solve(cities, "local-search", moves="2-opt", seed=3)),
        (["--solver", "som"], solve(cities, "som", seed=3)),
    ]:
        printed = printed_object(tourscape("solve", link, "--json", *options))
        assert printed == {**expected.summary(), "seconds": printed["seconds"]}


def test_further_steps_keep_the_edits_and_another_seed_keeps_the_dragged_city(tourscape):
    result = dragged(steps=30)
    link = stored.to_link(result)
    assert load(link).points[2].tolist() == [2, 3]
    assert printed_object(tourscape("solve", link, "--json", "--steps", 60))["length"] == dragged().length
    again = printed_object(tourscape("solve", link, "--json", "--seed", 1))
    assert again["length"] == result.cities.length(again["tour"])


def test_a_saved_run_gives_its_cities(tourscape, tmp_path):
    result, path = dragged(), tmp_path / "cities.csv"
    result.save(path)
    assert open_run(path) == result
    assert load(path) == result.cities != result.run.problem
    assert printed_object(tourscape("inspect", path, "--json"))["length"] == result.cities.length(range(10))


def test_a_network_shows_its_neurons_and_has_no_map(tourscape, tmp_path):
    result = set_by_hand()
    link = stored.to_link(result)
    assert f"Neurons  {' '.join(map(str, result.neurons))}\n" in tourscape("solve", link).stdout
    for command in (["inspect", link], ["solve", link, "--plot", tmp_path / "a.png"], ["solve", link[:-9]]):
        done = tourscape(*command)
        assert (done.returncode, done.stdout) == (2, "")
