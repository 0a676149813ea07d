"""A table with a row for each city."""

import re

import numpy as np

from solvers import limits
from solvers.arrays import Floats
from solvers.formats.numbers import angle_mark, is_number, read_numbers
from solvers.formats.options import ReadOptions
from solvers.formats.parsed import ParsedCities, check_count, tidy_names
from solvers.formats.tables import headings
from solvers.formats.tables.columns import Axes, choose_axes, choose_names, compass_column, described
from solvers.formats.tables.grid import (
    Grid,
)
from solvers.formats.tables.layout import Table, find_table
from solvers.problems.cities import Cities
from solvers.problems.city_checks import LARGEST_DEGREES
from solvers.text import InputError, Message, Text, quoted

SWAPPED = Text(
    "Line {line} has the latitude {value}, beyond ±90: the columns look swapped. "
    "If they are, set “kind” to geographic and “columns” to {swapped}.",
    "第 {line} 行的纬度是 {value}，超出了 ±90：两列似乎颠倒了。"
    "若是如此，请将“kind”设为 geographic，并将“columns”设为 {swapped}。",
)
NOT_DEGREES = Text(
    "Line {line} has {value}, but a latitude lies within ±90 and a longitude within ±360. "
    "Correct it or, if these are not degrees, set “kind” to planar.",
    "第 {line} 行是 {value}，但纬度应在 ±90 之内，经度应在 ±360 之内。"
    "请更正；若这些不是经纬度，请将“kind”设为 planar。",
)
WRONG_COMPASS = Text(
    "Line {line} has “{value}” in a column that needs {first} or {second}. "
    "Give every latitude in one column, and every longitude in the other.",
    "第 {line} 行的“{value}”所在的列应为 {first} 或 {second}。请把纬度都放在一列，经度都放在另一列。",
)
COULD_BE_DEGREES = Text(
    "These were read as points on a plane. If they are degrees, set “kind” to geographic "
    "and “columns” to latitude,longitude, such as {columns}.",
    "这些数已按平面上的点读入。"
    "若它们是经纬度，请将“kind”设为 geographic，并将“columns”设为 纬度,经度，例如 {columns}。",
)
COULD_BE_INDEX = Text(
    "Column {column} runs 1, 2, 3… but was read as a coordinate. "
    "If it numbers the cities, check that one separator is used throughout.",
    "第 {column} 列是 1、2、3……，但已按坐标读入。若它是城市编号，请检查是否始终使用同一种分隔符。",
)
GUESSED = Text(
    "The headings name no coordinates, so columns {columns} were used.",
    "表头没有标明坐标，因此使用了列 {columns}。",
)


def read_coordinates(grid: Grid, options: ReadOptions) -> ParsedCities:
    table = find_table(grid, options)
    check_count(len(table.body), limits.CITIES)
    axes = choose_axes(table, options)
    points = _points(table, axes, options, grid.separator)
    if axes.geographic:
        _check_degrees(points, table, axes)
    named = choose_names(table, options, axes)
    cities = Cities.checked(
        {
            "metric": "great-circle" if axes.geographic else "euclidean",
            "points": points,
            "names": () if named is None else tidy_names(table.column(named)),
        }
    )
    notes = (*table.notes, *axes.notes, *_hints(points, table, axes, options))
    columns = tuple(column + 1 for column in axes.columns)
    guessed = not options.columns and options.kind == "auto" and not axes.geographic
    unnamed = bool(table.header) and not headings.names_axes(table.header)
    return ParsedCities(
        cities,
        "table",
        notes,
        columns,
        None if named is None else named + 1,
        doubtful=guessed and (unnamed or (not table.header and (len(points) < 3 or _numbers_rows(points)))),
        left_out=table.left_out,
    )


def _points(table: Table, axes: Axes, options: ReadOptions, separator: str) -> Floats:
    cells: list[str] = []
    for axis, column in enumerate(axes.columns):
        own = table.column(column)
        if axes.geographic and compass_column(table, column + 1):
            own = [cell + letter for cell, letter in zip(own, table.column(column + 1), strict=True)]
        if axes.geographic:
            _check_compass(own, table, ("NS", "EW")[axis])
        cells += own
    count = len(table.body)
    values = read_numbers(
        cells,
        lambda at: table.body[at % count].line,
        options.decimal,
        degrees=axes.geographic,
        separator=separator,
    )
    return values.reshape(-1, count).T


def _check_compass(cells: list[str], table: Table, letters: str) -> None:
    """A letter gives only the sign, so an E among latitudes would pass for an N."""
    if re.search(r"[^\W\d]", "".join(cells)):
        for row, cell in zip(table.body, cells, strict=True):
            if angle_mark(cell) not in ("", "°", *letters) and is_number(cell):
                raise InputError(
                    WRONG_COMPASS(line=row.line, value=quoted(cell), first=letters[0], second=letters[1])
                )


def _check_degrees(points: Floats, table: Table, axes: Axes) -> None:
    for city, axis in np.argwhere(np.abs(points) > LARGEST_DEGREES)[:1]:
        row = table.body[city]
        text = SWAPPED if _fit_degrees(points[:, ::-1]) else NOT_DEGREES
        swapped = f"{axes.columns[1] + 1},{axes.columns[0] + 1}"
        raise InputError(text(line=row.line, value=quoted(row.cell(axes.columns[axis])), swapped=swapped))


def _fit_degrees(points: Floats) -> bool:
    return bool((np.abs(points) <= [90, 180]).all())


def _numbers_rows(points: Floats) -> bool:
    return len(points) > 2 and bool((points[:, 0] == np.arange(len(points)) + 1).all())


def _hints(points: Floats, table: Table, axes: Axes, options: ReadOptions) -> list[Message]:
    labelled = headings.names_axes([table.heading(column) for column in axes.columns])
    hints = []
    if table.header and not labelled and not options.columns:
        hints.append(GUESSED(columns=described(table, axes.columns)))
    if not labelled and not options.columns and _numbers_rows(points):
        hints.append(COULD_BE_INDEX(column=axes.columns[0] + 1))
    # Whole numbers and the unit square are exercises, not places.
    if options.kind == "auto" and not axes.geographic and points.shape[1] == 2 and (points % 1).any():
        orders = [(1, 0)] if labelled else [(0, 1), (1, 0)]
        fitting = [order for order in orders if _fit_degrees(points[:, order])]
        if fitting and np.abs(points).max() > 1:
            hints.append(COULD_BE_DEGREES(columns=",".join(str(axes.columns[at] + 1) for at in fitting[0])))
    return hints
