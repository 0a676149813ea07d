"""What the map draws, read from the strokes of its canvas, against what the page says of it."""

import itertools
import json
import math
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from solvers import solve
from solvers.problems.cities import Cities
from solvers.registry import SOLVERS, solver_class
from solvers.stored import to_link
from tests.browser.actions import button, expect_cities, named, press, upload, visit
from tests.servers import Server

TOUR_SOLVERS = [name for name in SOLVERS if "cities" in solver_class(name).problem_kinds]
POINTS = np.array([(5, 9), (88, 81), (52, 4), (17, 93), (95, 22), (41, 47), (63, 98), (24, 28), (72, 51.0)])
CITIES = Cities(points=POINTS)
# Keeps what was stroked and written on each canvas since it was last cleared.
SPY = """
const pen = CanvasRenderingContext2D.prototype;
const spy = (name, note) => {
  const real = pen[name];
  pen[name] = function (...given) { note(this, ...given); return real.apply(this, given); };
};
spy("clearRect", (p) => Object.assign(p.canvas, { strokes: [], texts: [] }));
spy("beginPath", (p) => Object.assign(p, { points: [], closed: false }));
for (const name of ["moveTo", "lineTo"]) spy(name, (p, x, y) => p.points?.push([x, y]));
spy("closePath", (p) => (p.closed = true));
spy("stroke", (p) => p.points.length && p.canvas.strokes?.push(
  { points: p.points, closed: p.closed, width: p.lineWidth, alpha: p.globalAlpha, colour: p.strokeStyle }));
spy("fillText", (p, text, x, y) => p.canvas.texts?.push({ text, x, y, width: p.measureText(text).width }));
"""


@pytest.fixture
def page(new_page):
    page = new_page()
    page.add_init_script(SPY)
    return page


def open_run(page, server, solver="local-search", cities=CITIES, **more):
    visit(page, server.url + to_link(solve(cities, solver, **{"steps": 0, **more})))
    expect_cities(page, len(cities))
    return page


def painted(canvas):
    canvas.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return canvas.evaluate("({strokes, texts}) => ({strokes, texts})")


def places(picture):
    return {text["text"]: (text["x"], text["y"] - 1) for text in picture["texts"]}


def bold_length(canvas):
    """Of the widest solid loop through all of POINTS, or None."""
    picture = painted(canvas)
    at = np.array([places(picture)[name] for name in CITIES.labels])
    for stroke in sorted(picture["strokes"], key=lambda each: -each["width"]):
        if stroke["closed"] and stroke["alpha"] == 1 and len(stroke["points"]) == len(at):
            gaps = np.linalg.norm(np.array(stroke["points"])[:, None] - at, axis=2)
            if gaps.min(axis=1).max() < 0.01:
                return CITIES.length(gaps.argmin(axis=1))
    return None


def drawn_length(page):
    """As written, having checked it against the picture."""
    length, written = bold_length(named(page, "Map")), named(page, "Drawn length").text_content()
    assert written == "—" if length is None else float(written) == pytest.approx(length, rel=1e-3)
    return written


def tap(page, names):
    canvas = named(page, "Map")
    at = places(painted(canvas))
    for name in names:
        canvas.click(position=dict(zip("xy", at[name], strict=True)))


def expect_drawn(page, count):
    expect(page.locator("#drawing-caption")).to_contain_text(f"{count} of 9")
    expect(button(page, "Draw a tour")).to_have_attribute("aria-pressed", "true")


def tsplib(points):
    rows = "".join(f"{city} {x} {y}\n" for city, (x, y) in enumerate(points, 1))
    return f"TYPE: TSP\nDIMENSION: {len(points)}\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n{rows}EOF\n"


@pytest.mark.parametrize("solver", TOUR_SOLVERS)
def test_the_bold_tour_is_the_one_measured_and_at_the_end_the_best(page, server, solver):
    open_run(page, server, solver)
    count = named(page, "Step count")
    for step in (1, 2):
        drawn_length(page)
        press(page, "Step")
        expect(count).to_have_text(str(step))
    end = solve(CITIES, solver)
    press(page, "Finish")
    expect(count).to_have_attribute("data-step", str(end.steps))
    assert drawn_length(page) == named(page, "Best length").text_content()
    assert ("Result" in page.locator("#map-legend").text_content()) == (end.tour is not None)


def test_a_state_that_is_not_the_result_is_shown_as_such(page, server):
    open_run(page, server, "hopfield-learning", steps=None)
    expect(page.locator("#map-legend")).to_contain_text(re.compile("Result: .*State: .*Lifts"))
    expect(page.locator("#sentence")).to_contain_text("The bold line is the best tour")
    strokes = painted(named(page, "Map"))["strokes"]
    colours = [each["colour"] for each in strokes]
    band, tour = colours.index("#bc4800"), colours.index("#006a41")
    assert band < tour
    assert strokes[band]["alpha"] < 0.5


def test_each_lane_of_a_race_ends_on_its_result(page, server):
    open_run(page, server)
    page.goto(server.url + "/race")
    expect(page.locator(".lane .sentence").first).not_to_be_empty()
    lanes = page.locator(".lane:visible").all()
    lanes[-1].locator("select").first.select_option("boltzmann")
    expect(lanes[-1].locator(".sentence")).to_contain_text("Heat")
    press(page, "Finish")
    expect(page.locator("#standings").get_by_text("stopped")).to_have_count(len(lanes))
    for lane in lanes:
        written = re.match(r"Result: ([\d.]+)", lane.locator(".map-legend").text_content())[1]
        expect(page.locator("#standings")).to_contain_text(written)
        boldest = max(
            (
                each
                for each in painted(lane.locator(".map"))["strokes"]
                if each["alpha"] == 1 and each["closed"]
            ),
            key=lambda each: each["width"],
        )
        loop = np.array(boldest["points"])
        pixels = np.linalg.norm(loop - np.roll(loop, 1, axis=0), axis=1).sum()
        assert pixels * np.ptp(POINTS[:, 0]) / np.ptp(loop[:, 0]) == pytest.approx(float(written), rel=1e-3)


@pytest.mark.parametrize("solver", ["elastic", "som"])
def test_a_starting_ring_has_no_result(page, server, solver):
    open_run(page, server, solver)
    expect(page.locator("#optimum")).to_have_text(re.compile(r"\d"))
    for output in (named(page, "Best length"), page.locator("#excess")):
        expect(output).to_have_text("—")
    expect(button(page, "Polish this tour")).to_be_disabled()


def test_a_recorded_tour_is_bold_until_the_run_is_played(page, server):
    saved = solve(CITIES, "local-search", steps=1).model_copy(update={"tour": list(range(9))})
    visit(page, server.url + to_link(saved))
    expect(page.locator("#map-legend")).to_contain_text("Saved with the run: ")
    assert drawn_length(page) == page.locator("#recorded-length").text_content()
    press(page, "Finish")
    expect(page.locator("#map-legend")).to_contain_text("Result")
    assert drawn_length(page) == named(page, "Best length").text_content()


def test_a_drawing_outlasts_a_reload_a_restart_and_sharing(page, new_page):
    with Server() as server:
        open_run(page, server)
        press(page, "Draw a tour")
        tap(page, "ABCD")
        page.reload()
        expect_drawn(page, 4)
        assert drawn_length(page) == "—"
        tap(page, "EFGHI")
        expect(page.locator("#hand-length")).to_be_visible()
        length = drawn_length(page)
        assert float(length) == pytest.approx(CITIES.length(range(9)), rel=1e-3)
        server.kill()
        expect(page.locator("#waiting")).to_contain_text("reconnecting")
        server.start()
        press(page, "Share")
        expect(page.locator("#link")).to_have_value(re.compile("#run="))
        expect(named(page, "Drawn length")).to_have_text(length)
        other = visit(new_page(), page.locator("#link").input_value())
        expect(named(other, "Drawn length")).to_have_text(length)


def test_undo_takes_off_a_leg_and_an_erased_tour_is_gone(page, server):
    open_run(page, server)
    press(page, "Draw a tour")
    tap(page, "ABCDEFGHI")
    page.keyboard.press("Control+z")
    expect_drawn(page, 8)
    page.keyboard.press("Control+Shift+z")
    expect(button(page, "polish it")).to_be_visible()
    press(page, "Start over")
    expect(button(page, "polish it")).to_be_hidden()
    expect_drawn(page, 0)


def test_other_cities_or_playing_end_the_drawing(page, server):
    visit(page, server.url)
    upload(page, tsplib(POINTS[:5]), "five.tsp")
    expect_cities(page, 5)
    upload(page, "TYPE: TOUR\nDIMENSION: 5\nTOUR_SECTION\n1 2 3 4 5\n-1\nEOF\n", "five.tour")
    expect(page.locator("#map-legend")).to_contain_text("Your tour: ")
    upload(page, tsplib(POINTS), "nine.tsp")
    expect_cities(page, 9)
    expect(button(page, "Draw a tour")).to_have_attribute("aria-pressed", "false")
    press(page, "Done", "Draw a tour", "Play")
    expect(page.locator("#map-legend")).to_contain_text("State")


def test_keys_do_not_reach_a_map_that_was_left_and_a_preset_keeps_the_focus(page, server):
    open_run(page, server)
    named(page, "Map").focus()
    for key in ("n", "Tab", "Backspace"):
        page.keyboard.press(key)
    press(page, "Step")
    expect(named(page, "Step count")).to_have_text("1")
    expect_cities(page, 9)
    menu = page.locator("#route .menu > summary")
    menu.press("Enter")
    page.locator("#presets [value=random]").press("Enter")
    expect_cities(page, 12)
    expect(menu).to_be_focused()


def test_undoing_a_preset_fits_the_map_again(page, server):
    visit(page, server.url)
    for preset, count in (("Random", 20), ("Textbook", 5)):
        page.locator("#route .menu > summary").click()
        page.locator("#preset-count").fill("20")
        page.locator("#presets button", has_text=preset).first.click()
        expect_cities(page, count)
    press(page, "Undo")
    expect_cities(page, 20)
    canvas = named(page, "Map")
    box, at = canvas.bounding_box(), np.array(list(places(painted(canvas)).values()))
    assert len(at) > 15
    assert 0.7 < max(np.ptp(at, axis=0) / (box["width"], box["height"])) < 1


def test_legs_on_a_globe_follow_great_circles_and_names_keep_apart(page, server):
    towns = {"London": (51.5, -0.1), "Paris": (48.9, 2.4), "Brussels": (50.8, 4.4), "Amsterdam": (52.4, 4.9)}
    towns |= {"Tokyo": (35.7, 139.7), "Lima": (-12.0, -77.0), "Sydney": (-33.9, 151.2)}
    world = Cities(metric="great-circle", points=np.array(list(towns.values())), names=tuple(towns))
    open_run(page, server, cities=world, steps=None)
    expect(page.locator("#map-legend")).to_contain_text("Result")
    picture, box = painted(named(page, "Map")), named(page, "Map").bounding_box()
    for one, other in itertools.combinations(picture["texts"], 2):
        apart = abs(one["x"] - other["x"]) >= (one["width"] + other["width"]) / 2
        assert apart or abs(one["y"] - other["y"]) >= 12, json.dumps([one, other])
    route = np.array(max(picture["strokes"], key=lambda each: each["width"])["points"])
    assert len(route) > 100
    assert (route >= 0).all()
    assert (route <= (box["width"], box["height"])).all()

    script = """async ([points, radius]) =>
      (await import('./static/js/map/globe.js')).arcBetween(points, 4, 5, radius)"""
    radius = np.linalg.norm(world.positions[0])
    arc = np.reshape(page.evaluate(script, [world.layout.ravel().tolist(), radius]), (-1, 2))
    path = world.projection.lift(np.vstack([world.layout[4], arc, world.layout[5]]))
    assert math.isclose(
        np.linalg.norm(np.diff(path, axis=0), axis=1).sum(), world.distances[4, 5], rel_tol=1e-3
    )
