"""The main path through Explore in Firefox, and what older browsers get."""

import pytest
from playwright.sync_api import expect

from tests.browser import firefox
from tests.browser.actions import BRISK, IS_PAINTED, TEN, button, press, visit
from tests.browser.conftest import PROJECTOR

CANVASES = ("Map", "Neurons", "Energy")


@pytest.fixture
def tab(tmp_path):
    with firefox.launch(tmp_path, PROJECTOR) as opened:
        yield opened
    assert not opened.errors


def named(name):
    """An expression for the control that has this accessible name."""
    return (
        "[...document.querySelectorAll('button, canvas, output')].find((each) =>"
        f" (each.ariaLabel ?? (each.labels?.[0] ?? each).textContent).trim() === '{name}')"
    )


def text(selector):
    return f"(document.querySelector('{selector}')?.textContent ?? '')"


def test_in_firefox_click_ten_cities_play_escape_step_back_reload_and_share(tab, server):
    best, count = (f"{named(name)}.textContent" for name in ("Best length", "Step count"))
    tab.goto(server.url)
    tab.wait_for(text("#sentence"))
    tab.click(named("Clear cities"))
    tab.wait_for(f"{text('#map-caption')}.includes('Cities: 0 ')")
    for x, y in TEN:
        tab.click(named("Map"), x, y)
    tab.wait_for(f"{text('#map-caption')}.includes('Cities: 10 ')")

    tab.click("document.getElementById('speed')", BRISK)
    tab.click(named("Play"))
    first = float(tab.wait_for(f"{best} !== '—' && {best}"))
    tab.wait_for(f"{text('#phases [aria-current]')}.includes('Escape')")
    tab.wait_for(f"Number({best}) < {first}")
    tab.click(named("Pause"))
    tab.wait_for(f"Boolean({named('Play')})")
    reached = int(tab.evaluate(count))
    tab.click(named("Step back"))
    tab.wait_for(f"{count} === '{reached - 1}'")

    sentence = tab.evaluate(text("#sentence"))
    tab.reload()
    tab.wait_for(f"{count} === '{reached - 1}'")
    assert tab.evaluate(text("#sentence")) == sentence
    assert "Cities: 10 " in tab.evaluate(text("#map-caption"))
    for name in CANVASES:
        tab.wait_for(f"({IS_PAINTED})({named(name)})")
    tab.click(named("Share"))
    tab.wait_for("document.querySelector('#sharing[open] #link')?.value.includes('#run=')")


def test_without_what_safari_gained_after_16_4_canvases_are_painted_and_share_opens(page, server):
    page.add_init_script(
        "delete CanvasRenderingContext2D.prototype.reset; delete Element.prototype.checkVisibility"
    )
    visit(page, server.url)
    expect(page.locator("#old-browser")).to_be_hidden()
    for name in CANVASES:
        page.wait_for_function(IS_PAINTED, arg=page.get_by_label(name, exact=True).element_handle())
    press(page, "Share")
    expect(page.locator("#sharing")).to_be_visible()


def test_a_browser_that_is_too_old_is_told_so_though_it_runs_no_module(page, server):
    page.add_init_script("delete window.DecompressionStream")
    page.route("**/js/pages/*.js", lambda route: route.abort())
    page.goto(server.url)
    for words in ("too old", "太旧"):
        expect(page.get_by_role("alert").get_by_text(words)).to_be_visible()
    expect(page.get_by_text("Connecting…")).to_be_hidden()
    expect(button(page, "Play")).to_be_hidden()
