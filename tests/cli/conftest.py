import os
import subprocess
import sys

import pytest

from app.cli import main
from tests.commands import RECTANGLE


@pytest.fixture(autouse=True)
def _in_english(monkeypatch):
    monkeypatch.setenv("TOURSCAPE_LANGUAGE", "en")


@pytest.fixture
def cities(tmp_path):
    path = tmp_path / "cities.csv"
    path.write_text(RECTANGLE)
    return path


@pytest.fixture
def tourscape(monkeypatch, capsys):
    """The command in this process, which spares each test the loading of numba."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["tourscape", *map(str, arguments)])
        monkeypatch.setattr(os, "environ", dict(os.environ))
        with pytest.raises(SystemExit) as ended:
            main()
        return subprocess.CompletedProcess(arguments, ended.value.code, *capsys.readouterr())

    return run
