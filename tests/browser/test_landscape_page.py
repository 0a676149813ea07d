from playwright.sync_api import expect

from app.lessons.embed_link import address
from tests.browser.actions import choose, named, press, visit
from tests.lessons.test_built_in import LESSONS


def picture(page):
    return named(page, "Landscape picture")


def test_the_opening_page_shows_valleys_and_names_each_once_it_is_reached(page, server):
    visit(page, server.url)
    expect(picture(page)).to_be_visible()
    expect(picture(page)).to_contain_text("from left to right: ?, ?, ?.")
    press(page, "Next minimum")
    expect(named(page, "Best length")).not_to_have_text("—")
    expect(picture(page)).to_contain_text(f": {named(page, 'Best length').inner_text()}, ?, ?.")
    choose(page, "local-search")
    expect(picture(page)).to_be_hidden()


def test_a_lesson_shows_fewer_valleys_under_2_opt(page, server):
    visit(page, server.url + address(LESSONS["2-local-search"].steps[4], "en"))
    expect(picture(page)).to_contain_text("2520 tours lie in 9 valleys")
    page.select_option("#landscape-moves", "2-opt")
    expect(picture(page)).to_contain_text("2520 tours lie in 3 valleys")


def test_an_embed_may_ask_for_the_valleys_as_a_tab_of_the_mechanism(page, server):
    visit(page, f"{server.url}?embed&show=mechanism,explanation&panel=1")
    expect(picture(page)).to_be_hidden()
    visit(page, f"{server.url}?embed&show=mechanism,explanation&panel=2")
    expect(picture(page)).to_be_visible()
