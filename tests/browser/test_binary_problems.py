import pytest
from playwright.sync_api import expect

from tests.browser.actions import choose, named, press, spot, visit


@pytest.fixture
def networks(page, server):
    return visit(page, server.url + "/network")


def open_kind(page, kind, canvas):
    page.select_option("#problem-kind", kind)
    expect(page.locator(canvas)).to_be_visible()


def test_contradictory_clues_are_named_and_kept(networks):
    open_kind(networks, "sudoku", "#sudoku")
    press(networks, "Clear the grid")
    networks.locator("#clue").focus()
    networks.keyboard.type("5")
    expect(networks.locator("#sentence")).to_contain_text("Broken rules")
    networks.keyboard.type("057")
    expect(networks.locator("#notices")).to_contain_text("row 1, column 3")
    expect(named(networks, "Paste a puzzle")).to_have_value("5.57" + "." * 77)
    for key in ("ArrowLeft", "ArrowLeft", "6"):
        networks.keyboard.press(key)
    press(networks, "Finish")
    expect(networks.locator("#sentence")).to_contain_text("a solution")
    networks.reload()
    expect(named(networks, "Paste a puzzle")).to_have_value("5.67" + "." * 77)


def test_a_graph_is_drawn_by_clicking(networks):
    open_kind(networks, "max-cut", "#graph")
    graph = networks.locator("#graph")
    press(networks, "Clear graph")
    expect(graph).to_contain_text("Vertices: 0.")
    for x, vertices in ((0.3, 1), (0.7, 2), (0.3, 2), (0.7, 2)):
        networks.mouse.click(*spot(networks, "Vertices and edges", x, 0.5))
        expect(graph).to_contain_text(f"Vertices: {vertices}.")  # the answer may move the canvas
    expect(graph).to_contain_text("Vertices: 2. Edges: 1.")
    choose(networks, "binary-descent")
    press(networks, "Finish")
    expect(networks.locator("#facts")).to_contain_text("Largest cut so far1")
    networks.mouse.click(*spot(networks, "Vertices and edges", 0.3, 0.5), button="right")
    expect(graph).to_contain_text("Vertices: 1. Edges: 0.")
    press(networks, "Undo")
    expect(graph).to_contain_text("Vertices: 2. Edges: 1.")
    networks.mouse.move(*spot(networks, "Vertices and edges", 0.7, 0.5))
    expect(networks.locator("#detail")).to_contain_text("Vertex 2: z")


def test_a_file_opens_as_the_kind_that_is_showing(networks):
    open_kind(networks, "colouring", "#graph")
    file = {"name": "path.col", "mimeType": "text/plain", "buffer": b"p edge 3 2\ne 1 2\ne 2 3\n"}
    networks.set_input_files("#problem-file", file)
    expect(networks.locator("#graph")).to_contain_text("Vertices: 3. Edges: 2.")


def test_a_puzzle_and_its_tools_fit_their_panel_on_a_phone(new_page, server):
    page = visit(new_page(viewport={"width": 390, "height": 844}), server.url + "/network")
    for kind, last in (("sudoku", "#clear-clues"), ("colouring", "#clear-graph")):
        named(page, "Problem").select_option(kind)
        expect(page.locator(last)).to_be_visible()
        tool, panel = (page.locator(each).bounding_box() for each in (last, "#route"))
        assert tool["y"] + tool["height"] <= panel["y"] + panel["height"]
