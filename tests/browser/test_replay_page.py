"""Replays and the published site, opened from disk."""

import html
import re

import pytest
from playwright.sync_api import expect

from app.replay import site
from solvers import solve
from solvers.problems import presets
from solvers.problems.cities import Cities
from solvers.text import format_number
from tests.browser.actions import IS_PAINTED, button, named, press, visit
from tests.browser.test_accessibility import serious_findings

MARKUP = "</script><b id=injected>"
WORDS = "@en\n## Ask\nWhich?\n\n- [x] This\n- [ ] That\n\nTry.\n\n---\nOf {{ tours }}.\n@zh\n## 问\n"
WORDS += "哪个？\n\n- [x] 这\n- [ ] 那\n\n试。\n\n---\n共 {{ tours }}。\n"
STEPS = [
    'solver = "local-search"\nshow = ["seed", "finish", "draw", "score", "parameter:moves", "cities"]',
    'race = [{ solver = "local-search" }, { solver = "local-search", parameters = { moves = "swap" } }]',
    'experiment = [{ solver = "local-search" }]\nruns = 7\nshow = []',
]


@pytest.fixture(scope="module")
def result():
    cities = Cities.checked({"points": presets.classic().points, "title": MARKUP, "names": [MARKUP] * 10})
    return solve(cities, "hopfield")


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    own, out = tmp_path_factory.mktemp("lessons"), tmp_path_factory.mktemp("a site")
    steps = "".join(f'```toml\ncities = "five"\n{step}\n```\n{WORDS}' for step in STEPS)
    (own / "mine #1.md").write_text(f"```toml\nformat = 1\n```\n@en\n# Mine\n@zh\n# 我的\n{steps}", "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(site, "BUILT_IN", own)
        list(site.publish(out))
    return (out / "index.html").as_uri()


def test_a_replay_plays_from_disk_and_asks_for_nothing(page, result, tmp_path):
    result.save(file := tmp_path / "run.html")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    visit(page, file.as_uri())
    for presses, count in [(("Step", "Step"), "2"), (("Step back",), "1"), (("Reset",), "0")]:
        press(page, *presses)
        expect(named(page, "Step count")).to_have_text(count)
    page.locator("#speed").fill("9")
    press(page, "Play")
    expect(named(page, "Step count")).to_have_attribute("data-step", str(result.steps))
    expect(button(page, "Play")).to_be_visible()
    expect(named(page, "Best length")).to_have_text(format_number(result.length))
    assert all(named(page, canvas).evaluate(IS_PAINTED) for canvas in ("Map", "Neurons", "Energy"))
    expect(page.locator("#map-caption")).to_contain_text(MARKUP)
    expect(page.get_by_role("button", name=re.compile("New seed|Share|Present|Clear"))).to_have_count(0)
    assert not page.locator("#injected").count()
    assert asked == [file.as_uri()]
    assert not serious_findings(page)


def test_sandboxed_replays_on_one_page_keep_their_own_step_and_language(page, result):
    frame = f'<iframe sandbox="allow-scripts" width=1100 height=640 srcdoc="{html.escape(result.html())}">'
    page.set_content(f"{frame}</iframe>" * 2)
    first, second = (page.locator("iframe").nth(index).content_frame for index in range(2))
    press(first, "Step")
    expect(named(first, "Step count")).to_have_text("1")
    first.locator("#theme").select_option("dark")
    press(first, "中文")
    expect(first.locator("#sentence")).to_contain_text(re.compile("[\u4e00-\u9fff]"))
    expect(first.locator("#step-count")).to_have_text("1")
    expect(named(second, "Step count")).to_have_text("0")


@pytest.mark.parametrize("path", ["", "network", "race"])
def test_share_saves_a_replay_of_what_has_been_played(page, server, tmp_path, path):
    page.goto(f"{server.url}/{path}")
    expect(named(page, "Step count")).to_have_attribute("data-step", "0")
    press(page, "Step", "Step")
    expect(named(page, "Step count")).to_have_text("2")
    sentences = page.locator("#sentence, .sentence").all_text_contents()
    with page.expect_download() as download:
        press(page, "Share", "Replay as HTML")
    download.value.save_as(tmp_path / "run.html")
    page.goto((tmp_path / "run.html").as_uri())
    press(page, "Finish")
    expect(named(page, "Step count")).to_have_text("2")
    expect(page.locator("#sentence, .sentence")).to_have_text(sentences)


def test_a_published_step_has_its_prediction_seeds_settings_and_explanation(page, published):
    page.goto(published)
    page.get_by_role("link", name="Mine").click()
    page.get_by_label("This").check()
    view = page.frame_locator("#view")
    press(view, "Finish")
    expect(named(view, "Best length")).to_have_text("43")
    expect(button(view, "Clear cities")).to_be_hidden()
    press(view, "New seed")
    expect(view.locator("#subject")).to_contain_text("Seed 1")
    view.locator("[data-parameter=moves] select").select_option("swap")
    expect(view.locator("#subject")).to_contain_text("Seed 0")
    expect(view.locator("[data-parameter=moves] select")).to_have_value("swap")
    press(page, "Show the explanation")
    expect(page.locator("#reveal")).to_contain_text(re.compile(r"You predicted it.\s+Of 12"))


def test_a_published_race_and_experiment_work_in_chinese(page, published):
    page.goto(published)
    press(page, "中文")
    page.get_by_role("link", name="我的").click()
    page.get_by_role("link", name="下一步").click()
    view = page.frame_locator("#view")
    view.locator("[data-command=finish]").click()
    expect(view.locator("#standings")).to_contain_text("43")
    page.get_by_role("link", name="下一步").click()
    page.get_by_label("这", exact=True).check()
    expect(view.locator("#contenders")).to_contain_text("A")
    expect(view.locator("#progress-text")).to_be_empty()
    press(page, "运行实验")
    expect(view.locator("#progress")).to_have_attribute("value", "7")
