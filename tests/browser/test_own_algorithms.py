"""A folder of algorithms on the page."""

from playwright.sync_api import expect

from solvers import solve, stored
from solvers.problems.presets import uniform
from tests.browser.actions import choose, named, press, visit
from tests.servers import Server

MINE = """def mine(cities, {arguments}):
    '''Counts <b>up</b>.'''
    for count in range(1, 4):
        yield {{"path": range(count), "height": count, "say": f"{word} {{count}}"}}
    yield {{"tour": {tour}}}
"""


def test_a_file_is_stepped_rewound_tuned_and_reloaded(page, tmp_path):
    file, sentence = tmp_path / "mine.py", page.locator("#sentence")
    file.write_text(MINE.format(arguments="whim=0.1", word="One", tour="[0, 0]"))
    with Server("--algorithms", str(tmp_path)) as server:
        menu = named(visit(page, server.url), "Algorithm")
        expect(menu.locator('optgroup[label="Your own"] option')).to_have_text("mine · Counts <b>up</b>.")
        choose(page, "mine")
        press(page, "Step", "Step", "Step back")
        expect(sentence).to_have_text("One 1")
        expect(page.get_by_text("How does “height” change?")).to_be_visible()
        expect(page.get_by_role("slider", name="whim")).to_be_visible()
        press(page, "Finish")
        expect(sentence).to_contain_text("not a tour: it misses city 1")

        file.write_text(MINE.format(arguments="word='a', reach=3", word="Two", tour="1 / 0"))
        expect(page.get_by_role("slider", name="reach")).to_be_visible()
        page.get_by_role("textbox", name="word").press("Enter")
        press(page, "Step")
        expect(sentence).to_have_text("Two 1")
        press(page, "Finish")
        expect(sentence).to_contain_text("mine.py, line 5: ZeroDivisionError")

        page.goto(f"{server.url}/race")
        first = page.locator("#contender-A select").first
        first.select_option("mine")
        expect(first).to_have_value("mine")
        press(page, "Finish")
        expect(page.locator("#contender-A")).to_contain_text("ZeroDivisionError")
        (tmp_path / "new.py").write_text("")
        expect(first.locator('option[value="new"]')).to_be_attached()


def test_a_link_opens_with_its_result_and_without_its_code(page, server):
    result = solve(uniform(6), lambda cities: [0, 2, 4, 1, 3, 5])
    visit(page, f"{server.url}/{stored.to_link(result)}")
    expect(page.locator("#sentence")).to_contain_text("none of its code")
    expect(named(page, "Best length")).to_contain_text(f"{result.length:.4g}")
    expect(named(page, "Algorithm")).to_have_value("<lambda>")
    choose(page, "nearest-neighbour")
