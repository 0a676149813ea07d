"""The cache gives the code that the source now says, or compiles it again."""

import os
import subprocess
import sys

import pytest

from tests.servers import ROOT

OUTER = """
from typing import NamedTuple
import constants
from constants import Colour
from inner import part
from solvers.kernel import kernel

class {name}(NamedTuple):
    {first}: float
    {second}: float

@kernel
def outer(held):
    return part(held.value) + Colour.RED.value + constants.OFFSET

print(outer({name}(value=8.0, other=-1.0)), len(outer.stats.cache_misses))
"""
INNER = """
from solvers.kernel import inner_kernel

@inner_kernel
def part(value):
    return value / {divisor}
"""
CONSTANTS = """
from enum import IntEnum

OFFSET = {offset}

class Colour(IntEnum):
    RED = {red}
"""
PLAIN = {"name": "Held", "first": "value", "second": "other", "divisor": 2, "offset": 0, "red": 0}


def run(folder, environment=None, **changes):
    """The kernel's answer, and whether it had to be compiled."""
    for name, source in (("outer", OUTER), ("inner", INNER), ("constants", CONSTANTS)):
        (folder / f"{name}.py").write_text(source.format(**PLAIN | changes))
    variables = {**os.environ, "NUMBA_CACHE_DIR": "", "PYTHONPATH": str(ROOT), **(environment or {})}
    output = subprocess.check_output([sys.executable, "-B", "-c", "import outer"], cwd=folder, env=variables)
    answer, misses = output.split()
    return float(answer), misses != b"0"


def test_a_change_to_anything_that_a_kernel_reads_compiles_it_again(tmp_path):
    assert run(tmp_path) == (4, True)
    assert run(tmp_path, name="Renamed") == (4, True)
    assert run(tmp_path, first="other", second="value") == (4, True)
    assert run(tmp_path, divisor=16) == (0.5, True)
    assert run(tmp_path, red=3) == (7, True)
    assert run(tmp_path, offset=10) == (14, True)
    assert run(tmp_path) == (4, False)


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:500] + bytes(50) + data[550:]])
def test_a_damaged_entry_is_replaced(tmp_path, damage):
    run(tmp_path)
    (entry,) = tmp_path.glob("__pycache__/*.nbc")
    entry.write_bytes(damage(entry.read_bytes()))
    assert [run(tmp_path), run(tmp_path)] == [(4, True), (4, False)]


def test_with_nowhere_to_write_it_runs_uncached(tmp_path):
    blocked = tmp_path / "__pycache__"  # a file in a folder's place stops even root
    blocked.touch()
    homeless = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"), str(blocked))
    assert [run(tmp_path, homeless), run(tmp_path, homeless)] == [(4, True), (4, True)]
