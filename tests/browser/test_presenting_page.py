import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, named, press, spot, upload, visit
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


def test_presenting_starts_and_stops_on_the_list_of_lessons(page, new_page, server):
    page.goto(server.url + "/lessons")
    phone = new_page(**PHONE)
    phone.goto(present(page))
    expect(phone.get_by_text("choosing a lesson")).to_be_visible()
    page.get_by_role("link", name="Explore").click()
    expect(named(phone, "Map")).to_be_visible()
    page.get_by_role("link", name="Lessons").click()
    expect(phone.get_by_text("choosing a lesson")).to_be_visible()
    press(page, "Present", "Stop presenting")
    expect(phone.locator("#waiting")).to_contain_text("not running")


def on_a_square(page, server):
    upload(visit(page, server.url), "x,y\n0,0\n100,0\n100,100\n0,100\n")
    press(page, "Done")
    return page


def corners(page, *indices):
    """The pixels of the square's cities, which the camera fits within its margin."""
    named(page, "Map").scroll_into_view_if_needed()
    box, (x, y) = named(page, "Map").bounding_box(), spot(page, "Map", 0.5, 0.5)
    side = min(box["width"], box["height"])
    reach = side / 2 - min(26, side / 10)
    pixels = [(x + across * reach, y + down * reach) for across, down in [(-1, -1), (1, -1), (1, 1), (-1, 1)]]
    return [pixels[index] for index in indices]


def tap(phone, *indices):
    expect(button(phone, "Submit my tour")).to_be_visible()
    for pixel in corners(phone, *indices):
        phone.touchscreen.tap(*pixel)


def test_a_board_and_a_half_drawn_tour_outlast_slips_reloads_sleep_and_restarts(page, new_page):
    with Server() as server:
        link = present(on_a_square(page, server))
        phone = visit(new_page(**PHONE), link)
        press(page, "Present", "Start a challenge")
        named(phone, "Nickname").fill(" <b>Ada  L ")
        expect(button(phone, "Try my own copy")).to_be_hidden()
        tap(phone, 0, 1)
        page.mouse.click(*spot(page, "Map", 0.5, 0.5))
        expect(phone.locator("#round-note")).to_contain_text("paused")
        press(page, "Undo")
        expect(phone.locator("#round-note")).to_contain_text("open")
        phone.reload()
        tap(phone, 2)
        expect(phone.locator("#drawing-caption")).to_contain_text("3")

        lifecycle = phone.context.new_cdp_session(phone)
        lifecycle.send("Page.setWebLifecycleState", {"state": "frozen"})
        server.restart()
        expect(page.get_by_text("restored")).to_be_visible()
        lifecycle.send("Page.setWebLifecycleState", {"state": "active"})
        tap(phone, 3)
        press(phone, "Submit my tour")
        row = page.locator("#board tr", has_text="<b>Ada L")
        expect(row).to_contain_text("400")

        again = phone.context.new_page()
        phone.close()
        server.kill()
        page.goto("about:blank")
        server.start()
        visit(page, server.url)
        expect(row).to_contain_text("400")
        press(visit(again, link), "Submit my tour")
        expect(again.get_by_text("Your best stays on the board")).to_be_visible()
        expect(again.locator("#board .role-focus")).to_contain_text("Ada")
        press(page, "End")
        expect(button(again, "Try my own copy")).to_be_visible()
        with page.expect_download() as download:
            press(page, "Board as CSV")
        assert "<b>Ada L" in download.value.path().read_text(encoding="utf-8")
        press(page, "Remove <b>Ada L")
        expect(row).to_have_count(0)


def test_phones_see_the_presenters_drawing_and_that_the_tab_has_closed(page, new_page, server):
    phone = visit(new_page(**PHONE), present(on_a_square(page, server)))
    page.locator("#draw").click()
    for pixel in corners(page, 0, 1, 2, 3):
        page.mouse.click(*pixel)
    expect(phone.locator("#map-legend")).to_contain_text("The presenter's tour")
    expect(named(phone, "Drawn length")).to_contain_text("400")
    expect(phone.get_by_text("Your tour", exact=True)).to_have_count(0)
    page.close()
    expect(phone.get_by_text("The presenter has left")).to_be_visible()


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
