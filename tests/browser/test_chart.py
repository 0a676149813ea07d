"""The chart's axis, zoom and rewinding, and the figures that are exported."""

import xml.etree.ElementTree as ET

import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, drag, finish, named, pause, press, spot, visit
from tests.browser.test_files_page import saved
from tests.browser.test_presenting_page import present

_NOTE_WORDS = """() => {
  const write = CanvasRenderingContext2D.prototype.fillText;
  window.written = new Set();
  CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    if (this.canvas.id === "chart") written.add(text);
    write.call(this, text, ...rest);
  };
}"""


@pytest.fixture
def explore(page, server):
    return visit(page, server.url)


def window(page):
    return [int(step) for step in named(page, "Energy").get_attribute("data-steps").split()]


def step(page):
    return int(named(page, "Step count").get_attribute("data-step"))


def expect_window(page, first, last):
    expect(named(page, "Energy")).to_have_attribute("data-steps", f"{first} {last}")


def test_the_axis_is_in_the_chosen_unit_and_extra_curves_wait(explore):
    explore.evaluate(_NOTE_WORDS)
    press(explore, "Next minimum", "Next minimum")
    explore.wait_for_function("() => written.has('sweep') && written.has('10')")
    explore.select_option("#unit", label="minimum")
    explore.wait_for_function("() => written.has('minimum') && written.has('1')")
    expect(explore.locator("#legend")).not_to_contain_text("original weights")
    press(explore, "More curves")
    expect(explore.locator("#legend")).to_contain_text("original weights")


def test_a_finished_run_zooms_to_its_start_and_a_new_one_is_not_squashed(explore):
    finish(explore)
    end = step(explore)
    press(explore, "Zoom in on the chart", "Zoom in on the chart")
    expect_window(explore, 0, end // 16)
    explore.mouse.click(*spot(explore, "Energy", 0.5, 0.3))
    explore.wait_for_function("end => document.getElementById('step-count').dataset.step < end", arg=end / 16)
    named(explore, "Energy").press("Shift+ArrowRight")
    explore.wait_for_function("() => !document.getElementById('chart').dataset.steps.startsWith('0 ')")
    explore.keyboard.press("0")
    expect_window(explore, 0, end)
    explore.mouse.wheel(0, -500)
    expect(button(explore, "Whole run")).to_be_enabled()
    assert 0 < window(explore)[0] < end / 2

    press(explore, "New seed", "Play")
    expect(button(explore, "Whole run")).to_be_disabled()
    explore.wait_for_function("() => document.getElementById('step-count').dataset.step > 50")
    pause(explore)
    assert window(explore)[1] <= 2 * step(explore)


def test_withheld_rewinding_does_not_work_through_the_chart(page, server):
    visit(page, f"{server.url}?embed&hide=step-back")
    press(page, "Next minimum")
    expect(named(page, "Best length")).not_to_have_text("—")
    before = step(page)
    drag(page, spot(page, "Energy", 0.8, 0.3), spot(page, "Energy", 0.3, 0.3))
    named(page, "Energy").press("Home")
    press(page, "Step")
    page.wait_for_function("was => document.getElementById('step-count').dataset.step != was", arg=before)
    assert step(page) > before


def test_a_follower_sees_the_presenters_window(explore, new_page):
    follower = visit(new_page(), present(explore))
    finish(explore)
    press(explore, "Zoom in on the chart")
    expect_window(follower, 0, step(explore) // 4)
    expect(button(follower, "Whole run")).to_have_count(0)


def exported_words(page, part):
    page.select_option("#figure", part)
    return " ".join(ET.parse(saved(page, "SVG")).getroot().itertext())


def test_every_exported_figure_stands_alone(explore):
    press(explore, "Next minimum")
    expect(named(explore, "Best length")).not_to_have_text("—")
    algorithm = explore.locator("#algorithm option:checked").text_content()
    length = f"Best length {named(explore, 'Best length').text_content()}"
    press(explore, "Share")
    for part, key in {
        "problem": " 40 ",
        "mechanism": "Rows are cities",
        "chart": "lift",
        "all": "lift",
    }.items():
        words = exported_words(explore, part)
        assert [each for each in (algorithm, length, key) if each not in words] == []


def test_an_exported_network_asks_for_no_click(page, server):
    visit(page, f"{server.url}/network")
    press(page, "Share")
    words = exported_words(page, "all")
    assert "Which problem" in words
    assert "Click" not in words


def test_a_pinch_zooms_without_rewinding(new_page, server):
    page = visit(new_page(has_touch=True), server.url)
    press(page, "Next minimum")
    expect(named(page, "Best length")).not_to_have_text("—")
    end, screen = step(page), page.context.new_cdp_session(page)
    for kind, spread in [("touchStart", 0.1), ("touchMove", 0.2), ("touchMove", 0.3), ("touchEnd", None)]:
        fingers = [spot(page, "Energy", 0.5 + side * spread, 0.3) for side in (-1, 1) if spread]
        points = [{"x": x, "y": y} for x, y in fingers]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(button(page, "Whole run")).to_be_enabled()
    first, last = window(page)
    assert 0 < first < last < end == step(page)
