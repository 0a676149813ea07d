"""Controls do what they say, and those that a page withholds do nothing."""

import html
import re

from playwright.sync_api import expect

from solvers import solve
from solvers.problems import presets
from solvers.stored import to_link
from tests.browser.actions import button, choose, expect_cities, finish, named, press, spot, visit
from tests.browser.test_files_page import shared_link
from tests.servers import Server

RECORD_MESSAGES = """() => {
  window.said = [];
  const text = (id) => document.getElementById(id).textContent;
  new MutationObserver(() => said.push([text("waiting"), text("notices")]))
    .observe(document.querySelector(".messages"), { childList: true, subtree: true });
}"""


def commands_of(page):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    return sent


def opened(page, server, solver, query="", cities=5):
    return visit(page, f"{server.url}/{query}{to_link(solve(presets.uniform(cities), solver))}")


def test_a_restart_is_called_restored_only_at_the_old_step_and_a_missing_link_is_not_copied(page):
    with Server() as server:
        opened(page, server, "hopfield-learning", cities=20)
        expect(page.locator("#detail")).to_contain_text("Stopped by its own rule")
        step = named(page, "Step count").get_attribute("data-step")
        page.evaluate(RECORD_MESSAGES)
        server.kill()
        press(page, "Share")
        for control in ("#copy-link", "#embed"):
            page.locator(control).click()
            expect(page.locator("#sharing-status")).to_contain_text("no link yet")
        server.start()
        expect(page.locator("#notices")).to_contain_text("restored")
        assert named(page, "Step count").get_attribute("data-step") == step
        said = page.evaluate("said")
        assert ["Restoring the run…", ""] in said
        assert not any(waiting and notice for waiting, notice in said)
        expect(named(page, "Link to this run")).not_to_have_value("")


def test_table_rows_keep_the_focus_and_are_taken_back(page, server):
    opened(page, server, "local-search")
    press(page, "Reset")
    sentence = page.locator("#sentence")
    expect(sentence).to_contain_text("neighbours to try")
    start, table = sentence.text_content(), page.locator("#table")
    for way_back in ("Step back", "Reset"):
        for row in (0, 3):
            before = table.text_content()
            table.locator("button").nth(row).press("Enter")
            expect(table).not_to_have_text(before)
            expect(table.locator("button").nth(row)).to_be_focused()
        expect(sentence).not_to_have_text(start)
        press(page, way_back)
        expect(sentence).to_have_text(start)


def test_undoing_a_city_keeps_the_algorithm_chosen_since(page, server):
    opened(page, server, "hopfield")
    press(page, "Clear cities")
    expect(page.locator("#sentence")).to_contain_text("Click the map")
    choose(page, "annealing")
    press(page, "Undo")
    expect_cities(page, 5)
    expect(named(page, "Algorithm")).to_have_value("annealing")


def test_an_embed_has_its_slider_and_no_withheld_editing_or_advice(page, new_page, server):
    opened(page, server, "hopfield", "?embed&show=play,reset,chart,parameter:temperature")
    expect(page.locator("[data-parameter=temperature] [type=range]")).to_be_visible()
    expect(page.locator("#sentence")).to_be_hidden()
    for more in ("", ",neurons,play"):
        page = new_page()
        sent = commands_of(page)
        opened(page, server, "boltzmann", f"?embed&show=reset,mechanism,explanation{more}")
        expect(page.locator("#sentence")).to_contain_text("froze")
        assert ("Play" in page.locator("#explanation").inner_text()) == bool(more)
        page.mouse.click(*spot(page, "Neurons", 0.5, 0.5))
        named(page, "Neurons").press("Enter")
        press(page, "Reset")
        expect(page.locator("#sentence")).to_contain_text("random")
        assert any('"act"' in text for text in sent) == bool(more)


def test_a_link_keeps_the_view_and_share_chooses_an_embeds_controls(page, new_page, server):
    visit(page, server.url)
    page.locator("#unit").select_option(index=1)
    page.locator("#speed").fill("2")
    page.locator("#chart-tabs button").nth(1).click()
    finish(page)
    link = shared_link(page)
    page.locator("#embed-controls summary").click()
    page.locator("#embed-controls [value=finish]").uncheck()
    press(page, "Copy code to embed")
    source = html.unescape(re.search('src="(.*?)"', page.locator("#snippet").input_value())[1])
    for address in (link, source):
        other = visit(new_page(), address)
        for part in ("#step-count", "#step-unit", "#chart-tabs [aria-pressed=true]"):
            expect(other.locator(part)).to_have_text(page.locator(part).text_content())
        expect(other.locator("#speed")).to_have_value("2")
        expect(button(other, "Finish")).to_be_visible(visible=address == link)


def test_a_bad_number_is_named_by_its_label_and_put_back_on_every_page(page, server):
    for path, field, bad, message in [
        ("", "[data-parameter=rate] [type=number]", "99", "“Learning rate” must be at most 3, not 99."),
        ("", "[data-parameter=rate] [type=number]", "", "“Learning rate” needs a number."),
        ("network", "#neuron-count", "2.5", "must be a whole number, not 2.5."),
        ("network", "[name='0 1']", "", "“Weight to neuron 1 from neuron 2” needs a number."),
        ("experiment", "[name=runs]", "0", "must be at least 1, not 0."),
    ]:
        page.goto(f"{server.url}/{path}")
        box = page.locator(field)
        expect(box).not_to_have_value("")
        old = box.input_value()
        box.fill(bad)
        box.press("Enter")
        expect(page.locator("#notices")).to_contain_text(message)
        expect(box).to_have_value(old)
        expect(box).to_be_focused()
        box.fill("2")
        box.press("Tab")
        expect(page.locator("#notices")).to_be_empty()
        expect(box).to_have_value("2")
