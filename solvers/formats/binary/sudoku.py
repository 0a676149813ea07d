"""A Sudoku as people type it: on one line or nine, bare, ruled, or as a table with empty cells."""

import re
import unicodedata
from collections.abc import Iterator

from solvers.formats.binary.cells import stored_grid
from solvers.formats.options import ReadOptions
from solvers.formats.source import Source
from solvers.problems.binary.sudoku import CELLS, Sudoku
from solvers.text import InputError, Message, Text, quoted

BAD_CELL = Text(
    "Line {line} has “{character}” as cell {cell}, which is neither a digit nor a blank (0 or .).",
    "第 {line} 行的第 {cell} 格是“{character}”，既不是数字也不是空格（0 或 .）。",
)
BAD_ROW = Text(
    "Line {line} has {count} cells: “{value}”. A row has 9 and a whole Sudoku 81, with 0 or . for a blank.",
    "第 {line} 行有 {count} 格：“{value}”。每行应有 9 格，整个数独有 81 格，空格用 0 或 . 表示。",
)
BAD_ROWS = Text(
    "Lines {first} to {last} hold {count} cells, and a Sudoku has 81, in 9 rows.",
    "第 {first} 至 {last} 行共有 {count} 格，而数独应有 9 行共 81 格。",
)
NO_SUDOKU = Text(
    "The file holds no Sudoku: 81 digits, with 0 or . for a blank.",
    "文件中没有数独：应为 81 个数字，空格用 0 或 . 表示。",
)
SEVERAL = Text(
    "The file holds several puzzles, and the first was read. Set “sheet” to the number of another.",
    "文件中有多道题，已读入第一道。可将“sheet”设为其他题的序号。",
)
NO_SUCH_PUZZLE = Text(
    "“sheet” must be a puzzle's number, from 1 to {count}.", "“sheet”必须是题目的序号，从 1 到 {count}。"
)

_BLANKS = str.maketrans(dict.fromkeys("._*-?xX·•□。–—", "0"))
_WHOLE = re.compile(r"(?<![\w.*])[0-9._*]{81}(?![\w.*])")  # perhaps beside a name, a rating or its solution
_COMMENT = re.compile(r"(?:#|//|%).*|^\s*\w+\s*=\s*(?:[\w.]+\()?(?=[\[{(\"'])")  # or a variable's name
_DECORATION = re.compile(r"""[\s|!+,;:/\[\]{}()"'、\u2500-\u257f\u200b\ufeff]""")
_RULE = re.compile(r"[^0-9]*(?:[-=–—]{2}|_{10})[^0-9]*")
_DIVIDER = re.compile(r"[-,;|\s]*")
_FLOAT = re.compile(r"(\d)\.0*(?:e\+00)?")
_LONGEST_LINE, _MOST_LINES = 4000, 100_000


def read_sudoku(source: Source, options: ReadOptions, notes: list[Message]) -> Sudoku:
    if grid := stored_grid(source, options, bracketed=False):
        rows = {row.line: [row.cell(at) for at in range(max(9, len(row.cells)))] for row in grid.rows}
        lines = [",".join(rows.get(line, [""] * 9)) for line in range(1, max(rows, default=0) + 1)]
        filled = [line for line, cells in rows.items() if not any(map(str.isalpha, "".join(cells)))]
        # Empty rows above the puzzle are no part of it, but those within it are.
        above = max(0, min(min(filled, default=1) - 1, len(lines) - 9))
        return Sudoku(puzzle=_puzzles([""] * above + lines[above:])[0])
    puzzles = _puzzles(source.text.split("\n", _MOST_LINES)[:_MOST_LINES])
    chosen = options.sheet or "1"
    if not (chosen.isdecimal() and 1 <= int(chosen) <= len(puzzles)):
        raise InputError(NO_SUCH_PUZZLE(count=len(puzzles)))
    if len(puzzles) > 1 and not options.sheet:
        notes.append(SEVERAL())
    return Sudoku(puzzle=puzzles[int(chosen) - 1])


def _puzzles(lines: list[str]) -> list[str]:
    rows = list(_rows(lines))
    if sum(map(len, (cells for _, cells in rows))) % CELLS:  # then dashes or empty cells only divide it
        rows = [(line, cells) for line, cells in rows if not _DIVIDER.fullmatch(lines[line - 1])]
    if not rows:
        raise InputError(NO_SUDOKU())
    if not (len(rows) == CELLS and all(len(cells) == 1 for _, cells in rows)):
        for line, cells in rows:
            if len(cells) % 9:
                raise InputError(BAD_ROW(line=line, count=len(cells), value=quoted(lines[line - 1])))
    digits = "".join(cells for _, cells in rows)
    if len(digits) % CELLS and len(lines) < _MOST_LINES:
        raise InputError(BAD_ROWS(first=rows[0][0], last=rows[-1][0], count=len(digits)))
    return [digits[start : start + CELLS] for start in range(0, len(digits), CELLS)]


def _rows(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each line that holds cells, with 0 for a blank. Titles and rules hold none."""
    for number, line in enumerate(lines, 1):
        line = _COMMENT.sub("", unicodedata.normalize("NFKC", line[:_LONGEST_LINE]))
        cells = _cells(re.sub(r"\b(?:null|None|nan|NaN)\b", "0", line))
        if _RULE.fullmatch(line) and cells != "-" * 9:
            continue
        digits = cells.translate(_BLANKS)
        if re.search(r"[^\W\d]{2}", digits):
            parts = re.split("[,;\t]", line)
            long = [at for at, part in enumerate(parts) if len(part.strip()) > 1]
            if len(parts) == 9 and len(long) == 1 and sum(map(str.isdigit, parts)) > 1:
                raise InputError(BAD_CELL(line=number, character=quoted(parts[long[0]]), cell=long[0] + 1))
            continue
        if bad := re.search("[^0-9]", digits):
            if 2 * sum(map(str.isdigit, digits)) <= len(digits) or len(digits) < 8:
                continue
            raise InputError(BAD_CELL(line=number, character=quoted(bad[0]), cell=bad.start() + 1))
        if digits:
            yield number, digits


def _cells(line: str) -> str:
    if whole := _WHOLE.search(line):
        return whole[0]
    for separator in ",;\t|":
        parts = [part.strip(" \"'") for part in line.split(separator)]
        if separator == "|" and len(parts) == 11 and not parts[0]:
            del parts[0]
        width = 9 if len(parts) < CELLS else CELLS
        parts = [floating[1] if (floating := _FLOAT.fullmatch(part)) else part for part in parts]
        if len(parts) >= width and not any(parts[width:]) and all(len(part) <= 1 for part in parts):
            return "".join(part or "0" for part in parts[:width])
    words = _DECORATION.sub(" ", line).split()
    if len(words) in (9, CELLS) and all(map(_FLOAT.fullmatch, words)):
        return "".join(word[0] for word in words)
    cells = "".join(words)
    return cells.replace("-", "") if len(cells) % 9 and len(cells.replace("-", "")) % 9 == 0 else cells
