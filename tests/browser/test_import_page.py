"""Pasting, previewing and correcting an import."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, expect_cities, named, press, upload, visit
from tests.formats.samples import workbook

SQUARE = "x,y\n0,0\n30,40\n30,0\n0,40\n"


@pytest.fixture
def explore(page, server):
    upload(visit(page, server.url), SQUARE)
    expect_cities(page, 4)
    return page


def upload_bytes(page, data):
    page.locator("#file").set_input_files({"name": "cities", "mimeType": "text/plain", "buffer": data})


def test_the_box_and_a_paste_of_one_line_are_read_and_the_tour_is_exported(explore):
    press(explore, "Import")
    expect(explore.locator("#importing")).to_contain_text("drop a file")
    named(explore, "Paste or type here").fill("[[0, 0], [3, 4], [3, 0]]")
    press(explore, "Read this text")
    expect_cities(explore, 3)
    explore.evaluate(
        """() => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", "1 3 2");
            document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
        }"""
    )
    expect(explore.locator("#hand-length")).to_contain_text("12")
    with explore.expect_download() as download:
        press(explore, "Share", "Your tour as CSV")
    assert download.value.path().read_text("utf-8-sig").splitlines()[-1] == '3,2,"B",3.0,4.0,5.0,12.0'


def test_a_doubtful_file_waits_and_its_corrections_are_one_undo(explore):
    panel = explore.locator("#reading")
    upload(explore, "student,midterm,final\nAnn,71,80\nBo,64,59\nCy,90,85\n")
    expect(panel.get_by_text("unchanged")).to_be_visible()
    expect_cities(explore, 4)
    press(explore, "Use these cities")
    expect_cities(explore, 3)
    explore.locator("[name=kind]").select_option("geographic")
    expect(explore.locator("#map-caption")).to_contain_text("lengths in km")
    explore.locator("[name=columns]").fill("9,8")
    explore.keyboard.press("Tab")
    expect(panel.get_by_role("alert")).to_contain_text("not applied")
    expect(panel.get_by_text("unchanged")).to_be_hidden()
    press(explore, "Undo")
    expect_cities(explore, 4)


def test_a_mistyped_sheet_can_be_typed_again(explore):
    upload_bytes(explore, workbook(Sheet=[["x", "y"], [0, 0], [3, 4], [3, 0]]))
    expect_cities(explore, 3)
    for name, said in [("Shet", "no sheet"), ("Sheet", "3 cities")]:
        explore.locator("[name=sheet]").fill(name)
        explore.keyboard.press("Tab")
        expect(explore.locator("#reading-summary")).to_contain_text(said)
        expect(button(explore, "Done")).to_be_visible()


def test_a_row_is_put_back_and_taken_out_again(explore):
    upload(explore, "name,x,y\nA,0,0\nB,3,4\nC,3,0\nD,1,9\nE,2,2\nTotal,9,15\n")
    expect_cities(explore, 5)
    explore.get_by_label("Row 7").check()
    expect_cities(explore, 6)
    explore.get_by_label("Row 7").uncheck()
    expect_cities(explore, 5)


def test_another_encoding_can_be_chosen(explore):
    expect(explore.locator("[name=encoding]")).to_contain_text("automatic: ")
    upload_bytes(explore, "name,x,y\nKöln,0,0\nB,3,4\nC,3,0\n".encode("cp1252"))
    expect_cities(explore, 3)
    for encoding, name in [("Windows-1251", "Kцln"), ("Windows-1252", "Köln")]:
        explore.locator("[name=encoding]").select_option(encoding)
        expect(explore.locator("#reading-rows")).to_contain_text(name)


def test_a_matrix_that_differs_by_direction_can_be_averaged(explore):
    upload(explore, ",A,B,C\nA,0,5,9\nB,7,0,4\nC,9,4,0\n")
    named(explore, "Average the two ways").check()
    expect(explore.locator("#optimum")).to_have_text("19")
