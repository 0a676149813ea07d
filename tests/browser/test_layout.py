"""All that tells the story is on screen together, on a small projector and a short laptop."""

from itertools import product
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from app.lessons.folder import BUILT_IN, Folder
from tests.browser.actions import button, choose, named, press, visit
from tests.browser.test_presenting_page import PHONE

SCREENS = {(1024, 768): 170, (1366, 650): 100}  # with the least height of the chart
THEMES = ("light", "projector")  # the dark theme has the light one's sizes
LANGUAGES = ("en", "zh")
READY = "#sentence:not(:empty), #standings td, .changes:not(:empty)"

# What is outside the window or an ancestor that clips, what spills out of its panel, and what is too small.
FAULTS = """(chartHeight) => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  const name = (e) => e.id || e.className || e.textContent.trim();
  const inside = (a, b) =>
    a.left > b.left - 2 && a.top > b.top - 2 && a.right < b.right + 2 && a.bottom < b.bottom + 2;
  const faults = [], needed = `.toolbar :is(button, select, input), output, .panel, .panel > header > *,
    .stage > canvas, #sentence, .sentence, #detail p, #phases li, #facts p, #standings tr`;
  for (const element of shown(needed)) {
    const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
    for (let e = element.parentElement; e; e = e.parentElement)
      if (e.matches(".panel, .scrolls")) frames.push(e.getBoundingClientRect());
    if (!frames.every((frame) => inside(element.getBoundingClientRect(), frame)))
      faults.push(`${name(element)} is cut off`);
  }
  for (const e of shown("#phases li, .sentence"))
    if (e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 2)
      faults.push(`${name(e)} overflows`);
  const least = {"#chart": chartHeight, ":not(#design) > .stage > #map, #neurons, #ground": 120};
  for (const [selector, height] of Object.entries(least))
    for (const e of shown(selector))
      if (e.clientHeight < height) faults.push(`${name(e)} is ${e.clientHeight} px tall`);
  return faults;
}"""


def faults_on_each_screen(page, prepare=lambda: None):
    """Of the live page, which may be inside a lesson."""
    found = []
    for theme, ((width, height), chart) in product(THEMES, SCREENS.items()):
        page.set_viewport_size({"width": width, "height": height})
        for frame in page.frames:
            frame.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        prepare()
        found += [f"{theme} {width}: {fault}" for fault in page.frames[-1].evaluate(FAULTS, chart)]
    return found


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_page_fits(page, server, language):
    found = {}
    for path in ("", "network", "race", "experiment"):
        page.goto(f"{server.url}/{path}?lang={language}")
        expect(page.locator(READY).first).to_be_visible()
        found[path] = faults_on_each_screen(page)
    assert not {path: faults for path, faults in found.items() if faults}


def test_each_algorithm_fits(page, server):
    menu, found = named(visit(page, server.url), "Algorithm"), {}
    for solver in menu.evaluate("menu => [...menu.options].map((option) => option.value)"):
        choose(page, solver)
        press(page, "Step")
        expect(named(page, "Step count")).not_to_have_text("0")
        found[solver] = faults_on_each_screen(page)
    assert not {solver: faults for solver, faults in found.items() if faults}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_lesson_step_fits(page, server, language):
    found = {}
    for name, lesson in Folder(BUILT_IN).entries().items():
        for step in range(1, len(lesson.steps) + 1):
            page.goto(f"{server.url}/lessons/{quote(name)}?step={step}&lang={language}")
            expect(page.frame_locator("#view").locator(READY).first).to_be_attached()
            found[name, step] = faults_on_each_screen(page)
    assert not {step: faults for step, faults in found.items() if faults}


@pytest.mark.parametrize("path", ["", "lessons/5-escaping-by-learning"])
def test_a_neurons_whole_formula_shows(page, server, path):
    page.goto(f"{server.url}/{path}")
    live = page.frame_locator("#view") if path else page

    def point():
        named(live, "Neurons").hover()
        expect(live.locator("#detail p")).to_have_count(4)

    assert faults_on_each_screen(page, point) == []


def test_the_figures_fill_their_room_whichever_are_missing(page, server):
    expect(visit(page, server.url).locator("#landscape")).to_be_visible()
    optional = ("mechanism", "landscape", "history", "explanation", "score")
    covered = """(missing) => {
      const area = (element) => element.offsetWidth * element.offsetHeight;
      const panels = [...document.querySelectorAll(".panel:not(#challenge)")];
      for (const panel of panels) panel.toggleAttribute("data-withheld", missing.includes(panel.id));
      return panels.reduce((sum, panel) => sum + area(panel), 0) / area(document.querySelector(".workbench"));
    }"""
    for (width, height), withheld in product(SCREENS, product((False, True), repeat=len(optional))):
        page.set_viewport_size({"width": width, "height": height})
        missing = [panel for panel, gone in zip(optional, withheld, strict=True) if gone]
        assert 0.9 < page.evaluate(covered, missing) < 1, (width, missing)


@pytest.mark.parametrize(("path", "canvas"), [("", "#chart"), ("", "#neurons"), ("race", "#chart")])
def test_a_phone_keeps_the_buttons_in_reach(new_page, server, path, canvas):
    page = new_page(**PHONE)
    page.goto(f"{server.url}/{path}")
    expect(page.locator(READY).first).to_be_visible()
    page.locator(canvas).evaluate("canvas => canvas.scrollIntoView()")
    for seen in (page.locator(canvas), button(page, "Play"), button(page, "Step")):
        expect(seen).to_be_in_viewport(ratio=0.99)
