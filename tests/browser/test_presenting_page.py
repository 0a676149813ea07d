import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, named, press, spot, visit
from tests.browser.test_explore_page import place
from tests.browser.test_files_page import shared_link
from tests.servers import Server

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


def present(page):
    press(page, "Present")
    expect(named(page, "Join link")).not_to_have_value("")
    link = named(page, "Join link").input_value()
    page.keyboard.press("Escape")
    return link


@pytest.fixture
def teacher(page, server):
    return visit(page, server.url)


def test_a_phone_follows_branches_off_and_comes_back(teacher, new_page):
    phone = visit(new_page(**PHONE), present(teacher))
    press(teacher, "Step", "Step")
    expect(named(phone, "Step count")).to_have_text("2")
    expect(named(phone, "Best length")).to_be_visible()
    expect(button(phone, "Play")).to_have_count(0)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    press(phone, "Try my own copy", "Step")
    expect(named(phone, "Step count")).to_have_text("3")
    expect(named(teacher, "Step count")).to_have_text("2")
    phone.get_by_role("link", name="Back to the presentation").click()
    expect(named(phone, "Step count")).to_have_text("2")


def test_followers_go_with_the_presenter_to_another_page_until_it_stops(teacher, new_page):
    phone = visit(new_page(**PHONE), present(teacher))
    teacher.get_by_role("link", name="Race").click()
    expect(phone.get_by_text("Who leads?")).to_be_visible()
    press(teacher, "Present", "Stop presenting")
    expect(phone.locator("#waiting")).to_contain_text("not running")


def test_a_challenge_is_entered_by_touch_and_outlasts_a_restart(page, new_page):
    with Server() as server:
        place(visit(page, server.url), [(0.2, 0.2), (0.8, 0.2), (0.8, 0.8), (0.2, 0.8)])
        phone = visit(new_page(**PHONE), present(page))
        press(page, "Present", "Start a challenge")
        named(phone, "Nickname").fill("<b>Ada")
        box = named(phone, "Map").bounding_box()
        wide, high = named(page, "Map").bounding_box()["width"], named(page, "Map").bounding_box()["height"]
        across = 0.5 - 26 / box["width"]  # the camera fits the cities within its margin
        down = across * box["width"] * high / wide / box["height"]
        for x, y in [(-1, -1), (1, -1), (1, 1), (-1, 1)]:
            phone.touchscreen.tap(*spot(phone, "Map", 0.5 + x * across, 0.5 + y * down))
        press(phone, "Submit my tour")
        expect(page.locator("#board tr", has_text="<b>Ada").locator("td").first).to_have_text("1")
        server.restart()
        expect(page.get_by_text("restored")).to_be_visible()
        expect(page.locator("#board")).to_contain_text("<b>Ada")


def test_an_embedded_run_shows_only_the_chosen_controls(teacher, new_page):
    press(teacher, "Step")
    embedded = visit(new_page(), shared_link(teacher).replace("#", "?embed&hide=play,algorithm#"))
    expect(named(embedded, "Step count")).to_have_text("1")
    expect(button(embedded, "Step")).to_be_visible()
    for name in ("Play", "Share"):
        expect(button(embedded, name)).to_have_count(0)


def test_followers_see_the_run_of_a_lesson(page, new_page, server):
    page.goto(server.url + "/lessons/5-escaping-by-learning")
    live = page.frame_locator("iframe")
    expect(live.locator("#sentence")).not_to_be_empty()
    phone = visit(new_page(**PHONE), present(page))
    button(live, "Step").click()
    expect(named(phone, "Step count")).to_have_text("1")


def test_followers_get_a_lessons_question_and_no_more_panels_than_the_class_sees(page, new_page, server):
    page.goto(server.url + "/lessons/1-draw-a-tour?step=2")
    expect(page.frame_locator("iframe").locator("#best-length")).not_to_have_text("—")
    phone = new_page(**PHONE, locale="zh-CN")
    phone.goto(present(page))
    expect(page.locator("#audience")).to_contain_text("1")
    expect(phone.locator("#asked")).to_contain_text("最近")
    expect(phone.locator("#best-length")).to_be_visible()
    expect(phone.locator("#optimum")).not_to_be_empty()
    expect(phone.locator("#optimum")).to_be_hidden()
    phone.locator("#choices input").first.click()
    expect(phone.locator("#choices")).to_be_hidden()

    page.get_by_role("link", name="Next").click()
    expect(phone.locator("#question")).to_contain_text("30")
    expect(phone.locator("#optimum")).to_be_visible()
    page.get_by_role("link", name="Explore").click()
    expect(phone.locator("#asked")).to_have_count(0)
    expect(phone.locator("#sentence")).to_be_visible()
