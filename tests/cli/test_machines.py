"""The command on a machine that is short of something."""

import os
import resource
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from unittest.mock import Mock

import numba
import pytest

from app.cli.compiling_ahead import compile_ahead
from tests.servers import ROOT, TOURSCAPE, Server


@pytest.mark.parametrize(
    "command",
    [
        "--help",
        "solvers",
        "inspect {} --json",
        "solve {} --solver hopfield --steps 1",
        "experiment {} --solver hopfield --runs 1 --json",
    ],
)
def test_a_full_standard_output_gets_one_line(tourscape, cities, monkeypatch, command):
    with open("/dev/full", "w") as full:
        monkeypatch.setattr(sys, "stdout", full)
        done = tourscape(*command.format(cities).split())
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1] == "Cannot write to standard output: No space left on device."


@pytest.mark.parametrize("command", ["--help", "serve --no-browser --port 0"])
def test_a_closed_pipe_gets_one_line(command):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer) as pipe:
        done = subprocess.run([*TOURSCAPE, *command.split()], stdout=pipe, stderr=subprocess.PIPE, timeout=60)
    assert (done.returncode, done.stderr) == (2, b"Cannot write to standard output: Broken pipe.\n")


def test_a_full_standard_error_does_not_cost_the_result(tourscape, cities, monkeypatch):
    options = ("--solver", "hopfield", "--steps", 0, "--tour-out", cities.with_name("none.tour"))
    with open("/dev/full", "w") as full:
        monkeypatch.setattr(sys, "stderr", full)
        done = tourscape("solve", cities, *options)
    assert done.returncode == 2
    assert "Status" in done.stdout


def test_nothing_is_compiled_ahead_that_could_not_be_kept(monkeypatch):
    worker = Mock()
    compile_ahead(worker)
    assert worker.submit.call_count == 1
    monkeypatch.setattr(numba, "njit", lambda **_: Mock(side_effect=RuntimeError("no locator available")))
    compile_ahead(worker)
    assert worker.submit.call_count == 1


def test_the_server_overcomes_few_open_files_and_wrong_file_types():
    script = """
import mimetypes, resource
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 1000))
for ending in (".css", ".js", ".svg"):
    mimetypes.add_type("text/plain", ending)
from app.cli import main
main()
"""
    with Server(command=[sys.executable, "-c", script]) as server:
        assert resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE) == (1000, 1000)
        for ending, kind in (("css", "text/css"), ("js", "text/javascript"), ("svg", "image/svg+xml")):
            path = next((ROOT / "app/static").rglob(f"*.{ending}")).relative_to(ROOT / "app")
            with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
                connection.request("GET", f"/{path}")
                assert connection.getresponse().headers.get_content_type() == kind
