import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, choose, named, press, spot, visit


@pytest.fixture
def networks(page, server):
    return visit(page, server.url + "/network")


def test_the_three_neuron_example_ends_by_its_tie_rule(networks):
    facts = networks.locator("#facts")
    press(networks, "Finish")
    expect(facts).to_contain_text("(0,0,0)")
    press(networks, "Reset")
    networks.locator("[data-parameter=ties] select").select_option("on")
    press(networks, "Step", "Step", "Step")
    expect(facts).to_contain_text("(0,1,1)")


def test_a_typed_weight_is_mirrored_and_a_click_updates_a_neuron(networks):
    named(networks, "Weight to neuron 1 from neuron 3").fill("-4")
    networks.keyboard.press("Tab")
    expect(named(networks, "Weight to neuron 3 from neuron 1")).to_have_value("-4")
    expect(button(networks, "Undo")).to_be_enabled()
    networks.mouse.click(*spot(networks, "Network diagram", 0.5, 0.2))
    expect(networks.locator("#facts")).to_contain_text("(0,0,1)")


def test_a_counter_example_opens_from_the_theorems(networks):
    press(networks, "Theorems view")
    networks.locator("#table button").first.click()
    expect(button(networks, "Undo")).to_be_enabled()


def test_memory_can_be_overloaded(networks):
    choose(networks, "memory")
    expect(networks.locator("#facts")).to_contain_text("3 / 3")
    for stored in range(8, 34, 5):
        press(networks, "Store 5 random")
        expect(networks.locator("#stored button")).to_have_count(stored)
    expect(networks.locator("#facts")).not_to_contain_text("33 / 33")


def test_queens_are_solved(networks):
    choose(networks, "queens")
    press(networks, "Finish")
    expect(networks.locator("#sentence")).to_contain_text("a solution")


def test_each_network_is_as_it_was_left(networks):
    named(networks, "Weight to neuron 1 from neuron 3").fill("-4")
    networks.keyboard.press("Tab")
    choose(networks, "memory")
    press(networks, "Store 5 random")
    choose(networks, "discrete")
    expect(named(networks, "Weight to neuron 3 from neuron 1")).to_have_value("-4")
    choose(networks, "memory")
    expect(networks.locator("#facts")).to_contain_text("/ 8")


def test_late_replies_leave_what_is_typed_alone(networks):
    networks.evaluate("""() => {
      const send = WebSocket.prototype.send;
      window.held = [];
      WebSocket.prototype.send = function (text) {
        if (JSON.parse(text).type === "problem") held.push(() => send.call(this, text));
        else send.call(this, text);
      };
    }""")
    cells = [named(networks, f"Weight to neuron {to} from neuron {at}") for to, at in ("12", "13", "23")]
    for cell, typed in zip(cells, ("5", "7", "-"), strict=True):
        cell.select_text()
        networks.keyboard.type(typed)
    networks.evaluate("held.shift()()")
    expect(button(networks, "Undo")).to_be_enabled()
    networks.keyboard.type("2")
    networks.keyboard.press("Tab")
    expect(cells[1]).to_have_value("7")
    networks.evaluate("held.forEach((release) => release())")
    expect(networks.locator("#sentence")).to_contain_text("energy −1")
    expect(named(networks, "Weight to neuron 3 from neuron 2")).to_have_value("-2")
    expect(networks.locator("#symmetric")).to_be_checked()


def test_a_quick_stroke_is_broad_and_has_no_gaps(networks):
    choose(networks, "memory")
    press(networks, "Erase the drawing")
    pad = networks.locator("#pad").bounding_box()
    x, y, side = pad["x"] + pad["width"] / 2, pad["y"] + pad["height"] / 2, min(pad["width"], pad["height"])
    networks.mouse.move(x - 0.45 * side, y)
    networks.mouse.down()
    networks.mouse.move(x + 0.45 * side, y)
    networks.mouse.up()
    networks.click("#store-drawing")
    assert networks.locator("#stored path").nth(3).get_attribute("d").count("M") == 20
