"""The manual's examples run, and its links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from solvers.problems import presets
from tests.servers import ROOT, TOURSCAPE

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SOLVER_PAGE = ROOT / "docs/adding-a-solver.md"
NEEDS_MORE = (
    "serve",
    "--scheduler",
    "http",
    "FILE",
    "FOLDER",
    "lessons",
)  # a network, or the reader's own files


def name(page):
    return str(page.relative_to(ROOT))


def python_blocks(page):
    return re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def commands(page):
    lines = re.findall(r"^ *tourscape (\w.*)$", page.read_text("utf-8"), re.MULTILINE)
    return [line for line in lines if not any(word in line for word in NEEDS_MORE)]


def run(command, folder, **environment):
    done = subprocess.run(command, cwd=folder, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, f"{command}\n{done.stdout[-2000:]}{done.stderr[-2000:]}"


@pytest.fixture
def folder(tmp_path):
    """With small stand-ins for the files that the examples name."""
    points = (100 * presets.uniform(8).points).round().astype(int)
    (tmp_path / "cities.csv").write_text("x,y\n" + "".join(f"{x},{y}\n" for x, y in points))
    rows = "".join(f"{number} {x} {y}\n" for number, (x, y) in enumerate(points, 1))
    for file in ("cities.tsp", "berlin52.tsp"):
        (tmp_path / file).write_text(
            f"TYPE: TSP\nDIMENSION: 8\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n{rows}"
        )
    (tmp_path / "berlin52.opt.tour").write_text("TOUR_SECTION\n1 2 3 4 5 6 7 8 -1\n")
    (tmp_path / "capitals.tsv").write_text("France\tParis\t48.86\t2.35\nItaly\tRome\t41.9\t12.5\n")
    return tmp_path


@pytest.mark.parametrize(
    "page", [page for page in PAGES if python_blocks(page) and page != SOLVER_PAGE], ids=name
)
def test_python_examples_run_in_order(page, folder):
    run([sys.executable, "-c", "\n".join(python_blocks(page))], folder, PYTHONPATH=str(ROOT))


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=name)
def test_commands_run_in_order(page, folder):
    for line in commands(page):
        run([*TOURSCAPE, *shlex.split(line, comments=True)], folder, PYTHONPATH=str(ROOT))


def test_a_solver_is_one_file_and_one_line(tmp_path):
    for part in ("solvers", "tests"):
        shutil.copytree(ROOT / part, tmp_path / part)
    (tmp_path / "solvers/search/wander.py").write_text(python_blocks(SOLVER_PAGE)[0], "utf-8")
    line = re.search(r'^    "wander": .*\n', SOLVER_PAGE.read_text("utf-8"), re.MULTILINE)[0]
    registry = tmp_path / "solvers/registry.py"
    registry.write_text(registry.read_text("utf-8").replace("= {\n", "= {\n" + line, 1), "utf-8")
    run([sys.executable, "-m", "pytest", "-q", "tests/test_every_solver.py", "-k", "wander"], tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    text = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / target).exists(), target


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [name(page) for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in readme] == []
