"""The argument and options of every command that reads cities."""

import inspect
import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from app.cli.options import option
from app.cli.terminal import note, words
from solvers import limits
from solvers.text import Text

if TYPE_CHECKING:
    from solvers.formats import ReadOptions
    from solvers.problems.cities import Cities
    from solvers.problems.kinds import Problem
    from solvers.runs.result import Result

FILE_HELP = Text(
    "Cities: TSPLIB, CSV, a spreadsheet, a distance matrix or GeoJSON. Or a saved run, or a link in quotes.",
    "城市文件：TSPLIB、CSV、电子表格、距离矩阵或 GeoJSON。也可以是保存的运行，或加引号的链接。",
)

File = Annotated[str, typer.Argument(metavar="FILE", help=words(FILE_HELP))]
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
Encoding = Annotated[
    str | None,
    option(
        "--encoding", "NAME", "The text's encoding, such as cp1252 or big5.", "文本的编码，例如 gbk 或 big5。"
    ),
]
Asymmetric = Annotated[
    str | None,
    option(
        "--asymmetric",
        "refuse|average",
        "What to do with distances that differ by direction.",
        "两个方向的距离不同时如何处理。",
    ),
]
KeepRows = Annotated[
    str | None,
    option(
        "--keep-rows", "N,M", "Lines that were left out, to read as cities.", "把未读入的这些行作为城市读入。"
    ),
]


@dataclass(frozen=True)
class Source:
    """FILE and the reader's options. A command takes one as `source`, under `@reads_source`."""

    file: File
    kind: Kind = None
    columns: Columns = None
    name_column: NameColumn = None
    header: Header = None
    decimal: Decimal = None
    sheet: Sheet = None
    encoding: Encoding = None
    asymmetric: Asymmetric = None
    keep_rows: KeepRows = None

    def read(self) -> "Cities | Result":
        """The reader works out what is not chosen, and its notes go to standard error."""
        from solvers import stored
        from solvers.formats import read_cities
        from solvers.stored import is_link
        from solvers.text import tidy

        options = self._options()
        if is_link(self.file):
            return stored.from_link(self.file)
        if stored.is_saved_run(data := self._data()):
            return stored.from_file(data)
        reading = read_cities(data, options)
        for remark in reading.notes:
            note(remark)
        return reading.cities.model_copy(update={"title": reading.cities.title or tidy(Path(self.file).stem)})

    def problem(self, kind: str | None, colours: int | None) -> "Problem | Result":
        """As `read`, for a command that has --problem and --colours."""
        from solvers import stored
        from solvers.formats.binary.reading import as_kind, check_choices, read_problem

        check_choices(kind, colours, self._options())
        if kind is None:
            return self.read()
        if stored.is_link(self.file):
            saved = stored.from_link(self.file)
        elif stored.is_saved_run(data := self._data()):
            saved = stored.from_file(data)
        else:
            reading = read_problem(data, kind, colours, self._options())
            for remark in reading.notes:
                note(remark)
            return reading.problem
        problem = as_kind(saved.run.problem, kind, colours)
        return saved if problem is saved.run.problem else problem

    def _data(self) -> bytes:
        from solvers.runtime.files import read_file, within_limit

        if self.file == "-":
            return within_limit(sys.stdin.buffer.read(limits.FILE_BYTES + 1))
        return read_file(self.file)

    def _options(self) -> "ReadOptions":
        from solvers.formats import ReadOptions

        chosen = {name: value for name, value in asdict(self).items() if value is not None and name != "file"}
        return ReadOptions.checked(chosen)

    def cities(self) -> "Cities":
        from solvers.runs.result import Result

        found = self.read()
        return found.cities if isinstance(found, Result) else found


def reads_source(command: Callable[..., None], file_optional: bool = False) -> Callable[..., None]:
    """Typer reads options off a signature, so this shows it the fields of `Source` in place of `source`."""
    shared = dict(inspect.signature(Source).parameters)
    if file_optional:
        shared["file"] = shared["file"].replace(default="")
    own = [each for each in inspect.signature(command).parameters.values() if each.name != "source"]

    @wraps(command)
    def gathering(**arguments: Any) -> None:
        command(source=Source(**{name: arguments.pop(name) for name in shared}), **arguments)

    parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in (*own, *shared.values())]
    gathering.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    gathering.__annotations__ = {each.name: each.annotation for each in parameters}
    return gathering
