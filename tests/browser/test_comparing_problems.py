"""The race and the experiment on problems that are not tours."""

from playwright.sync_api import expect

import solvers
from solvers.stored import to_link
from tests.browser.actions import named, press
from tests.experiments.test_scoring import GRAPH
from tests.servers import Server

SUDOKU = solvers.Sudoku(
    puzzle="53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
)


def from_networks(page, server, problem, destination):
    link = to_link(solvers.solve(problem, steps=3))
    page.goto(f"{server.url}/network#{link.partition('#')[2] or link}")
    expect(named(page, "Step count")).to_have_attribute("data-step", "3")
    expect(named(page, "Algorithm")).to_have_value("binary-learning")
    page.goto(f"{server.url}/{destination}")
    expect(named(page, "Algorithm C")).to_have_value("binary-learning")


def test_a_race_takes_the_sudoku_of_networks_and_survives_a_restart(page):
    with Server() as server:
        from_networks(page, server, SUDOKU, "race")
        press(page, "Step", "Step")
        expect(named(page, "Step count")).to_have_text("2")
        server.restart()
        page.reload()
        expect(named(page, "Step count")).to_have_text("2")
        press(page, "Finish")
        standings = page.locator("#standings")
        expect(standings.locator("tbody tr", has_text="C")).to_contain_text("solved", timeout=60_000)
        expect(standings).to_contain_text("Rules still broken")
        expect(standings).not_to_contain_text("Excess")
        expect(named(page, "State of A")).to_be_visible()
        page.get_by_role("button", name="Share").click()
        with page.expect_download(timeout=60_000) as download:
            page.locator("#save-replay").click()
        page.keyboard.press("Escape")
        press(page, "Open C on its own")
        page.wait_for_url("**/network")
        expect(named(page, "Algorithm")).to_have_value("binary-learning")
    page.goto("about:blank")
    page.set_content(download.value.path().read_text("utf-8"))
    expect(page.locator("#standings")).to_contain_text("Rules still broken")


def test_a_ready_made_puzzle_brings_its_line_up(page, server):
    page.goto(server.url + "/race")
    expect(named(page, "Algorithm C")).to_have_value("hopfield-learning")
    page.get_by_text("Puzzles", exact=True).click()
    page.locator("#other-problems button[value*=cut]").first.click()
    expect(named(page, "Algorithm C")).to_have_value("binary-learning")
    expect(page.get_by_text("Whose cut is largest")).to_be_visible()


def test_an_experiment_on_a_cut_names_it_and_goes_back_to_cities(page, server):
    from_networks(page, server, GRAPH, "experiment")
    page.get_by_label("Runs of each").fill("4")
    page.locator("[name=time_limit]").fill("0.02")
    page.locator("#start").click()
    expect(page.locator("#progress-text")).to_contain_text("12 of 12", timeout=120_000)
    expect(page.locator("#groups")).to_contain_text("mean cut")
    expect(page.locator("#findings-note")).to_contain_text("not proved")
    page.get_by_text("Cities", exact=True).click()
    page.locator("#presets button").first.click()
    expect(named(page, "Algorithm C")).to_have_value("hopfield-learning")
    page.locator("#trial-rows tbody tr").first.click()
    page.wait_for_url("**/network")
    expect(named(page, "Algorithm")).to_have_value("binary-descent")
