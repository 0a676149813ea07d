"""Which of a table's columns hold the coordinates and the names."""

from collections.abc import Sequence
from dataclasses import dataclass

from solvers.formats.numbers import angle_mark, is_number, number
from solvers.formats.options import ReadOptions
from solvers.formats.tables import headings
from solvers.formats.tables.layout import Table, counts_up
from solvers.text import InputError, Message, Text, quoted

WHICH_COLUMNS = Text(
    "It is unclear which columns hold the coordinates; line {line} has numbers in columns {columns}. "
    "If a line holds several cities, give each a line of its own. "
    "Otherwise set “columns” to x,y or latitude,longitude by heading or number, such as {example}. "
    "For a table of distances, set “kind” to matrix.",
    "无法确定哪些列是坐标；第 {line} 行含数字的列有 {columns}。"
    "若一行含有多个城市，请让每个城市各占一行；否则请用表头或列号将“columns”设为 x,y 或 纬度,经度，"
    "例如 {example}。若这是距离表，请将“kind”设为 matrix。",
)
SEVERAL_CITIES = Text(
    "Line {line} has {count} numbers and no headings, so it may hold several cities. "
    "If pairs stand side by side, add the header {header}. "
    "If one line holds every x and the next every y, start them with x and y. "
    "If these are distances, set “kind” to matrix. Only if each line is one city, set “columns”.",
    "第 {line} 行有 {count} 个数且没有表头，可能含有多个城市。若坐标成对并排，请加上表头 {header}。"
    "若一行是全部 x、下一行是全部 y，请在行首分别写上 x 和 y。"
    "若这些是距离，请将“kind”设为 matrix。只有每行恰为一个城市时，才设置“columns”。",
)
NO_SUCH_COLUMN = Text(
    "“{choice}” does not name one column. The columns are {columns}.",
    "“{choice}”不能确定唯一的一列。现有的列：{columns}。",
)
COLUMN_COUNT = Text(
    "“columns” must name two different columns, or more for x,y,z.",
    "“columns”必须指定两个不同的列；x,y,z 可指定更多。",
)
NOT_USED = Text(
    "Coordinates come from columns {used}, not from {others}. Set “columns” to change that.",
    "坐标取自列 {used}，而不是 {others}。可设置“columns”来更改。",
)
IN_SPACE = Text(
    "Three columns of numbers were read as x, y and z. Set “columns” to use only two.",
    "三列数字已按 x、y、z 读入。可设置“columns”只用其中两列。",
)


@dataclass(frozen=True)
class Axes:
    columns: tuple[int, ...]  # x, y, z… or latitude, longitude
    geographic: bool
    notes: tuple[Message, ...] = ()


def choose_axes(table: Table, options: ReadOptions) -> Axes:
    notes: list[Message] = []
    if options.columns:
        columns = [column_place(table, choice) for choice in options.columns]
    else:
        columns = _headed(table, options, notes) or _unheaded(table, notes)
    axes = [_axis(table, column) for column in columns]
    said_so = set(axes) == {"latitude", "longitude"} or (
        len(columns) == 2 and all(angle_mark(table.body[0].cell(column)) for column in columns)
    )
    geographic = options.kind == "geographic" or (options.kind == "auto" and said_so)
    if len(set(columns)) < max(2, len(columns)) or (geographic and len(columns) > 2):
        raise InputError(COLUMN_COUNT())
    # With both a kind and columns, the user has overruled the headings.
    if not (options.columns and (options.kind != "auto" or not geographic)) and len(columns) == 2:
        eastward_first = axes[0] in ("longitude", "x") and axes[1] in ("latitude", "y")
        northward_first = axes[0] in ("latitude", "y") and axes[1] in ("longitude", "x")
        if eastward_first if geographic else northward_first:
            columns.reverse()
    return Axes(tuple(columns), geographic, tuple(notes))


def choose_names(table: Table, options: ReadOptions, axes: Axes) -> int | None:
    """The column headed as names, else the most varied text nearest the coordinates, else the numbering."""
    if options.name_column:
        return column_place(table, options.name_column)
    headed = headings.name_place(table.header)
    if headed in axes.columns:
        headed = None
    if headed is not None and _tells_apart(table, headed):
        return headed
    others = [column for column in range(table.width) if column not in axes.columns]
    variety = {
        column: sum(not is_number(cell) for cell in table.values(column))
        for column in others
        if column not in table.numeric and not compass_column(table, column) and _tells_apart(table, column)
    }
    if any(variety.values()):
        return max(variety, key=lambda column: (variety[column], -abs(column - axes.columns[0])))
    if headed is not None and len(table.values(headed)) > 1:
        return headed
    return next((column for column in others if _is_index(table, column)), None)


def _tells_apart(table: Table, column: int) -> bool:
    """Unlike a column of regions or remarks, which repeats a few values."""
    return 2 * len(table.values(column)) > sum(bool(row.cell(column)) for row in table.sample)


def compass_column(table: Table, column: int) -> bool:
    """Whether it holds just the N or S, or the E or W, of the numbers before it."""
    letters = {row.cell(column).upper() for row in table.sample}
    return column - 1 in table.numeric and (letters <= {"N", "S"} or letters <= {"E", "W"})


def described(table: Table, columns: Sequence[int]) -> str:
    """Each column's number, with its heading or else its first value."""
    shown = [f"{at + 1} ({quoted(table.heading(at) or table.body[0].cell(at))})" for at in columns[:8]]
    return ", ".join(shown + ["…"] * (len(columns) > 8)) or "—"


def _axis(table: Table, column: int) -> str | None:
    mark = angle_mark(table.body[0].cell(column)) if column in table.numeric else ""
    if compass_column(table, column + 1):
        mark = table.body[0].cell(column + 1).upper()
    compass = {"N": "latitude", "S": "latitude", "E": "longitude", "W": "longitude"}
    return compass.get(mark) or headings.axis_of(table.heading(column))


def column_place(table: Table, choice: str) -> int:
    every = range(max(table.width, len(table.header)))
    if choice.isdecimal() and int(choice) - 1 in every:
        return int(choice) - 1
    for spelling in (str, str.casefold):
        found = [column for column in every if spelling(table.heading(column)) == spelling(choice)]
        if len(found) == 1:
            return found[0]
    raise InputError(NO_SUCH_COLUMN(choice=quoted(choice), columns=described(table, every)))


def _headed(table: Table, options: ReadOptions, notes: list[Message]) -> list[int]:
    """The pair that the headings name. Of several, only a plainly named one is taken without asking."""
    axes = {
        column: axis
        for column in range(len(table.header))
        if (axis := headings.axis_of(table.heading(column)))
    }
    bare = {column: axis for column, axis in axes.items() if headings.is_bare(table.heading(column))}
    pairs = [("latitude", "longitude"), ("x", "y")][:: -1 if options.kind == "planar" else 1]
    for pair in pairs:
        found = [_with(axis, bare) or _with(axis, axes) for axis in pair]
        if not all(found):
            continue
        if any(len(columns) > 1 for columns in found):
            raise _which_columns(table)
        columns = [found[0][0], found[1][0]]
        if pair[0] == "x" and options.kind != "geographic":
            columns += [column for column in _with("z", axes)[:1] if column in table.numeric]
        if others := [at for at in axes if at not in columns and any(map(is_number, table.values(at)))]:
            notes.append(NOT_USED(used=described(table, columns), others=described(table, others)))
        return columns
    if set(bare.values()) - {"z"}:  # half a pair
        raise _which_columns(table)
    return []


def _with(axis: str, axes: dict[int, str]) -> list[int]:
    return [column for column, each in axes.items() if each == axis]


def _unheaded(table: Table, notes: list[Message]) -> list[int]:
    columns = [column for column in table.numeric if not headings.is_index(table.heading(column))]
    if len(columns) > 2 and len(columns) == len(table.numeric):
        index = next((column for column in (columns[0], columns[-1]) if _is_index(table, column)), None)
        columns = [column for column in columns if column != index]
    if len(columns) == 3 and not table.header and all(_has_fractions(table, column) for column in columns):
        notes.append(IN_SPACE())
    elif len(columns) != 2:
        raise _which_columns(table)
    return columns


def _is_index(table: Table, column: int) -> bool:
    return headings.is_index(table.heading(column)) or counts_up(table.column(column))


def _has_fractions(table: Table, column: int) -> bool:
    cells = [row.cell(column) for row in table.sample]
    return any(number(cell, "point") % 1 > 0 or number(cell, "comma") % 1 > 0 for cell in cells)


def _which_columns(table: Table) -> InputError:
    if not table.header and len(table.numeric) == table.width > 3 and not _is_index(table, 0):
        header = " ".join(["x y"] * min(table.width // 2, 8))
        return InputError(SEVERAL_CITIES(line=table.body[0].line, count=table.width, header=header))
    example = ",".join(str(column + 1) for column in table.numeric[-2:]) if len(table.numeric) > 1 else "1,2"
    return InputError(
        WHICH_COLUMNS(line=table.body[0].line, columns=described(table, table.numeric), example=example)
    )
