"""The built wheel is complete, and works away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.servers import ROOT, Server

PACKAGES = ("app", "solvers")


def files_in(root, folder):
    found = (path.relative_to(root) for path in (root / folder).rglob("*") if path.is_file())
    return {path for path in found if not any(part.startswith((".", "__pycache__")) for part in path.parts)}


def python(*arguments):
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy, because building leaves folders behind."""
    copy = tmp_path_factory.mktemp("source")
    for name in PACKAGES:
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    return copy


@pytest.fixture(scope="module")
def installed(source, tmp_path_factory):
    """Only Tourscape is installed here: its dependencies are those of the running Python."""
    site = tmp_path_factory.mktemp("site")
    python("-m", "build", "--wheel", "--no-isolation", source)
    (wheel,) = source.glob("dist/*.whl")
    python("-m", "pip", "install", "--no-deps", "--no-index", "--no-compile", "--target", site, wheel)
    return site


@pytest.mark.parametrize("package", PACKAGES)
def test_the_wheel_holds_every_file(source, installed, package):
    assert files_in(installed, package) == files_in(source, package)


def test_the_installed_command_serves_its_own_page_and_static_files(installed, tmp_path):
    static = installed / "app" / "static"
    script = next(static.rglob("*.js"))
    script.write_bytes(script.read_bytes() + b"// Only the installed copy has this line.\n")
    environment = {**os.environ, "PYTHONPATH": str(installed)}
    with Server(command=[installed / "bin" / "tourscape"], cwd=tmp_path, env=environment) as server:
        linked = re.findall(r'(?:src|href)="\.?(/static/[^"]+)"', server.get("/").decode())
        assert {".css", ".js"} <= {Path(address.partition("?")[0]).suffix for address in linked}
        assert all(map(server.get, linked))
        for path in files_in(static, "."):
            assert server.get(f"/static/{path.as_posix()}") == (static / path).read_bytes()
