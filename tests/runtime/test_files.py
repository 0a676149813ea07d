"""A file is replaced whole or not at all."""

import os
import resource
import stat
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from solvers.runtime.files import allow_many_open_files, write_file
from solvers.text import InputError


@contextmanager
def disk_of(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.fixture
def good():
    """A file of an ordinary user's, since no permission stops root."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "good").write_bytes(b"old")
            yield Path(folder, "good")
    finally:
        os.seteuid(user)


@pytest.mark.parametrize("folder_mode", [0o700, 0o500], ids=["open folder", "closed folder"])
def test_a_file_survives_a_full_disk_and_keeps_its_permissions(good, folder_mode):
    good.chmod(0o640)
    good.parent.chmod(folder_mode)
    with pytest.raises(InputError, match="Cannot write"), disk_of(4096):
        write_file(good, bytes(5000))
    assert good.read_bytes() == b"old"
    for data in (b"longer", b"s"):
        write_file(good, data)
        assert (good.read_bytes(), stat.S_IMODE(good.stat().st_mode)) == (data, 0o640)
    assert list(good.parent.iterdir()) == [good]


def test_a_read_only_file_is_refused(good):
    good.chmod(0o444)
    with pytest.raises(InputError, match="Permission denied"):
        write_file(good, b"new")
    assert good.read_bytes() == b"old"


def test_a_symbolic_link_stays_one(good):
    link = good.with_name("link")
    link.symlink_to(good.name)
    write_file(link, b"new")
    assert (link.is_symlink(), good.read_bytes()) == (True, b"new")


def test_standard_output_is_added_to_where_the_shell_sent_it(tmp_path):
    log = tmp_path / "log"
    log.write_text("1")
    script = "from solvers.runtime.files import write_file; write_file('/dev/stdout', b'2'); print(3)"
    with log.open("a") as output:
        subprocess.run([sys.executable, "-c", script], stdout=output, check=True)
    assert log.read_text() == "123\n"


@pytest.mark.parametrize(
    ("soft", "hard", "most", "raised"),
    [
        (256, 2**63 - 1, 10_240, [10_240]),
        (256, -1, 5000, [4096]),
        (256, 500, 500, [500]),
        (20_000, -1, 0, []),
    ],
)
def test_the_limit_on_open_files_rises_as_far_as_the_system_lets_it(monkeypatch, soft, hard, most, raised):
    granted = []

    def set_limit(_, limits):
        if limits[0] > most:
            raise ValueError("current limit exceeds maximum limit")
        granted.append(limits[0])

    monkeypatch.setattr(resource, "getrlimit", lambda _: (soft, hard))
    monkeypatch.setattr(resource, "setrlimit", set_limit)
    allow_many_open_files()
    assert granted == raised
