"""The network on the roads, on the map."""

from playwright.sync_api import expect

from tests.browser.actions import choose, finish, named, press, spot, visit


def test_pointing_at_a_road_gives_its_sum_and_finish_gives_the_optimum(page, server):
    visit(page, server.url)
    choose(page, "hopfield-roads")
    press(page, "Step", "Step")
    expect(page.locator("#map-legend")).to_contain_text("Discs")
    expect(named(page, "Neurons")).to_be_visible()
    expect(page.locator("#detail")).to_contain_text("rate · size")
    for share in range(20, 80):  # some road crosses this line
        page.mouse.move(*spot(page, "Map", share / 100, 0.5))
        if named(page, "Map").evaluate("canvas => canvas.classList.contains('on-a-road')"):
            break
    expect(page.locator("#detail")).to_contain_text("less discs")
    finish(page)
    expect(page.locator("#score")).to_contain_text("optimal")
