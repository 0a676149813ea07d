import re
from pathlib import Path

from solvers import limits
from solvers.registry import SOLVERS, solver_class

PAGE = Path(__file__).parents[1] / "docs" / "limits.md"
UNITS = {"": 1, "KiB": 2**10, "MiB": 2**20, "GiB": 2**30}


def constants(module):
    return {name: value for name, value in vars(module).items() if name.isupper()}


def test_the_table_states_every_limit_as_the_code_has_it():
    rows = re.findall(r"^\| (`.+?`) \| (\S+) (\w*) ?\|", PAGE.read_text(encoding="utf-8"), re.MULTILINE)
    stated = {
        name: float(number.replace(",", "")) * UNITS[unit]
        for names, number, unit in rows
        for name in re.findall("`(.+?)`", names)
    }
    sizes = {name: solver_class(name).max_cities for name in SOLVERS}
    own_sizes = {name: size for name, size in sizes.items() if size != limits.CITIES or name in stated}
    assert stated == constants(limits) | own_sizes
