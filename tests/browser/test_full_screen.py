"""One panel fills the screen, for the presenter and for those who follow."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, choose, named, press, visit
from tests.browser.test_presenting_page import PHONE, present


def enlarge(page, panel):
    button(page.locator(panel), "Full screen").click()


def expect_to_fill(page, panel):
    box, screen = panel.bounding_box(), page.viewport_size
    assert box["width"] > 0.9 * screen["width"]
    assert box["height"] > 0.5 * screen["height"]
    assert box["y"] + box["height"] <= screen["height"]


@pytest.mark.parametrize("device", [{}, PHONE])
@pytest.mark.parametrize("path", ["", "network", "race", "lessons/5-escaping-by-learning"])
def test_each_panel_fills_the_screen_with_the_buttons_and_the_sentence(new_page, server, path, device):
    page = new_page(**device)
    page.goto(f"{server.url}/{path}")
    live = page.frame_locator("#view") if "lessons" in path else page
    sentence = live.locator("#sentence:visible, .sentence:visible").first
    expect(sentence).not_to_be_empty()
    panels = live.locator(".panel:visible").evaluate_all("panels => panels.map((panel) => panel.id)")
    assert len(panels) >= 4
    for panel in panels:
        enlarge(live, f"#{panel}")
        expect_to_fill(page, live.locator(f"#{panel}"))
        for seen in (sentence, button(live, "Step")):
            expect(seen).to_be_in_viewport(ratio=0.99)
        page.keyboard.press("Escape")
        expect(live.locator(".panel:visible")).to_have_count(len(panels))


def test_a_key_enlarges_the_panel_under_the_pointer_and_its_type(page, server):
    named(visit(page, server.url), "Neurons").hover()
    type_size = "canvas => parseFloat(canvas.getContext('2d').font.match(/[\\d.]+px/))"
    usual = named(page, "Neurons").evaluate(type_size)
    page.keyboard.press("f")
    expect_to_fill(page, page.locator("#mechanism"))
    press(page, "Step")
    expect(named(page, "Step count")).to_have_text("1")
    expect(button(page, "Play")).to_be_in_viewport()
    assert named(page, "Neurons").evaluate(type_size) > 1.4 * usual
    page.keyboard.press("f")
    expect(named(page, "Map")).to_be_visible()


def test_followers_see_it_even_if_they_come_late_or_reload(page, new_page, server):
    link = present(visit(page, server.url))
    early = visit(new_page(**PHONE), link)
    enlarge(page, "#history")
    late = visit(new_page(), link)
    late.reload()
    for follower in (early, late):
        expect(named(follower, "Map")).to_be_hidden()
        expect_to_fill(follower, follower.locator("#history"))
    page.keyboard.press("Escape")
    for follower in (early, late):
        expect(named(follower, "Map")).to_be_visible()


def test_a_panel_that_goes_away_gives_the_screen_back(page, new_page, server):
    follower = visit(new_page(), present(visit(page, server.url)))
    enlarge(follower, "#landscape")
    expect(named(follower, "Map")).to_be_hidden()
    choose(page, "elastic")
    expect(named(follower, "Map")).to_be_visible()


def test_followers_keep_their_map_in_a_challenge(page, new_page, server):
    phone = visit(new_page(**PHONE), present(visit(page, server.url)))
    press(page, "Present", "Start a challenge")
    enlarge(page, "#challenge")
    press(page, "Step")
    expect(named(phone, "Step count")).to_have_text("1")
    expect(button(phone, "Submit my tour")).to_be_visible()
