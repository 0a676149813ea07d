"""A result keeps its own cities and settings, whatever happens to the page or the server."""

import json

from playwright.sync_api import expect

from tests.browser.actions import expect_cities, named, press
from tests.browser.test_comparing_pages import line_up, race_at
from tests.browser.test_files_page import saved
from tests.servers import Server


def experiment_at(page, server):
    page.goto(server.url + "/experiment")
    expect(named(page, "Algorithm C")).to_be_visible()


def choose_cities(page, count):
    page.locator("summary", has_text="Cities").click()
    page.locator("#preset-count").fill(str(count))
    page.locator("#presets [value=random]").click()
    expect_cities(page, count)


def restart_and_reload(page, server):
    page.goto("about:blank")
    server.restart()
    page.goto(server.url + "/experiment")


def runs(page):
    return [run | {"seconds": 0} for run in json.loads(saved(page, "JSON").read_text())["runs"]]


def test_a_result_outlives_changes_to_the_form_a_cancel_and_restarts(page):
    with Server() as server:
        experiment_at(page, server)
        line_up(page, "Swap against 2-opt")
        press(page, "Run")
        progress, legend = page.locator("#progress-text"), page.locator("#findings-legend li")
        expect(progress).to_contain_text("200 of 200")
        before, names = runs(page), legend.all_text_contents()
        assert "swap" in names[0].lower()
        assert "2-opt" in names[1]

        press(page, "Remove A")
        choose_cities(page, 14)
        page.locator("[name=runs]").fill("90000")
        expect(page.locator("#findings-note")).to_contain_text("keeps its own")
        server.restart()
        press(page, "Shortest first")  # which only the new server can answer
        expect(page.locator("#by-length")).to_have_attribute("aria-pressed", "true")
        expect(progress).to_contain_text("200 of 200")
        expect(page.locator("#cancel")).to_be_disabled()
        assert (runs(page), legend.all_text_contents()) == (before, names)
        figure = saved(page, "SVG").read_text()
        assert "10 cities" in figure
        assert "14 cities" not in figure

        press(page, "Run")
        expect(progress).to_contain_text("of 90000")
        expect(page.locator("#trial-rows tbody tr")).to_have_count(50)
        press(page, "Cancel")
        expect(progress).to_contain_text("cancelled")
        before = runs(page)
        page.locator(".sweep select").first.select_option("moves")
        restart_and_reload(page, server)
        expect(progress).to_contain_text("cancelled")
        assert runs(page) == before
        assert f"Partial: only {len(before):,} of 90,000" in saved(page, "SVG").read_text()
        expect(page.locator("[name=runs]")).to_have_value("90000")
        expect(page.locator(".sweep select").first).to_have_value("moves")


def test_the_papers_table_keeps_its_own_optimum(page):
    with Server() as server:
        experiment_at(page, server)
        press(page, "The paper's table")
        note = page.locator("#findings-note")
        expect(note).to_contain_text("The optimum is")
        optimum = "The optimum is " + note.text_content().split("The optimum is ")[1].split()[0]
        choose_cities(page, 7)
        expect(note).to_contain_text(optimum)
        restart_and_reload(page, server)
        expect_cities(page, 7)
        expect(note).to_contain_text(optimum)
        expect(page.locator("#findings-facts")).to_contain_text("20 cities")


def test_a_lane_opens_in_explore_with_the_typed_seed(page, server):
    line_up(race_at(page, server), "Swap against 2-opt")
    expect(page.locator("#seed")).to_have_value("0")
    page.locator("#seed").fill("41")
    press(page, "Finish")
    expect(page.locator("#standings").get_by_text("stopped")).to_have_count(2)
    length = page.locator("#standings tbody tr", has_text="B").locator("td").nth(1).text_content()
    press(page, "Open B on its own")
    expect(named(page, "Best length")).to_have_text(length)
    expect(page.locator("#seed")).to_have_value("41")


def test_an_answer_from_the_server_leaves_a_half_typed_seed_alone(page, server):
    race_at(page, server)
    page.locator("#seed").fill("4")
    named(page, "Algorithm B").select_option("annealing")  # which leaves the focus where it is
    expect(page.locator("#standings tbody tr", has_text="B")).not_to_contain_text("no tour")
    expect(page.locator("#seed")).to_have_value("4")
