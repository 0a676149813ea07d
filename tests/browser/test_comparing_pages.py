"""The race and the experiment."""

import csv
import json
import xml.etree.ElementTree as ET

import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, expect_cities, named, press, upload, visit
from tests.browser.test_files_page import saved
from tests.servers import Server


def race_at(page, server):
    page.goto(server.url + "/race")
    expect(page.locator("#standings tbody tr")).to_have_count(3)
    return page


@pytest.fixture
def experiment(page, server):
    page.goto(server.url + "/experiment")
    expect(named(page, "Algorithm C")).to_be_visible()
    return page


def line_up(page, name):
    page.get_by_text("Line-ups").click()
    press(page, name)


def test_a_race_runs_to_its_standings_and_steps_back(page, server):
    line_up(race_at(page, server), "Swap against 2-opt")
    expect(page.locator("#standings tbody tr")).to_have_count(2)
    press(page, "Finish")
    expect(page.locator("#standings").get_by_text("stopped")).to_have_count(2)
    laps = int(named(page, "Step count").text_content())
    press(page, "Step back")
    expect(named(page, "Step count")).to_have_text(str(laps - 1))
    press(page, "Add one")
    expect(named(page, "Algorithm C")).to_have_value("local-search")


def test_a_race_takes_explores_cities_and_survives_a_restart(page):
    with Server() as server:
        upload(visit(page, server.url), "x,y\n0,0\n30,40\n30,0\n0,40\n")
        expect_cities(page, 4)
        race_at(page, server)
        expect(page.locator("#race-optimum")).to_contain_text("140")
        press(page, "Step", "Step")
        expect(named(page, "Step count")).to_have_text("2")
        server.restart()
        press(page, "Step")
        expect(named(page, "Step count")).to_have_text("3")


def test_the_papers_figure_sets_the_claim_beside_both_rules(experiment):
    press(experiment, "The paper's figure")
    expect(experiment.locator("#progress-text")).to_contain_text("200 of 200", timeout=120_000)
    note = experiment.locator("#findings-note")
    expect(note).to_contain_text("100% optimal after 23 steps. Measured for A: only")
    step = json.loads(saved(experiment, "JSON").read_text())["summary"]["groups"][1]["optimal_after"][
        "all_found"
    ]
    expect(note).to_contain_text(f"B: all 100 starts have found the optimum by learning step {step},")
    rows = list(csv.DictReader(saved(experiment, "CSV").read_text("utf-8-sig").splitlines()))
    valid = sum(bool(row["length"]) for row in rows[:100])
    expect(experiment.locator("#groups td").nth(2)).to_contain_text(f"{valid}%")
    assert {"the paper's claim: 23", f"B: all by {step}"} <= set(
        ET.parse(saved(experiment, "SVG")).getroot().itertext()
    )


def test_a_run_opens_in_explore_with_the_same_result(experiment):
    line_up(experiment, "Swap against 2-opt")
    press(experiment, "Run")
    expect(experiment.locator("#progress-text")).to_contain_text("200 of 200")
    length = experiment.locator("#trial-rows tbody tr").nth(7).locator("td").nth(1).text_content()
    press(experiment, "Seed 7")
    expect(named(experiment, "Best length")).to_have_text(length)
    expect(experiment.get_by_role("alert")).to_have_count(0)


def test_the_papers_table_shows_either_rule_and_exports(experiment):
    press(experiment, "The paper's table")
    expect_cities(experiment, 20)
    expect(experiment.locator("#findings-note")).to_contain_text("our guess at the bias")
    rows = list(csv.DictReader(saved(experiment, "CSV").read_text("utf-8-sig").splitlines()))
    learned = [row for row in rows if row["solver"] == "hopfield-learning"]
    shown = experiment.locator("#paper-rows tbody tr")
    expect(shown).to_have_count(len(rows) - len(learned))
    experiment.locator("#findings-tabs button").nth(1).click()
    expect(shown).to_have_count(len(learned))
    press(experiment, "Only new bests")
    expect(shown).to_have_count(1 + sum(row["new_best"] == "True" for row in learned[1:]))
    length = shown.last.locator("td").nth(3).text_content()
    shown.last.click()
    expect(named(experiment, "Best length")).to_have_text(length)


def test_a_sweep_has_a_group_for_each_cell(experiment):
    press(experiment, "Where do tours stop being valid?")
    expect(experiment.locator("#progress-text")).to_contain_text("1120 of 1120")
    expect(experiment.locator("#groups tbody tr")).to_have_count(56)


def test_cancelling_keeps_what_is_done(experiment):
    experiment.locator("[name=runs]").fill("20000")
    press(experiment, "Run")
    expect(button(experiment, "Seed 0")).to_be_visible()
    press(experiment, "Cancel")
    expect(experiment.locator("#progress-text")).to_contain_text("cancelled")
    expect(button(experiment, "Seed 0")).to_be_visible()
