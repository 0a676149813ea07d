"""Small files, and short ways to read them."""

import io
import zipfile
from xml.sax.saxutils import escape

import pytest

from solvers.formats import ReadOptions, read_cities
from solvers.text import InputError

POINTS = [[1.5, 2.0], [-3.25, 40.0], [7.0, 8.5]]
TSPLIB = """NAME: three
TYPE: TSP
DIMENSION: 3
EDGE_WEIGHT_TYPE: EUC_2D
NODE_COORD_SECTION
1 0 0
2 3 0
3 3 4
EOF
"""


def read(content, **options):
    return read_cities(content.encode() if isinstance(content, str) else content, ReadOptions(**options))


def refusal(content, **options):
    with pytest.raises(InputError) as caught:
        read(content, **options)
    assert caught.value.message.render("zh") != str(caught.value)
    return str(caught.value)


def notes(reading):
    return " ".join(map(str, reading.notes))


def sheet_xml(rows):
    def cell(address, value):
        if isinstance(value, str):
            return f'<c r="{address}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return "" if value is None else f'<c r="{address}"><v>{value}</v></c>'

    return "".join(
        f'<row r="{line}">{"".join(cell(f"{chr(65 + at)}{line}", each) for at, each in enumerate(row))}</row>'
        for line, row in enumerate(rows, 1)
    )


def workbook(extra=None, **sheets):
    """An .xlsx file. Each sheet is a list of rows, or the XML of its rows."""
    schemas = "http://schemas.openxmlformats.org"
    relations = f"{schemas}/officeDocument/2006/relationships"
    links = f'<Relationships xmlns="{schemas}/package/2006/relationships">{{}}</Relationships>'.format
    listed = "".join(
        f'<sheet name="{name}" sheetId="{at}" r:id="{name}"/>' for at, name in enumerate(sheets, 1)
    )
    parts = {
        "_rels/.rels": links(
            f'<Relationship Id="w" Type="{relations}/officeDocument" Target="xl/workbook.xml"/>'
        ),
        "xl/workbook.xml": f'<workbook xmlns:r="{relations}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": links(
            "".join(
                f'<Relationship Id="{name}" Type="{relations}/worksheet" Target="worksheets/{name}.xml"/>'
                for name in sheets
            )
        ),
    }
    for name, rows in sheets.items():
        xml = rows if isinstance(rows, str) else sheet_xml(rows)
        parts[f"xl/worksheets/{name}.xml"] = f"<worksheet><sheetData>{xml}</sheetData></worksheet>"
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in (parts | (extra or {})).items():
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()
