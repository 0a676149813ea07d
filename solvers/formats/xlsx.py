"""An Excel workbook's sheet as rows of cells."""

import io
import re
import zipfile
import zlib
from dataclasses import replace

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from solvers import limits
from solvers.formats.delimited import split_text
from solvers.formats.numbers import as_cell
from solvers.formats.options import ReadOptions
from solvers.formats.source import Source
from solvers.formats.tables import headings
from solvers.formats.tables.grid import (
    MOST_CELLS,
    TOP_ROWS,
    Grid,
    Row,
    collect,
    holds_pair,
)
from solvers.formats.tables.layout import without_footer
from solvers.text import InputError, Message, Text, quoted

NOT_A_WORKBOOK = Text(
    "This is not a readable .xlsx workbook. Save the table as .xlsx or CSV, without a password.",
    "这不是可读取的 .xlsx 工作簿。请将表格另存为不带密码的 .xlsx 或 CSV。",
)
UNPACKS_TOO_LARGE = Text(
    "Unpacked, the workbook is larger than the limit of {limit} MB.", "工作簿解压后超过了 {limit} MB 的上限。"
)(limit=limits.FILE_BYTES >> 20)
FAR_CELL = Text(
    "A sheet reaches row {rows} and column {columns}, which is too large. "
    "Delete stray cells, or copy the table to a new workbook.",
    "某个工作表延伸到第 {rows} 行、第 {columns} 列，范围过大。请删除零散的单元格，或把表格复制到新的工作簿。",
)
WHICH_SHEET = Text(
    "Several sheets hold numbers: {sheets}. Set “sheet” to one's name or number.",
    "多个工作表含有数字：{sheets}。请将“sheet”设为其中一个的名称或序号。",
)
NO_SUCH_SHEET = Text(
    "There is no sheet “{choice}”. The sheets are {sheets}.", "没有工作表“{choice}”。现有的工作表：{sheets}。"
)
UNSAVED_FORMULA = Text(
    "Row {line} has a formula without a saved value. Open the workbook in a spreadsheet program and save it.",
    "第 {line} 行的公式没有保存计算结果。请用电子表格程序打开工作簿并保存。",
)

_UNSAVED = "=?"
_ERROR = re.compile(rb"""([<:]c\s(?:[^<>]*?\s)?)t=["']e["']""")
_NO_VALUE = re.compile(
    rb"""<c (?![^<>]*t="str")(r="\w+")[^<>]*><f\b[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>"""
)
_ADDRESS = re.compile(rb"""[<:]c\s(?:[^<>]*?\s)?r=["']([A-Za-z]{1,7})([0-9]{1,10})["'][^<>]*(?<!/)>""")
_ROW_NUMBER = re.compile(rb"""\sr\s*=\s*["'][A-Za-z]*([0-9]{1,10})""")
_EMPTY_CELLS = 2_000_000  # the library makes room for every cell up to the farthest
_MOST_PARTS = 2000
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError)


def recognises(source: Source) -> bool:
    """Also an older or encrypted workbook, to be refused by name."""
    return source.data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_grid(source: Source, options: ReadOptions) -> Grid:
    try:
        parts = _checked_parts(source.data)
        workbook = CalamineWorkbook.from_filelike(_with_faults_as_text(parts))
        if options.sheet:
            return _sheet(workbook, _chosen(workbook.sheet_names, options.sheet))
        return _sheet_with_numbers(workbook)
    except InputError:
        raise
    except _DAMAGE:
        raise InputError(NOT_A_WORKBOOK()) from None


def _sheet_with_numbers(workbook: CalamineWorkbook) -> Grid:
    visible = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    grids = {name: _sheet(workbook, name) for name in visible}
    pairs = {name: sum(holds_pair(row.cells) for row in grid.rows[:TOP_ROWS]) for name, grid in grids.items()}
    if len(tables := [name for name in visible if pairs[name] > 1]) > 1:
        return replace(grids[tables[0]], ambiguity=WHICH_SHEET(sheets=_listed(tables, workbook.sheet_names)))
    return grids[max(visible, key=pairs.__getitem__)] if visible else Grid([])


def _sheet(workbook: CalamineWorkbook, name: str) -> Grid:
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    top, left = sheet.start or (0, 0)
    margin = [""] * min(left, 26)  # so that columns keep the numbers that the user sees
    values = enumerate(sheet.to_python(), top + 1)
    rows = collect(Row(line, margin + list(map(as_cell, row))) for line, row in values)
    if sheet.width > 1:
        return Grid(rows, ambiguity=_unsaved_formula(rows))
    lines = {row.line: row.cells[-1].replace("\n", " ") for row in rows}  # CSV pasted into one column
    return split_text("\n".join(lines.get(line, "") for line in range(1, max(lines, default=0) + 1)))


def _chosen(names: list[str], choice: str) -> str:
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    known = numbered | {name.casefold().strip(): name for name in names}
    if choice.casefold() not in known:
        raise InputError(NO_SUCH_SHEET(choice=quoted(choice), sheets=_listed(names, names)))
    return known[choice.casefold()]


def _listed(shown: list[str], names: list[str]) -> str:
    return ", ".join(f"{names.index(name) + 1} ({quoted(name)})" for name in shown[:20])


def _checked_parts(data: bytes) -> dict[str, bytes]:
    """Before the library sees it: running out of memory there would end the whole process."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if "xl/workbook.xml" not in archive.namelist() or len(parts) > _MOST_PARTS:
            raise InputError(NOT_A_WORKBOOK())
        if sum(part.file_size for part in parts) > limits.FILE_BYTES:
            raise InputError(UNPACKS_TOO_LARGE)
        contents = [_unpacked(archive, part) for part in parts]
    room = _EMPTY_CELLS
    for xml in contents:
        rows, columns, filled = _extent(xml)
        room += 4 * filled - rows * columns
        if room < 0 or rows * columns > MOST_CELLS:
            raise InputError(FAR_CELL(rows=rows, columns=columns))
    # A shared text is copied into each cell that uses it.
    longest = max((len(text) for xml in contents if b"si>" in xml for text in xml.split(b"si>")), default=0)
    if longest * sum(xml.count(b'"s"') + xml.count(b"'s'") for xml in contents) > 8 * limits.FILE_BYTES:
        raise InputError(UNPACKS_TOO_LARGE)
    return {part.filename: content for part, content in zip(parts, contents, strict=True)}


def _with_faults_as_text(parts: dict[str, bytes]) -> io.BytesIO:
    """The library reads errors such as #REF!, and formulas without values, as empty cells."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in parts.items():
            if b"sheetData" in content:
                content = _ERROR.sub(rb'\1t="str"', content)
                content = _NO_VALUE.sub(rb'<c \1 t="str"><v>%b</v></c>' % _UNSAVED.encode(), content)
            archive.writestr(name, content)
    data.seek(0)
    return data


def _unsaved_formula(rows: list[Row]) -> Message | None:
    """The first that may be a coordinate or a distance."""
    header = next((row.cells for row in rows[:TOP_ROWS] if headings.names_axes(row.cells)), [])
    axes = [at for at, cell in enumerate(header) if headings.axis_of(cell)]
    for row in without_footer(rows):
        if _UNSAVED in (map(row.cell, axes) if axes else row.cells):
            return UNSAVED_FORMULA(line=row.line)
    return None


def _unpacked(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    """No more than the part declares; if it lies, its checksum fails."""
    with archive.open(part) as stream:
        return stream.read(part.file_size + 1)


def _extent(xml: bytes) -> tuple[int, int, int]:
    """At least the last row and column that hold a value, and how many cells do."""
    if b"sheetData" not in xml:
        return 0, 0, 0
    addresses = _ADDRESS.findall(xml)
    rows = max((int(row) for _, row in addresses), default=0)
    columns = max(map(_column_number, {letters for letters, _ in addresses}), default=0)
    filled = xml.count(b"</c>") + xml.count(b":c>")
    if filled > len(addresses):  # a cell without an address follows the one before it
        lines = xml.split(b"row>")
        rows = max(map(int, _ROW_NUMBER.findall(xml)), default=0) + xml.count(b"row")
        columns += max(line.count(b"<c") + line.count(b":c") for line in lines)
    return rows, columns, filled


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters.upper()[::-1]))
