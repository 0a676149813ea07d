"""Every page, in each language and theme, on a projector and a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.actions import button, choose, named, press, upload, visit
from tests.browser.test_presenting_page import PHONE, present

PAGES = {
    "/": "#sentence:not(:empty)",
    "/network": "#weights input",
    "/race": "#standings td",
    "/experiment": ".changes:not(:empty)",
    "/lessons": "main a",
}


def serious_findings(page):
    violations = Axe().run(page).response["violations"]
    return [
        (each["id"], [node["target"] for node in each["nodes"]][:4])
        for each in violations
        if each["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize(
    ("options", "device"),
    [("lang=en&theme=light", {}), ("lang=zh&theme=dark", PHONE), ("lang=zh&theme=projector", {})],
)
def test_no_page_has_a_serious_finding_or_scrolls_sideways(new_page, server, options, device):
    page = new_page(**device)
    for path, loaded in PAGES.items():
        page.goto(f"{server.url}{path}?{options}")
        expect(page.locator(loaded).first).to_be_visible()
        assert serious_findings(page) == [], path
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path


def test_panels_dialogs_and_the_followers_page_have_no_serious_finding(page, new_page, server):
    choose(visit(page, server.url), "local-search")
    press(page, "Import")
    assert serious_findings(page) == []
    upload(page, "name,x,y\nA,0,0\nB,30,40\nC,30,0\nD,0,40\nTotal,60,80\n")
    expect(page.locator("#reading")).to_be_visible()
    assert serious_findings(page) == []
    press(page, "Done", "Share")
    assert serious_findings(page) == []
    page.keyboard.press("Escape")
    phone = visit(new_page(**PHONE), present(page))
    press(page, "Present")
    assert serious_findings(page) == []
    press(page, "Start a challenge")
    expect(button(phone, "Submit my tour")).to_be_visible()
    assert serious_findings(phone) == []


def test_each_canvas_is_described_in_words(page, server):
    press(visit(page, server.url), "Finish")
    for canvas, words in [
        ("Map", "The best tour: "),
        ("Neurons", "Firing, as row:column: A:"),
        ("Energy", "lowest"),
    ]:
        expect(named(page, canvas).locator("p")).to_contain_text(words)


def test_a_run_plays_with_reduced_motion(new_page, server):
    page = visit(new_page(reduced_motion="reduce"), server.url)
    press(page, "Play")
    expect(named(page, "Best length")).not_to_have_text("—")
    press(page, "Pause")
    expect(button(page, "Play")).to_be_visible()
