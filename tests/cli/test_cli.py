"""The `tourscape` command, run as a user would run it."""

import json
import math
import os
import pty
import shlex
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import pytest

from app.cli.serve import _listening
from solvers import load, solve
from solvers.problems.presets import uniform
from solvers.problems.samples import sample
from solvers.registry import BUILT_IN, DEFAULT_SOLVER, SOLVERS, solver_class
from tests.commands import RECTANGLE, printed_object
from tests.servers import PATIENCE, ROOT, TOURSCAPE, Server


def test_json_is_one_object_with_the_shortest_tour(tourscape, cities):
    result = printed_object(tourscape("solve", cities, "--json", "--seed", 5))
    assert (result["cities"], result["seed"], result["solver"]) == (6, 5, DEFAULT_SOLVER)
    assert result["status"] == "finished"
    assert result["length"] == load(cities).length(result["tour"]) == 20
    assert result["seconds"] >= 0


def test_options_mean_what_they_mean_in_python(tourscape, tmp_path):
    path = tmp_path / "random.csv"
    path.write_text("".join(f"{x},{y}\n" for x, y in uniform(20).points))
    options = ["--solver", "local-search", "--set", "moves=swap", "--seed", 3, "--steps", 40]
    result = printed_object(tourscape("solve", path, "--json", *options))
    expected = solve(load(path), "local-search", moves="swap", seed=3, steps=40).summary()
    assert result == {**expected, "seconds": result["seconds"]}
    assert result["status"] == "step-limit"


def test_a_run_without_a_valid_tour_is_no_error(tourscape, cities):
    command = ["solve", cities, "--solver", "hopfield", "--steps", 0]
    result = printed_object(tourscape(*command, "--json"))
    assert (result["tour"], result["length"]) == (None, None)
    assert "no valid tour" in tourscape(*command).stdout


def test_a_person_reads_the_length_and_the_names_in_order(tourscape, cities):
    rows = dict(line.split(maxsplit=1) for line in tourscape("solve", cities).stdout.splitlines())
    around = ["Ash", "Cedar", "Fir", "Birch", "Oak", "Elm", "Ash"]
    assert rows["Length"] == "20"
    assert rows["Tour"].split(" → ") in (around, around[::-1])


def test_names_stay_text(tourscape, cities):
    cities.write_text(RECTANGLE.replace("Ash", "[bold]A{x}[/]").replace("Oak", "O\x1b[2Jak"))
    printed = tourscape("solve", cities).stdout
    assert "[bold]A{x}[/]" in printed
    assert "[2Jak" in printed
    assert "\x1b" not in printed
    assert "\x1b" not in tourscape("solve", "\x1b[2J.csv").stderr


def test_the_readers_choices_are_options(tourscape, cities):
    cities.write_text("p;q;r;who\n9;0,0;0;Ash\n7;1,5;0;Elm\n1;1,5;2;Oak\n")
    choices = ["--columns", "q,3", "--name-column", "who", "--header", "yes", "--decimal", "comma"]
    printed = tourscape("solve", cities, *choices, "--kind", "planar").stdout
    assert "Length  6\n" in printed
    assert "Ash → Elm → Oak" in printed
    on_globe = printed_object(tourscape("solve", cities, *choices, "--kind", "geographic", "--json"))
    assert on_globe["length"] == pytest.approx(6 * 6371 * math.pi / 180, rel=0.01)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        (["--solver", "genie"], "genie"),
        (["--set", "wishes=3"], "wishes"),
        (["--set", "wishes"], "KEY=VALUE"),
        (["--solver", "local-search", "--set", "moves=leap"], "leap"),
        (["--seed", "-1"], "seed"),
        (["--seed", "many"], "--seed"),
        (["--steps", "-1"], "steps"),
        (["--time-limit", "nan"], "time_limit"),
        (["--kind", "round"], "kind"),
        (["--columns", "x,height"], "height"),
    ],
)
def test_bad_input_is_named_with_status_2(tourscape, cities, options, named):
    done = tourscape("solve", cities, "--json", *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert named in done.stderr


def test_errors_follow_the_language(tourscape, monkeypatch):
    assert "Cannot read “nowhere.csv”" in tourscape("solve", "nowhere.csv").stderr
    monkeypatch.setenv("TOURSCAPE_LANGUAGE", "zh")
    assert "无法读取“nowhere.csv”" in tourscape("solve", "nowhere.csv").stderr


@pytest.mark.parametrize("name", SOLVERS)
def test_listed_defaults_can_be_typed_after_set(tourscape, tmp_path, name):
    assert f"\n{name} " in tourscape("solvers").stdout
    table = tourscape("solvers", name).stdout.split("\n\n")[1]
    defaults = dict(row.split()[:2] for row in table.splitlines()[1:])
    assert list(defaults) == list(solver_class(name).parameters_model.model_fields)
    assignments = [f"--set={key}={value}" for key, value in defaults.items()]
    solve(sample(solver_class(name).problem_kinds[0]), name, steps=0).save(tmp_path / "run.json")
    assert tourscape("solve", tmp_path / "run.json", "--steps", 1, *assignments).returncode == 0


def python(code, *arguments):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)


def test_help_loads_no_heavy_library():
    code = "import sys, atexit, app.cli; atexit.register(lambda: print(*sys.modules)); app.cli.main()"
    printed = python(code, "solve", "--help").stdout
    assert "--time-limit" in printed
    assert not {"numpy", "numba", "fastapi", "uvicorn"} & set(printed.split())


def test_after_compile_no_solver_compiles_again(tourscape, cities):
    assert tourscape("compile").stdout.count("ready") == len(BUILT_IN)
    code = """
import sys, solvers, solvers.registry, app.cli.progress
from solvers.problems.samples import sample
with app.cli.progress.announcing_compilation():
    for name in solvers.registry.SOLVERS:
        kind = solvers.registry.solver_class(name).problem_kinds[0]
        solvers.solve(solvers.load(sys.argv[1]) if kind == "cities" else sample(kind), name)
"""
    assert python(code, cities).stderr == ""


def test_compiling_is_announced_once():
    code = """
import numba, app.cli.progress
with app.cli.progress.announcing_compilation():
    numba.njit(lambda: 1)(), numba.njit(lambda: 2)()
"""
    assert python(code).stderr.count("Compiling") == 1


def test_a_long_run_shows_a_bar_and_ctrl_c_keeps_its_best_tour(tmp_path):
    path = tmp_path / "random.csv"
    path.write_text("".join(f"{x},{y}\n" for x, y in uniform(100).points))
    screen, terminal = pty.openpty()
    command = [*TOURSCAPE, "solve", path, "--json", "--time-limit", str(PATIENCE)]
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "100"}
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, stderr=terminal) as run:
        os.close(terminal)
        seen = b""
        while b"best length" not in seen:
            more = os.read(screen, 4096)
            assert more
            seen += more
        run.send_signal(signal.SIGINT)
        with suppress(OSError):  # how Linux says that the terminal has closed
            while os.read(screen, 4096):
                pass
        result = json.load(run.stdout)
    os.close(screen)
    assert run.returncode == 130
    assert result["tour"] == solve(load(path), steps=result["steps"]).tour


def test_a_busy_port_is_refused(tourscape):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        done = tourscape("serve", "--no-browser", "--port", port)
    assert done.returncode == 2
    assert f"port {port}" in done.stderr
    assert tourscape("serve", "--port", 65536).returncode == 2


def test_the_listener_is_one_that_asyncio_serves_without_delay():
    with _listening("127.0.0.1", 0) as listener:
        assert listener.proto == socket.IPPROTO_TCP


def test_the_server_returns_on_its_port_and_stops_quietly_with_a_socket_open():
    with Server() as server:
        url = server.url
        with socket.create_connection(("127.0.0.1", server.port)):
            server.restart()
        assert server.url == url
        with socket.create_connection(("127.0.0.1", server.port)):
            assert server.stop() == 0
        assert server.output.splitlines() == [f"Tourscape is at {url}/ (Ctrl-C stops it)."]


def test_the_browser_opens_once_the_page_answers(tmp_path):
    script = tmp_path / "browser.py"
    script.write_text(
        "import sys, httpx; print('Opened', httpx.get(sys.argv[1], trust_env=False).status_code)"
    )
    environment = {**os.environ, "BROWSER": shlex.join([sys.executable, str(script), "%s"])}
    with Server(env=environment, open_browser=True) as server:
        assert server.wait_for(r"Opened (\d+)\n")[1] == "200"
