import pytest

from solvers import limits
from solvers.formats import preview_table
from tests.formats.samples import POINTS, read, refusal, sheet_xml, workbook

TABLE = [["x", "y"], *POINTS]


def test_the_sheet_with_numbers_is_read():
    data = workbook(notes=[["Read me"]], cities=[["Title"], [], *([None, *row] for row in TABLE)])
    reading = read(data)
    assert (reading.cities.points.tolist(), reading.columns) == (POINTS, (2, 3))


def test_several_tables_need_a_choice():
    data = workbook(old=[[1, 2], [3, 4]], new=TABLE)
    assert "1 (old), 2 (new)" in refusal(data)
    assert preview_table(data) == [["1", "2"], ["3", "4"]]
    assert read(data, sheet="New").cities == read(data, sheet=2).cities == read(workbook(s=TABLE)).cities
    assert "no sheet “3”" in refusal(data, sheet=3)


def test_stored_numbers_are_never_respelled():
    assert read(workbook(s=[[1.304, "2,5"], [712, 1.5]])).cities.points.tolist() == [[1.304, 2.5], [712, 1.5]]


@pytest.mark.parametrize("margin", [[], [None]])
def test_lines_of_text_in_one_column(margin):
    assert read(workbook(s=[[*margin, line] for line in ("x,y", "1,2", "3,4")])).cities.points.tolist() == [
        [1, 2],
        [3, 4],
    ]


def test_a_fault_names_the_sheets_row():
    assert "Line 4 has “?”" in refusal(workbook(s=[[], ["x", "y"], [1, 2], [3, "?"]]))


@pytest.mark.parametrize(
    "far",
    [
        '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>',
        '<row r="1048576">' + "<c/>" * 999 + "<c><v>1</v></c></row>",
    ],
)
def test_a_far_cell_is_refused(far):
    assert "stray cells" in refusal(workbook(s=sheet_xml(TABLE) + far))


def test_a_far_cell_with_only_a_style_is_harmless():
    far = '<row r="1048576"><c r="XFD1048576" s="0"/></row>'
    assert len(read(workbook(s=sheet_xml(TABLE) + far)).cities) == 3


def test_the_limit_holds_once_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100_000)
    assert "Unpacked" in refusal(workbook({"padding": " " * 100_000}, s=TABLE))
    shared = {"xl/sharedStrings.xml": f"<sst><si><t>{'a' * 30_000}</t></si></sst>"}
    assert "Unpacked" in refusal(workbook(shared, s="<row>" + '<c t="s"><v>0</v></c>' * 100 + "</row>"))


def test_other_archives_and_old_workbooks():
    assert ".xlsx" in refusal(workbook(s=TABLE)[:200])
    assert ".xlsx" in refusal(b"\xd0\xcf\x11\xe0" + bytes(600))
