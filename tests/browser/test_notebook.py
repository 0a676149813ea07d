"""The shipped notebook runs in a real kernel, and its outputs work in a browser."""

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from tests.browser.actions import IS_PAINTED, named, press
from tests.servers import ROOT

NOTEBOOK = ROOT / "notebooks/first_steps.ipynb"


def read():
    return nbformat.read(NOTEBOOK, as_version=4)


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    """The address of a page with all the notebook's HTML outputs, one under the other."""
    notebook = NotebookClient(read(), timeout=600).execute(cwd=ROOT)
    shown = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert not [output.text for output in shown if output.get("name") == "stderr"]
    assert any("image/png" in output.get("data", {}) for output in shown)
    pieces = [output.get("data", {}).get("text/html", "") for output in shown]
    file = tmp_path_factory.mktemp("notebook") / "outputs.html"
    file.write_text('<!doctype html><meta charset="utf-8">' + "".join(pieces), "utf-8")
    return file.as_uri()


def test_it_is_stored_without_outputs():
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in read().cells)


def test_each_player_plays_by_itself(outputs, page):
    page.goto(outputs)
    network, own = (page.frame_locator("iframe").nth(index) for index in range(2))
    press(own, "Step", "Step")
    expect(named(own, "Step count")).to_have_attribute("data-step", "2")
    expect(own.locator("#sentence")).to_contain_text("9 cities to go")
    expect(named(network, "Step count")).to_have_attribute("data-step", "0")
    press(network, "Play")
    expect(named(network, "Step count")).not_to_have_attribute("data-step", "0")
    assert named(network, "Map").evaluate(IS_PAINTED)
    expect(page.locator("img:visible")).to_have_count(1)  # the experiment's figure


def test_without_scripts_there_are_still_maps_and_the_comparison(outputs, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(outputs)
    expect(page.locator("iframe:visible")).to_have_count(0)
    expect(page.locator("img:visible")).to_have_count(3)
    expect(page.locator("tbody td:first-child")).to_have_text(["wander", "hopfield-learning", "local-search"])
