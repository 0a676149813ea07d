"""The argument and options of every command that reads cities."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.options import option
from app.cli.terminal import note, words
from solvers.text import Text

if TYPE_CHECKING:
    from solvers.problems.cities import Cities

FILE_HELP = Text(
    "Cities: TSPLIB, CSV, a spreadsheet, a distance matrix or GeoJSON.",
    "城市文件：TSPLIB、CSV、电子表格、距离矩阵或 GeoJSON。",
)

File = Annotated[Path, typer.Argument(metavar="FILE", help=words(FILE_HELP))]
Kind = Annotated[
    str | None,
    option("--kind", "planar|geographic|matrix", "What a table's numbers are.", "表格中数字的含义。"),
]
Columns = Annotated[
    str | None,
    option(
        "--columns",
        "A,B",
        "The columns of x and y, or of latitude and longitude: names, or numbers from 1.",
        "x 和 y（或纬度和经度）所在的列：列名，或从 1 起的列号。",
    ),
]
NameColumn = Annotated[str | None, option("--name-column", "C", "The column of names.", "名称所在的列。")]
Header = Annotated[
    str | None, option("--header", "yes|no", "Whether the first row is a header.", "第一行是否为表头。")
]
Decimal = Annotated[str | None, option("--decimal", "point|comma", "The decimal mark.", "小数点的写法。")]
Sheet = Annotated[
    str | None,
    option(
        "--sheet", "S", "A workbook's sheet: a name, or a number from 1.", "工作表：名称，或从 1 起的序号。"
    ),
]


def cities_from(file: Path, **choices: str | None) -> "Cities":
    """The reader works out what is not chosen, and its notes go to standard error."""
    from solvers.formats import ReadOptions, read_cities, read_file

    options = ReadOptions.checked({name: value for name, value in choices.items() if value is not None})
    reading = read_cities(read_file(file), options)
    for remark in reading.notes:
        note(remark)
    return reading.cities
