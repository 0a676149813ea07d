"""A file's content as bytes, as text and as JSON. Each is worked out once, when a format asks for it."""

import codecs
import json
import re
from contextlib import suppress
from functools import cached_property
from typing import Any

from solvers import limits
from solvers.formats.tables.grid import MOST_CELLS, TOO_LARGE
from solvers.runtime.files import within_limit
from solvers.text import InputError, Text, quoted

BAD_JSON = Text(
    "This is not valid JSON: line {line}, at “{value}”.", "这不是有效的 JSON：第 {line} 行，“{value}”处。"
)
TOO_DEEP = Text("This JSON is nested too deeply.", "此 JSON 嵌套过深。")
NOT_TEXT = Text(
    "This is neither text nor an .xlsx workbook. Unpack it, save it as CSV in UTF-8, or set “encoding”.",
    "这既不是文本，也不是 .xlsx 工作簿。请先解压，或另存为 UTF-8 编码的 CSV，或设置“encoding”。",
)
WRONG_ENCODING = Text(
    "This file cannot be read as “{encoding}”. Set “encoding” to another, such as cp1252, gbk or big5.",
    "无法按“{encoding}”读取此文件。请将“encoding”设为其他编码，例如 utf-8、gbk、big5 或 cp1252。",
)

# A table has too few words to choose among all encodings. Even Big5 would claim some short GBK files.
_ENCODINGS = ["utf-16", "gb18030", "cp1252"]
_ASCII_LINES = re.compile(rb"(?:[\0-\x7f]*\n)?")
_FENCE = re.compile(r"^```.*", re.MULTILINE)  # round text copied from a chat or a README
_JSON_START = re.compile(r'\s*(?://.*\s*){0,20}+(?=\{\s*["}]|\[\s*[\[{])')
_MOST_CONTAINERS = 10 * limits.CITIES


class Source:
    def __init__(self, data: bytes, encoding: str | None = None) -> None:
        self.data = within_limit(data)
        self._chosen = encoding

    @cached_property
    def encoding(self) -> str:
        return self._chosen or _likely_encoding(self.data)

    @cached_property
    def text(self) -> str:
        """With the same line numbers as the file, and every line end a line feed."""
        try:
            text = self.data.decode(self.encoding).removeprefix("\ufeff")
            text.encode()  # some codecs let halves of a character through
        except (LookupError, ValueError):
            fault = WRONG_ENCODING(encoding=quoted(self._chosen)) if self._chosen else NOT_TEXT()
            raise InputError(fault) from None
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        return _FENCE.sub("", text)

    @cached_property
    def json(self) -> Any:
        """A list or an object, or None if the text is not meant as JSON."""
        return _parse_json(self.text)


def _likely_encoding(data: bytes) -> str:
    """Valid UTF-8 is hardly ever anything else."""
    with suppress(UnicodeDecodeError):
        data.decode()
        return "utf-8"
    import chardet

    telling = _ASCII_LINES.sub(b"", data, count=1)  # the detector looks only at the start
    found = chardet.detect(telling, include_encodings=_ENCODINGS)["encoding"]
    if found is None:
        raise InputError(NOT_TEXT())
    return codecs.lookup(found).name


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
