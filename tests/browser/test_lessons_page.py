"""Lessons in the browser: the built-in ones, and a teacher's folder."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from app.lessons.folder import BUILT_IN, Folder
from tests.browser.actions import button, named, press
from tests.servers import ROOT, Server

OWN = (ROOT / "tests/lessons/format-1.md").read_text("utf-8")
LESSONS = Folder(BUILT_IN).entries()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("lessons")
    (path / "我的 课#1.md").write_text(OWN, "utf-8")
    (path / "broken.md").write_text(OWN.replace("seed = 7", '"<b>sead" = 7'), "utf-8")
    return path


@pytest.fixture(scope="module")
def school(folder):
    with Server("--lessons", str(folder)) as running:
        yield running


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def view(page):
    return page.frame_locator("#view")


def overflow(page, side):
    return page.evaluate(f"document.documentElement.scroll{side} - document.documentElement.client{side}")


def test_predict_find_out_and_read_why(page, school):
    page.goto(school.url)
    link(page, "Lessons").click()
    link(page, "4. A tour as a matrix").click()
    link(page, "Next").click()
    expect(page).to_have_url(re.compile(r"/lessons/4-a-tour-as-a-matrix\?step=2$"))
    expect(button(page, "Show the explanation")).to_be_hidden()
    colours = [
        page.locator(each).first.evaluate("e => getComputedStyle(e).color")
        for each in ("math", "math .role-row")
    ]
    assert colours[0] != colours[1]

    named(page, "At the shortest tour").check()
    expect(button(view(page), "Step")).to_be_hidden()
    press(view(page), "Finish")
    length = named(view(page), "Best length")
    expect(length).to_have_text(re.compile(r"\d"))
    press(page, "Show the explanation")
    expect(page.locator("#reveal")).to_contain_text(f"It ends at length {float(length.inner_text())},")
    expect(page.locator("#verdict")).to_have_text("Not what you predicted.")
    expect(page.locator(".answer")).to_contain_text("a longer one")
    assert overflow(page, "Height") == 0

    page.go_back()
    expect(page.locator("#step-title")).to_have_text("City by stop")


@pytest.mark.parametrize("name", LESSONS)
def test_every_step_opens_its_run(page, school, name):
    for number, step in enumerate(LESSONS[name].steps, 1):
        page.goto(f"{school.url}/lessons/{name}?step={number}")
        if step.config.contenders:
            expect(view(page).locator("#contenders > :visible")).to_have_count(len(step.config.contenders))
        else:
            expect(view(page).locator("#algorithm")).to_have_attribute("data-running", step.config.run.solver)
        expect(view(page).locator("#notices")).to_be_empty()
        assert overflow(page, "Height") == overflow(page, "Width") == 0


def test_an_experiment_waits_for_the_prediction_and_agrees_with_the_text(page, school):
    page.goto(f"{school.url}/lessons/6-the-papers-claim")
    expect(view(page).locator("#contenders > :visible")).to_have_count(1)
    expect(view(page).locator("#progress-text")).to_be_empty()
    named(page, "At a longer tour").check()
    press(page, "Run the experiment", "Show the explanation")
    expect(view(page).locator("#progress-text")).to_contain_text("100 of 100 runs")
    shares = re.findall(r"\d+%", page.locator("#explained").inner_text())[:3]
    expect(view(page).locator("#groups")).to_contain_text(re.compile(".*".join(shares)))


def test_by_keyboard_on_a_phone_in_chinese(new_page, school):
    page = new_page(viewport={"width": 390, "height": 844})
    page.goto(f"{school.url}/lessons/3-three-neurons?lang=zh")
    page.locator("#narrative").focus()
    for key in ("Tab", "Space", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#reveal")).to_contain_text("你预测对了")
    expect(page.locator("#explained")).to_contain_text("平衡态")
    expect(button(view(page), "单步")).to_be_visible()
    assert overflow(page, "Width") == 0
    link(page, "下一步").press("Enter")
    expect(page.locator("#step-title")).to_have_text("同时更新")


def test_no_serious_accessibility_finding(page, school):
    def serious():
        found = Axe().run(page, options={"iframes": False}).response["violations"]
        return [each["id"] for each in found if each["impact"] in ("serious", "critical")]

    page.goto(f"{school.url}/lessons")
    assert serious() == []
    link(page, "3. Three neurons").click()
    named(page, "It ends higher").check()
    press(page, "Show the explanation")
    expect(page.locator("#explained")).to_be_visible()
    assert serious() == []


def test_a_teachers_folder(page, school, folder):
    page.goto(f"{school.url}/lessons")
    expect(page.locator(".cards li", has_text="broken.md")).to_contain_text(
        "Line 19: There is no setting called “<b>sead”"
    )
    link(page, "A lesson in format 1").click()
    expect(named(view(page), "Best length")).to_have_text(re.compile("^18"))
    link(page, "Step 3").click()
    expect(page.locator("#step-title")).to_have_text("只有中文")

    (folder / "later.md").write_text(OWN.replace("tours == 3", "tours == 4"), "utf-8")
    page.goto(f"{school.url}/lessons/later")
    named(page, "Nothing").check()
    press(page, "Show the explanation")
    expect(page.locator("#explained")).to_contain_text("“tours == 4” is false: tours = 3")


@pytest.mark.parametrize(
    ("path", "status"), [("nothing", 404), ("1-draw-a-tour?step=9", 404), ("broken", 422)]
)
def test_a_wrong_address_leads_to_the_list(page, school, path, status):
    assert page.goto(f"{school.url}/lessons/{path}").status == status
    expect(page.locator("#fault")).not_to_be_empty()
    expect(link(page, "3. Three neurons")).to_be_visible()
