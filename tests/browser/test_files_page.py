"""Cities in, and runs out."""

import json
import xml.etree.ElementTree as ET

import pytest
from PIL import Image
from playwright.sync_api import expect

from solvers import solve, stored
from tests.browser.actions import choose, expect_cities, named, press, upload, visit
from tests.servers import Server
from tests.stored import fixtures

SQUARE = "name,x,y\n<b>A,0,0\n=1+1,30,40\nC,30,0\nD,0,40\n"


@pytest.fixture
def explore(page, server):
    return visit(page, server.url)


def saved(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path()


def shared_link(page):
    press(page, "Share")
    expect(named(page, "Link to this run")).not_to_have_value("")
    return named(page, "Link to this run").input_value()


def test_the_optimum_is_proved_and_follows_the_cities(explore):
    expect(explore.locator("#optimum-kind")).to_have_text("Optimum (proved)")
    upload(explore, SQUARE)
    expect(explore.locator("#optimum")).to_have_text("140")
    press(explore, "Finish")
    expect(explore.locator("#excess")).to_have_text("0%: optimal")


def test_what_was_read_is_shown_and_can_be_corrected(explore):
    upload(explore, "10,179\n-5,-178\n20,-170\n0,170\n")
    expect(explore.locator("#reading")).to_contain_text("4 cities; distances: straight lines")
    explore.locator("[name=kind]").select_option("geographic")
    expect(explore.locator("#map-caption")).to_contain_text("lengths in km")


def test_pasted_cities_and_a_tour_file_are_read(explore):
    explore.evaluate(
        """text => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
        }""",
        SQUARE,
    )
    expect_cities(explore, 4)
    expect(explore.locator("#reading-rows")).to_contain_text("<b>A")
    upload(explore, "TYPE: TOUR\nTOUR_SECTION\n1 2 3 4\n-1\n", "mine.tour")
    expect(explore.locator("#hand-length")).to_contain_text("180")


def test_a_link_opens_the_same_step_of_an_edited_run(explore, new_page):
    press(explore, "Step", "Step")
    named(explore, "Distance weight, exact value").fill("0.8")
    explore.keyboard.press("Enter")
    press(explore, "Step")
    expect(named(explore, "Step count")).to_have_text("3")
    other = visit(new_page(), shared_link(explore))
    expect(named(other, "Step count")).to_have_text("3")
    expect(other.locator("#legend")).to_have_text(explore.locator("#legend").text_content())
    expect(other.get_by_role("alert")).to_have_count(0)


def test_a_saved_run_keeps_its_result_when_the_replay_differs(explore):
    result = json.loads(stored.to_file(solve([[0, 0], [3, 4], [3, 0], [0, 4]], "local-search")))
    upload(explore, json.dumps(result | {"tour": [0, 1, 2, 3], "length": 18}), "run.json")
    expect(explore.get_by_role("alert")).to_contain_text("differs")
    expect(explore.locator("#recorded-length")).to_have_text("18")
    expect(named(explore, "Best length")).to_have_text("14")


def test_a_run_of_an_earlier_rule_keeps_its_tour_and_says_so(page):
    old = stored.from_link(link := fixtures.link("hopfield-learning-2-edited"))
    with Server() as server:
        visit(page, f"{server.url}/{link}")
        expect(page.get_by_role("alert")).to_contain_text("has changed")
        assert stored.from_link(shared_link(page)) == old
        press(page, "Close", "Reset")
        expect(named(page, "Step count")).to_have_text("0")
        server.restart()
        page.reload()
        expect(page.locator("#outdated")).to_contain_text("memory = 0.5, 0.1, 0.8")
        expect(page.locator("#recorded-length")).to_have_text("2.921")
        assert stored.from_link(shared_link(page)).run.revision > old.run.revision
        page.get_by_label("Share the saved result").check()
        assert stored.from_file(saved(page, "Save as a file").read_bytes()) == old


def test_a_damaged_link_is_named_and_the_page_still_opens(page, server):
    visit(page, server.url + "/#run=eNpLzs")
    expect(page.get_by_role("alert")).to_contain_text("damaged")


def test_a_run_too_long_for_a_link_is_offered_as_a_file(explore):
    upload(explore, "\n".join(f"{(city * 0.7548776) % 1} {(city * 0.5698403) % 1}" for city in range(2000)))
    expect_cities(explore, 2000)
    press(explore, "Share")
    expect(explore.locator("#link-help")).to_contain_text("too large")
    assert len(stored.from_file(saved(explore, "Save as a file").read_bytes()).run.problem) == 2000


def test_figures_and_data_keep_names_as_text(explore):
    upload(explore, SQUARE)
    expect_cities(explore, 4)
    choose(explore, "local-search")
    press(explore, "Finish")
    expect(named(explore, "Best length")).to_have_text("140")
    shared_link(explore)
    assert {"<b>A", "=1+1"} <= set(ET.parse(saved(explore, "SVG")).getroot().itertext())
    assert Image.open(saved(explore, "PNG")).size == (1920, 1080)
    assert Image.open(saved(explore, "Animated GIF")).n_frames > 1
    assert "'=1+1" in saved(explore, "Tour as CSV").read_text("utf-8-sig")
    press(explore, "Copy as Python")
    expect(explore.locator("#snippet")).to_be_visible()
    assert "solvers" in explore.locator("#snippet").input_value()
