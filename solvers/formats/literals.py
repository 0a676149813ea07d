"""Numbers pasted from code or a console: Python, NumPy, MATLAB, R, C. They are parsed, never evaluated."""

import re
from contextlib import suppress
from typing import Any

from solvers import limits
from solvers.formats.geojson import is_geojson
from solvers.formats.nested import Located, column_keys, grid_of, holds_table
from solvers.formats.options import ReadOptions
from solvers.formats.source import Source
from solvers.formats.tables.grid import TOO_LARGE, Grid
from solvers.text import InputError, Text, quoted

NOT_LITERAL = Text(
    "Line {line} has “{value}” where a number is needed. Code is never run, so paste the numbers themselves.",
    "第 {line} 行的“{value}”应为数字。代码不会被运行，请直接粘贴数字。",
)
SHORTENED = Text(
    "Line {line} has “...” in place of some numbers. Print the whole array, or save it to a file.",
    "第 {line} 行用“...”省略了一些数字。请打印完整的数组，或将其保存为文件。",
)
UNCLOSED = Text(
    "The bracket on line {line} is not closed. Is the end missing?",
    "第 {line} 行的括号没有闭合。结尾是否缺失？",
)

_MOST_TOKENS, _DEEPEST = 16 * limits.CITIES, 10
_STRING = r""""(?:[^"\\\n]|\\.)*+"|(?<![\])}])'(?:[^'\\\n]|\\.)*+'"""
# Comments and prompts, but not within a string.
_IGNORED = re.compile(
    rf"({_STRING})|(?:#|%|//).*|/\*(?s:.*?)(?:\*/|\Z)|^(?:>>>?|\.\.\.(?= +[\[(\d\]])|(?:In |Out)\[\d+\]:)",
    re.MULTILINE,
)
_CONTINUED = re.compile(r"(?<=[\d,;\[]) *\.\.\. *\n")  # in MATLAB
# Calls that only hold their arguments, unlike sqrt(2) or randint(0, 9).
_HOLDER = (
    r"(?:\w+(?:\.|::))*(?:(?:as)?array|mat(?:rix)?|tensor|list|tuple|make_pair|c|[A-Z]\w*|float\d*|int\d*)"
)
_STATEMENT = re.compile(
    r"(?:^|;|(?<=[\]}]),(?= ?[a-zA-Z]))[ \t]*+"
    r"(?:([^=\n;\[{(][^=\n;]{0,100}?)(?:=|<-|:|(?<=\w) ?(?=\{\s*\{))\s*+)?"
    rf"(?:new \w+ ?(?:\[\d*\])+\s*|(?:{_HOLDER}\(\s*+){{1,3}}(?=[\[{{(])|c(?=\())?(?=[\[{{(])",
    re.MULTILINE,
)
_TOKEN = re.compile(
    rf"[^\S\n]*+(?:(?P<text>{_STRING})|(?P<open>(?:(?:new )?{_HOLDER})?\(|[\[{{])|(?P<close>[\])}}])"
    r"|(?P<mark>[,，;\n:=])|(?P<word>[^\s,，;:=\[\](){}]+))"
)
_NUMBER = re.compile(
    r"([-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|(?:\w+\.)?(?:inf|nan)))[fdl]?", re.IGNORECASE
)
_SIBLING = re.compile(r",\s*+(?=[\[{(])")
_CALCULATION = re.compile(r"[ )']*+(?:\.?[*/^]|[-+]).*")
_TABLE_LINE = re.compile(r"^[^=\[(\n]{0,80}?\d[ \t,;]++[-+]?\d[^=\n]*$", re.MULTILINE)
_CODE = re.compile(r"(?:=|<-)[^\n]{0,40}?\s*+[\[{]|^\s*+(?:\w{1,9}\()?[\[{]\s*+[\[{(]")


def recognises(source: Source) -> bool:
    with suppress(InputError):  # such as a comma too many, which code allows
        if source.json is not None:
            return False
    if not _STATEMENT.search(_IGNORED.sub(r"\1", source.text[:20_000])):
        return False
    parser = _Parser(source.text)
    try:
        variables = parser.variables()
    except InputError:
        # Of damaged JSON, its own reader knows more, and a table's title may hold any bracket.
        is_json = re.match(r'\s*(?:\[\s*)?\{\s*"|\[{10}', parser.text)
        return not is_json and bool(_CODE.search(parser.text[:20_000])) and not parser.stopped_in_title
    if not parser.nested and not column_keys(variables):  # lines like “New York = (3, 4)” are a table's
        return False
    is_table = len(_TABLE_LINE.findall(parser.between[:20_000])) > 1
    return not is_table and holds_table(variables) and not any(map(is_geojson, variables.values()))


def read_grid(source: Source, options: ReadOptions) -> Grid:
    return grid_of(_Parser(source.text).variables(), options)


def _is_within_numbers(before: str) -> bool:
    """Whether a list began above, in a form that is not known, so that its first cities would be lost."""
    return re.search(r"\d[\])}],?\s*\Z", before[-200:]) is not None and _open_brackets(before) > 0


def _open_brackets(text: str) -> int:
    return sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))


def _is_other_code(line: str) -> bool:
    """Whether it is a whole assignment with too few numbers to be cities, like `visited = [0] * n`."""
    return not _open_brackets(line) and "=" in line and len(re.findall(r"\b\d[\d.]*", line)) < 2


class _Parser:
    def __init__(self, text: str) -> None:
        text = _IGNORED.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)
        self.text = _CONTINUED.sub("\v", text)  # a space that still counts as a line
        self.between = ""  # what lies outside the literals
        self.nested = False  # whether one statement holds more than a plain list
        self._at = self._counted = self._tokens = 0
        self._line = 1

    @property
    def stopped_in_title(self) -> bool:
        """Whether only the plain lines of a table follow the fault."""
        rest = self.text[self._at : self._at + 20_000].partition("\n")[2]
        return not re.search(r"[\]})]", rest) and len(_TABLE_LINE.findall(rest)) > 1

    def variables(self) -> dict[str, Any]:
        """Each literal by its name. One whose name is missing or taken is called by its line."""
        found: dict[str, Any] = {}
        between, faults = [], []
        while statement := _STATEMENT.search(self.text, self._at):
            between.append(self.text[self._at : statement.start()])
            self._at, line = statement.end(), self._line_at(statement.end())
            if _is_within_numbers(between[-1]):
                raise self._fault(between[-1].strip().rpartition("\n")[2])
            try:
                values = self._values(named=bool(statement[1]))
            except InputError as fault:
                code = self.text[statement.start() : statement.end() + 200].partition("\n")[0]
                if not _is_other_code(code):
                    raise
                self._at = statement.start() + len(code)
                faults.append(fault)
                continue
            if name := "".join(re.findall(r"[^\W\d]\w*", (statement[1] or "").partition(":")[0])[-1:]):
                found[f"{name} ({line})" if name in found else name] = values if values[1:] else values[0]
            else:
                found.setdefault("", []).extend(values)
        self.between = "".join(between) + self.text[self._at :]
        if len(found.get("", ())) == 1:
            found[""] = found[""][0]
        if faults and not holds_table(found):
            raise faults[0]
        return found

    def _values(self, named: bool) -> list[Any]:
        """A statement's literal, and any that follow it after commas."""
        values = [first := self._literal()]
        self.nested |= isinstance(first, dict) or any(isinstance(each, list | dict) for each in first)
        while sibling := _SIBLING.match(self.text, self._at):
            self.nested |= named or "\n" not in sibling[0]
            self._at = sibling.end()
            values.append(self._literal())
        if calculation := _CALCULATION.match(self.text, self._at):
            raise self._fault(calculation[0].lstrip(" )'"))
        return values

    def _line_at(self, place: int) -> int:
        self._line += sum(self.text.count(mark, self._counted, place) for mark in "\n\v")
        self._counted = place
        return self._line

    def _fault(self, value: str) -> InputError:
        text = SHORTENED if value in ("...", "…") else NOT_LITERAL
        return InputError(text(line=self._line_at(self._at), value=quoted(value)))

    def _next(self, line: int) -> tuple[str, str]:
        if not (token := _TOKEN.match(self.text, self._at)):
            raise InputError(UNCLOSED(line=line))
        self._at, self._tokens = token.end(), self._tokens + 1
        if self._tokens > _MOST_TOKENS:
            raise InputError(TOO_LARGE)
        kind = token.lastgroup or ""
        return kind, token[kind]

    def _literal(self) -> Any:
        self._at += 1
        return self._group(0)

    def _group(self, depth: int) -> Any:
        """What lies between the bracket just read and its partner."""
        line = self._line_at(self._at)
        rows, keyed, key = [Located(line)], {}, None
        wrapped, previous = False, ""
        while (token := self._next(line))[0] != "close":
            kind, word = token
            if word in (";", "\n"):
                wrapped = wrapped or previous == ","
                rows.append(Located(self._line_at(self._at)))
            elif kind in ("text", "word") and self.text[self._at : self._at + 9].lstrip(" ")[:1] in (
                ":",
                "=",
            ):
                key = word.strip("\"'.")
            elif key == "dtype" and kind != "mark":
                key = None
            elif kind != "mark":
                value = self._value(kind, word, depth)
                if key is None:
                    rows[-1].append(value)
                else:
                    keyed[key], key = value, None
            previous = word
        rows = [row for row in rows if row]
        items = Located(line, (item for row in rows for item in row))
        if keyed:
            return {str(place): item for place, item in enumerate(items, 1)} | keyed
        # After a comma a new line only wraps the list, unless the lines are pairs or make a square.
        wrapped = depth > 0 or (wrapped and set(map(len, rows)) not in ({2}, {len(rows)}))
        if len(rows) > 1 and not wrapped and not any(isinstance(item, list | dict) for item in items):
            return rows if any(len(row) > 1 for row in rows) else items  # MATLAB's rows, or its one column
        return items

    def _value(self, kind: str, word: str, depth: int) -> Any:
        if kind == "text":
            return re.sub(r"\\([\"'\\])", r"\1", word[1:-1])
        if kind == "open" and depth < _DEEPEST:
            group = self._group(depth + 1)
            return group[0] if word[-1] == "(" and isinstance(group, list) and len(group) == 1 else group
        if number := _NUMBER.fullmatch(word.replace("−", "-")):
            return float(re.sub(r"[a-zA-Z]+\.", "", number[1]))
        if word.lower() in ("none", "null", "true", "false"):
            return None
        raise self._fault(word)
