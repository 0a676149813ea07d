"""The table within nested lists and dictionaries: those of JSON, pasted code, a .mat file or Python."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from solvers import limits
from solvers.formats.numbers import Exact, as_cell, is_number
from solvers.formats.options import ReadOptions
from solvers.formats.parsed import check_count
from solvers.formats.tables import headings
from solvers.formats.tables.grid import Grid, Row, collect, holds_pair
from solvers.text import InputError, Text, quoted

NO_TABLE = Text(
    "This holds neither a list of cities nor a table of distances.", "其中既没有城市列表，也没有距离表。"
)
WHICH_TABLE = Text(
    "The tables here are {names}. Set “sheet” to the name of the one to read.",
    "其中的表有 {names}。请将“sheet”设为要读取的那个表的名称。",
)
EMPTY_ITEM = Text(
    "Item {item} of the list has no values. Fill it in or remove it.",
    "列表的第 {item} 项没有任何值。请补上或删除该项。",
)
UNEQUAL = Text(
    "The lists of coordinates differ in length: {lengths}. Each needs one number for every city.",
    "各坐标列表的长度不同：{lengths}。每个列表都应为每个城市给出一个数。",
)
NOT_SQUARE = Text(
    "“{name}” leads from {rows} places to {columns}. A tour needs the distances between all of its cities.",
    "“{name}”给出的是从 {rows} 个地点到 {columns} 个地点的距离。回路需要所有城市两两之间的距离。",
)

_MOST_KEYS, _DEEPEST = 256, 5
_ROUTING_KEYS = ("distances", "sources_to_targets", "durations", "times")  # in order of preference


class Located(list[Any]):
    """A list that knows its line in the text. Others are called by their place in the list round them."""

    def __init__(self, line: int, items: Iterable[Any] = ()) -> None:
        super().__init__(items)
        self.line = line


def grid_of(document: Any, options: ReadOptions) -> Grid:
    tables = dict(islice(_tables(document), _MOST_KEYS))
    if not tables:
        raise InputError(NO_TABLE())
    wanted = [options.sheet] if options.sheet and len(tables) > 1 else _ROUTING_KEYS
    name = next((name for name in wanted if name in tables), None)
    if name is None and len(tables) > 1:
        which = WHICH_TABLE(names=", ".join(map(quoted, list(tables)[:20])))
        return replace(_grid("", *next(iter(tables.values()))), ambiguity=which)
    name = name or next(iter(tables))
    return _grid(name, *tables[name])


def holds_table(document: Any) -> bool:
    return next(_tables(document), None) is not None


def keys_of(records: list[dict[str, Any]]) -> list[str]:
    return list(dict.fromkeys(key for record in records for key in record))[:_MOST_KEYS]


def _tables(value: Any, name: str = "", beside: Any = None, depth: int = 0) -> Iterator[tuple[str, Any]]:
    """Each table's name, with the table and the dictionary that holds it."""
    if isinstance(value, list) and len(value) == 1 and _is_rows(value[0]):
        value = value[0]
    if _is_rows(value) or (isinstance(value, list) and not depth):
        yield name, (value, beside or {})
    elif isinstance(value, dict) and depth < _DEEPEST:
        if column_keys(value) or (len(value) > 1 and all(map(_is_city, value.values()))):
            yield name, (value, beside or {})
            return
        for key, inner in value.items():
            for found, table in _tables(inner, key, value, depth + 1):
                yield (f"{name}.{found}" if name and found not in _ROUTING_KEYS else found), table


def _is_rows(value: Any) -> bool:
    return (
        isinstance(value, list)
        and all(isinstance(item, list | dict | None) for item in value)
        and any(holds_pair(_cells(item)) for item in value[:100])
    )


def _is_city(value: Any) -> bool:
    """Or a city's row of distances."""
    if isinstance(value, dict):
        flat = not any(map(_is_rows, value.values())) and len(_leaves(value)) <= len(value) + 4
        return flat and not column_keys(value) and holds_pair(_cells(value))
    return isinstance(value, list) and len(value) > 1 and _is_flat(value) and not isinstance(value[0], str)


def _is_flat(values: Iterable[Any]) -> bool:
    return not any(isinstance(each, list | dict) for each in values)


def _leaves(value: Any, key: str = "", depth: int = 0) -> list[tuple[str, Any]]:
    """The plain values within it, each with the keys that lead there."""
    if not isinstance(value, list | dict) or depth == _DEEPEST:
        return [(key, value)]
    items = value.items() if isinstance(value, dict) else enumerate(value, 1)
    return [leaf for at, each in items for leaf in _leaves(each, f"{key} {at}".strip(), depth + 1)]


def _cell(value: Any) -> str:
    return value if isinstance(value, Exact) else as_cell(value)


def _cells(item: Any) -> list[str]:
    if isinstance(item, list) and _is_flat(item):
        return list(map(_cell, item))
    return [_cell(value) for _, value in _leaves(item)]


def _heading(key: str) -> str:
    """Code calls a list of x “xs”."""
    return key[:-1] if key.endswith("s") and headings.axis_of(key[:-1]) else key


def column_keys(table: dict[str, Any]) -> list[str]:
    """Those of the coordinates, if each has a list of its own."""
    lists = [key for key in islice(table, _MOST_KEYS) if isinstance(table[key], list | dict)]
    axes = [key for key in lists if headings.axis_of(_heading(key))]
    # Among many cities, or among pairs, X and Y are names.
    pairs = [key for key in lists if isinstance(table[key], list) and len(table[key]) == 2]
    named = len(table) >= 20 or (len(pairs) == len(table) > 2 and all(map(_is_city, table.values())))
    if headings.names_axes(list(map(_heading, axes))) and not named:
        return axes
    is_pair = len(lists) == 2 and all(isinstance(table[key], list) and _is_city(table[key]) for key in lists)
    return lists if is_pair and len(table[lists[0]]) == len(table[lists[1]]) > 3 else []


def _grid(name: str, table: Any, beside: dict[str, Any]) -> Grid:
    check_count(len(table), limits.CITIES + 1)
    if isinstance(table, dict):
        rows = _by_columns(table) if column_keys(table) else _by_name(table)
    else:
        rows = _by_items(name, table, beside)
    # A depot beside the list of customers is worth a note, as is a city in a comment.
    lone = (
        Row(getattr(value, "line", 1), [key, *cells])
        for key, value in islice(beside.items(), _MOST_KEYS)
        if value is not table and _is_city(value) and len(cells := _cells(value)) <= 3
    )
    return Grid(collect(rows), comments=list(lone))


def _by_columns(table: dict[str, Any]) -> Iterator[Row]:
    columns = {key: _cells(value) for key, value in islice(table.items(), _MOST_KEYS)}
    lengths = {key: len(columns[key]) for key in column_keys(table)}
    if len(set(lengths.values())) > 1:
        raise InputError(UNEQUAL(lengths=", ".join(f"{quoted(key)} {each}" for key, each in lengths.items())))
    columns = {key: cells for key, cells in columns.items() if len(cells) in lengths.values()}
    yield Row(0, list(map(_heading, columns)))
    yield from _rows(list(map(list, zip(*columns.values(), strict=True))))


def _by_name(table: dict[str, Any]) -> Iterator[Row]:
    names, items = list(table), list(table.values())
    if all(isinstance(item, dict) for item in items):
        if not all(key in table for item in items for key in item):
            return _records([{"name": name} | item for name, item in table.items()])
        check_count(len(names), limits.MATRIX_CITIES)
        return _matrix(names, [[({name: 0} | table[name]).get(to) for to in names] for name in names])
    rows = list(_rows(items, names))
    numbered = len(rows[0].cells) == 3 and all(map(is_number, names))  # or they would pass for coordinates
    return iter([Row(0, ["name", "x", "y"])] * numbered + rows)


def _by_items(name: str, items: list[Any], beside: dict[str, Any]) -> Iterator[Row]:
    for place in (place for place, item in enumerate(items, 1) if item is None):
        raise InputError(EMPTY_ITEM(item=place))
    if all(isinstance(item, dict) and isinstance(item.get("elements"), list) for item in items):
        name, items = "distances", [item["elements"] for item in items]  # as Google's routing answers
    if all(isinstance(item, dict) for item in items):
        return _records(items)
    if not all(isinstance(item, list) for item in items):
        raise InputError(NO_TABLE())
    widths = set(map(len, items))
    texts = (each for each in beside.values() if isinstance(each, list) and len(each) == len(items))
    names = next((each for each in texts if all(isinstance(text, str) for text in each)), None)
    if name in _ROUTING_KEYS and len(widths) == 1 and not any(isinstance(row[0], str) for row in items):
        if widths != {len(items)}:
            raise InputError(NOT_SQUARE(name=name, rows=len(items), columns=len(items[0])))
        numbers = [str(place + 1) for place in range(len(items))]
        return _matrix(names or numbers, [list(map(_distance, item)) for item in items])
    if len(items) == 2 and len(widths) == 1 and len(items[0]) > 3:
        first, second = map(_cells, items)
        if len(first) == len(second) and all(map(is_number, first + second)):  # all x, then all y
            return _rows(list(map(list, zip(first, second, strict=True))))
    return _rows(items, names)


def _distance(entry: Any) -> Any:
    """A routing service may give each distance as a record."""
    while isinstance(entry, dict):
        entry = entry.get("distance", entry.get("value"))
    return entry


def _matrix(names: list[str], rows: list[list[Any]]) -> Iterator[Row]:
    yield Row(0, ["", *names])
    yield from _rows(rows, names)


def _records(records: list[dict[str, Any]]) -> Iterator[Row]:
    if not headings.names_axes(keys_of(records)):
        records = [dict(_leaves(record)) for record in records]
    keys = keys_of(records)
    yield Row(0, keys)
    yield from _rows([[_cell(record.get(key)) for key in keys] for record in records])


def _rows(items: list[Any], names: list[str] | None = None) -> Iterator[Row]:
    for place, item in enumerate(items):
        cells = _cells(item)
        if len(cells) > 1 and not any(cells):
            raise InputError(EMPTY_ITEM(item=place + 1))
        yield Row(getattr(item, "line", place + 1), [names[place], *cells] if names else cells)
