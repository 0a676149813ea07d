"""What a person does on the page, by its accessible names."""

import os

from playwright.sync_api import expect

# The server's workers have a low priority, so a test on another core can hold them up for long.
PATIENCE_MILLISECONDS = 1000 * int(os.environ.get("TOURSCAPE_PATIENCE", "120"))
expect.set_options(timeout=PATIENCE_MILLISECONDS)

TEN = [(0.1, 0.2), (0.85, 0.8), (0.5, 0.1), (0.2, 0.85), (0.9, 0.25)]
TEN += [(0.45, 0.5), (0.62, 0.9), (0.3, 0.35), (0.7, 0.45), (0.12, 0.55)]
BRISK = 0.55  # of the way along the speed slider: about ten times the usual pace
IS_PAINTED = (
    "canvas => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)"
)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, *names):
    for name in names:
        button(page, name).click()


def named(page, name):
    return page.get_by_label(name, exact=True)


def visit(page, address):
    page.goto(address)
    expect(page.locator("#sentence")).not_to_be_empty()
    return page


def choose(page, solver):
    named(page, "Algorithm").select_option(solver)
    expect(named(page, "Algorithm")).to_have_attribute("data-running", solver)


def spot(page, canvas, x, y):
    """The pixel at these fractions of a canvas."""
    box = named(page, canvas).bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def expect_cities(page, count):
    expect(page.locator("#map-caption")).to_contain_text(f"Cities: {count} ")


def finish(page):
    press(page, "Finish")
    expect(named(page, "Best length")).not_to_have_text("—")
    expect(button(page, "Play")).to_be_visible()
    return float(named(page, "Best length").text_content())


def pause(page):
    press(page, "Pause")
    expect(button(page, "Play")).to_be_visible()
    return int(named(page, "Step count").text_content())


def upload(page, text, name="cities.csv"):
    page.locator("#file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})
