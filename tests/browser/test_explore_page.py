import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    BRISK,
    TEN,
    button,
    choose,
    drag,
    expect_cities,
    finish,
    named,
    pause,
    press,
    spot,
    upload,
    visit,
)
from tests.servers import ROOT, Server

SQUARE = "name,x,y\n<b>A</b>,0,0\nB,30,40\nC,30,0\nD,0,40\n"


@pytest.fixture
def explore(page, server):
    return visit(page, server.url)


def place(page, spots):
    press(page, "Clear cities")
    expect_cities(page, 0)
    for x, y in spots:
        page.mouse.click(*spot(page, "Map", x, y))
    expect_cities(page, len(spots))


def test_click_ten_cities_play_escape_step_back_and_reload(explore):
    page, best, count = explore, named(explore, "Best length"), named(explore, "Step count")
    place(page, TEN)
    page.mouse.click(*spot(page, "Speed", BRISK, 0.5))
    press(page, "Play")
    # These look at every frame, so that no brief phase is missed.
    shown = "best => best.textContent !== '—' && best.textContent"
    first = page.wait_for_function(shown, arg=best.element_handle()).json_value()
    page.wait_for_function(
        "() => document.querySelector('#phases [aria-current]')?.textContent.includes('Escape')"
    )
    expect(best).not_to_have_text(first)
    reached = pause(page)
    assert float(best.text_content()) < float(first)
    press(page, "Step back")
    expect(count).to_have_text(str(reached - 1))
    sentence = page.locator("#sentence").text_content()
    page.reload()
    expect(count).to_have_text(str(reached - 1))
    expect(page.locator("#sentence")).to_have_text(sentence)
    expect_cities(page, 10)


def test_the_page_fits_a_projector_and_uses_each_name_once(explore):
    assert explore.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    ) == [1366, 768]
    names = re.findall(r'^\s*- \w+ "([^"]+)"', explore.locator("body").aria_snapshot(), re.MULTILINE)
    buttons = ["Play", "Step", "Step back", "Reset", "Finish", "Clear cities"]
    for name in [*buttons, "Algorithm", "Map", "Neurons", "Energy", "Step count", "Best length"]:
        assert names.count(name) == 1, name


def test_keys_and_a_clicker_drive_the_run(explore):
    count = named(explore, "Step count")
    press(explore, "Step")
    for key, expected in [("ArrowRight", 2), ("PageDown", 3), ("ArrowLeft", 2), ("PageUp", 1)]:
        explore.keyboard.press(key)
        expect(count).to_have_text(str(expected))
    explore.keyboard.press("Space")
    expect(button(explore, "Pause")).to_be_visible()


def test_dragging_along_the_chart_rewinds(explore):
    finish(explore)
    end = int(named(explore, "Step count").get_attribute("data-step"))
    drag(explore, spot(explore, "Energy", 0.9, 0.5), spot(explore, "Energy", 0.3, 0.5))
    explore.wait_for_function("end => document.getElementById('step-count').dataset.step < end / 3", arg=end)


def test_cities_can_be_dragged_deleted_and_brought_back(explore):
    place(explore, TEN[:5])
    before = finish(explore)
    drag(explore, spot(explore, "Map", *TEN[0]), spot(explore, "Map", 0.4, 0.4))
    expect(named(explore, "Step count")).to_have_text("0")
    explore.mouse.click(*spot(explore, "Map", *TEN[2]), button="right")
    expect_cities(explore, 4)
    press(explore, "Undo", "Undo")
    expect(named(explore, "Best length")).not_to_have_text("—")
    assert float(named(explore, "Best length").text_content()) == before


def test_cities_can_be_placed_by_keyboard_and_by_touch(new_page, server):
    page = visit(new_page(has_touch=True, viewport={"width": 390, "height": 844}), server.url)
    press(page, "Clear cities")
    expect_cities(page, 0)
    page.touchscreen.tap(*spot(page, "Map", 0.2, 0.2))
    expect_cities(page, 1)
    named(page, "Map").focus()
    page.keyboard.press("Enter")
    expect_cities(page, 2)
    page.keyboard.press("Delete")
    expect_cities(page, 1)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_pointing_at_a_neuron_shows_its_numbers(explore):
    press(explore, "Step")
    explore.mouse.move(*spot(explore, "Neurons", 0.5, 0.5))
    expect(explore.locator("#detail")).to_contain_text(re.compile(r"City \w at stop \d"))


@pytest.mark.parametrize("solver", ["elastic", "local-search"])
def test_an_imported_file_is_solved(explore, solver):
    upload(explore, SQUARE)
    expect_cities(explore, 4)
    choose(explore, solver)
    press(explore, "Finish")
    expect(named(explore, "Best length")).to_have_text("140")


def test_a_bad_file_or_parameter_is_named_and_loses_nothing(explore):
    place(explore, TEN[:4])
    upload(explore, "x,y\n0,0\n1,nan\n2,2\n")
    expect(explore.get_by_role("alert")).to_contain_text("nan")
    press(explore, "Done")
    named(explore, "Temperature, exact value").fill("1e9")
    explore.keyboard.press("Enter")
    expect(explore.get_by_role("alert")).to_contain_text("“Temperature”")
    expect_cities(explore, 4)


def test_the_page_restores_its_run_after_a_server_restart(page):
    with Server() as server:
        visit(page, server.url)
        place(page, TEN[:7])
        press(page, "Step", "Step")
        named(page, "Distance weight, exact value").fill("0.8")
        page.keyboard.press("Enter")
        press(page, "Step")
        expect(named(page, "Step count")).to_have_text("3")
        energy = page.locator("#legend").text_content()
        server.kill()
        expect(page.locator("#waiting")).to_contain_text("reconnecting")
        server.start()
        press(page, "Step back")
        expect(named(page, "Step count")).to_have_text("2")
        press(page, "Step")
        expect(page.locator("#legend")).to_have_text(energy)
        expect_cities(page, 7)


def test_a_tour_drawn_by_hand_is_measured_and_polished(explore):
    corners = [(0.2, 0.2), (0.8, 0.8), (0.8, 0.2), (0.2, 0.8)]
    place(explore, corners)
    press(explore, "Draw a tour")
    for corner in corners:
        explore.mouse.click(*spot(explore, "Map", *corner))
    expect(explore.locator("#hand-length")).to_be_visible()
    crossed = explore.locator("#hand-length").text_content().split()[0]
    press(explore, "polish it")
    expect(explore.locator("#facts")).to_contain_text("your own tour")
    expect(named(explore, "Best length")).to_have_text(crossed)
    press(explore, "Finish")
    expect(named(explore, "Best length")).not_to_have_text(crossed)


def test_numbers_are_written_as_in_python(explore):
    values, written = zip(*json.loads((ROOT / "tests/number_formats.json").read_text("utf-8")), strict=True)
    script = "async values => values.map((await import('./static/js/base/words.js')).formatNumber)"
    assert tuple(explore.evaluate(script, list(values))) == written
