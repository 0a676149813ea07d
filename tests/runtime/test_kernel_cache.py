"""An upgrade finds the kernels that the last release cached."""

import os
import subprocess
import sys

from tests.servers import ROOT

OUTER = """
from typing import NamedTuple
from inner import half
from solvers.kernel import kernel

class {name}(NamedTuple):
    value: float

@kernel
def outer(held):
    return half(held.value)

print(outer({name}(8.0)))
"""
INNER = """
from solvers.kernel import kernel

@kernel
def half(value):
    return value / {divisor}
"""


def test_neither_a_renamed_type_nor_a_changed_callee_meets_a_stale_entry(tmp_path):
    for name, divisor in (("Old", 2), ("Renamed", 2), ("Renamed", 16)):
        (tmp_path / "outer.py").write_text(OUTER.format(name=name))
        (tmp_path / "inner.py").write_text(INNER.format(divisor=divisor))
        command, environment = [sys.executable, "-c", "import outer"], os.environ | {"PYTHONPATH": str(ROOT)}
        assert float(subprocess.check_output(command, cwd=tmp_path, env=environment)) == 8 / divisor
