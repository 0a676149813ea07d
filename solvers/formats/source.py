"""A file's content as bytes, as text and as JSON. Each is worked out once, when a format asks for it."""

import json
import math
import re
from functools import cached_property
from typing import Any

from charset_normalizer import from_bytes

from solvers import limits
from solvers.formats.tables.grid import MOST_CELLS, TOO_LARGE
from solvers.runtime.files import within_limit
from solvers.text import InputError, Text, quoted

BAD_JSON = Text(
    "This is not valid JSON: line {line}, at “{value}”.", "这不是有效的 JSON：第 {line} 行，“{value}”处。"
)
TOO_DEEP = Text("This JSON is nested too deeply.", "此 JSON 嵌套过深。")
NOT_TEXT = Text(
    "This is neither text nor an .xlsx workbook. Unpack it, or save it as CSV in UTF-8.",
    "这既不是文本，也不是 .xlsx 工作簿。请先解压，或另存为 UTF-8 编码的 CSV。",
)

# Unrestricted, the detector takes short Chinese files for Korean.
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
_FENCE = re.compile(r"\n```.*")  # round text copied from a chat or a README
_JSON_START = re.compile(r'\s*(?://.*\s*){0,20}+(?=\{\s*["}]|\[\s*[\[{])')
_MOST_CONTAINERS = 10 * limits.CITIES


class Source:
    def __init__(self, data: bytes) -> None:
        self.data = within_limit(data)

    @cached_property
    def text(self) -> str:
        """With the same line numbers as the file, and every line end a line feed."""
        # With no sample to judge, validity decides. The detector judges prose: shown a table full of − or °,
        # it passes over valid UTF-8.
        match = from_bytes(
            self.data, cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=math.inf
        ).best()
        if match is None:
            raise InputError(NOT_TEXT())
        return _FENCE.sub("\n", "\n" + str(match).replace("\r\n", "\n").replace("\r", "\n"))[1:]

    @cached_property
    def json(self) -> Any:
        """A list or an object, or None if the text is not meant as JSON."""
        return _parse_json(self.text)


def _parse_json(text: str) -> Any:
    start = _JSON_START.match(text)
    if not start:
        return None
    if text.count("{") + text.count("[") > _MOST_CONTAINERS or text.count(",") > MOST_CELLS:
        raise InputError(TOO_LARGE)
    try:
        return json.loads("\n" * start[0].count("\n") + text[start.end() :], parse_int=float)
    except RecursionError:
        raise InputError(TOO_DEEP()) from None
    except json.JSONDecodeError as error:
        near = error.doc[max(0, error.pos - 20) : error.pos + 20]
        raise InputError(BAD_JSON(line=error.lineno, value=quoted(near))) from None
