"""A lesson's Markdown as HTML: with formulas, tables, images, coloured words, and numbers from the run."""

import math
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from html import escape
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from app.lessons.expressions import Expression, Lookup, Value
from app.lessons.formulas import colour_class, mathml
from app.lessons.images import image_file
from app.lessons.source_lines import AT_LINE, SourceLines
from solvers.text import InputError, Message, Text

UNPAIRED = Text("“{name}” is not paired with double braces.", "“{name}”缺少与之配对的双花括号。")
IN_FORMULA = Text(
    "“{name}” is not filled in inside a formula. End the formula before it.",
    "公式内部的“{name}”不会被替换成数值。请在它之前结束公式。",
)
BAD_IMAGE = Text(
    "Cannot read the image “{name}”. Put a name that has spaces between < and >.",
    "无法读懂图片“{name}”。含有空格的文件名请放在 < 和 > 之间。",
)

_HOLE = "\0"  # Markdown replaces this character, so no text can hold one
_POWERS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_IMAGES = "../lessons/images/"  # from a lesson's page and a follower's alike, under any path prefix
# LaTeX has double braces of its own, so only those before a fact's name count.
_FACT_IN_FORMULA = re.compile(r"\{\{[^{}]{0,300}?\b(?:[A-Za-z]\w*\.[a-z_]{4,}|optimum|tours)\b[^{}]*\}{0,2}")


class Prose:
    """Reading it refuses what cannot be shown. Only filling it in plays a run."""

    def __init__(self, source: str, facts: Collection[str] = (), inline: bool = False, line: int = 1) -> None:
        self._source = SourceLines(line, source.split("\n"))
        self._slips: list[Message] = []
        found = {"slips": self._slips}
        tokens = (_MARKDOWN.parseInline if inline else _MARKDOWN.parse)(source.strip(), found)
        self.images: list[str] = []
        for token in (each for block in tokens for each in (block, *(block.children or ()))):
            self._adapt(token)
        parts: list[str] = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, found).split(_HOLE)
        self._pieces = parts[::2]
        self._numbers = [Expression(part, facts) for part in parts[1::2]]

    def _adapt(self, token: Token) -> None:
        if token.type == "image":
            self.images.append(str(PurePosixPath(unquote(str(token.attrs["src"])))))
            token.attrs["src"] = _IMAGES + quote(self.images[-1]).replace("../", "..%2F")
        elif token.type.startswith("math"):
            self._slips += [IN_FORMULA(name=each) for each in _FACT_IN_FORMULA.findall(token.content)]
        elif style := token.attrs.pop("style", None):  # a column's alignment; the page allows no inline style
            token.attrs["class"] = str(style).replace("text-align:", "align-")

    def faults(self, folder: Path) -> Iterator[Message]:
        """What is shown, but not as its writer meant."""
        faults = list(self._slips)
        for name in self.images:
            try:
                image_file(folder, name)
            except InputError as error:
                faults.append(error.message)
        for fault in faults:
            yield AT_LINE(line=self._source.line_holding(str(fault.arguments["name"])), cause=fault)

    def __bool__(self) -> bool:
        return self._pieces != [""]

    def filled(self, lookup: Lookup) -> Markup:
        numbers = [escape(written(number(lookup))) for number in self._numbers]
        return Markup("".join(map(str.__add__, self._pieces, [*numbers, ""])))


def written(value: Value) -> str:
    """Four significant digits, as on the live page."""
    if isinstance(value, str | bool):
        return str(value)
    if not math.isfinite(value):
        return "—"
    if abs(value) >= 1e9:
        digits, power = f"{value:.1e}".split("e+")
        return f"{digits} × 10{power.lstrip('0').translate(_POWERS)}".replace("-", "−")
    return (f"{value:,.0f}" if abs(value) >= 1000 else f"{value + 0.0:.4g}").replace("-", "−")


def _rule(pattern: str, html: Callable[[re.Match[str]], str]) -> Callable[[StateInline, bool], bool]:
    compiled = re.compile(pattern)

    def rule(state: StateInline, silent: bool) -> bool:
        found = compiled.match(state.src, state.pos, state.posMax)
        if found and not silent:
            state.push("html_inline", "", 0).content = html(found)
        state.pos = found.end() if found else state.pos
        return bool(found)

    return rule


def _number(found: re.Match[str]) -> str:
    return _HOLE + found[1] + _HOLE


def _coloured(found: re.Match[str]) -> str:
    return f'<b class="{colour_class(found[1])}">{escape(found[2])}</b>'


def _slip(pattern: str, fault: Text) -> Callable[[StateInline, bool], bool]:
    """Notes markup that no other rule has taken, and leaves it as text."""
    compiled = re.compile(pattern)

    def rule(state: StateInline, silent: bool) -> bool:
        if not silent and (found := compiled.match(state.src, state.pos, state.posMax)):
            state.env["slips"].append(fault(name=found[0]))
        return False

    return rule


def _table_open(renderer: Any, tokens: Sequence[Token], *_: Any) -> str:
    """A wide table scrolls, so the keyboard must reach it."""
    return '<table tabindex="0">'


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.add_render_rule("table_open", _table_open)
_MARKDOWN.use(
    dollarmath_plugin,
    allow_labels=False,
    allow_space=False,
    renderer=lambda latex, options: mathml(latex, options["display_mode"]),
)
_MARKDOWN.inline.ruler.before("link", "number", _rule(r"\{\{([^{}]*)\}\}", _number))
_MARKDOWN.inline.ruler.before("link", "coloured", _rule(r"\[([a-z]+)\|([^\[\]]*)\]", _coloured))
_MARKDOWN.inline.ruler.push("unpaired", _slip(r"\{\{[^{}\n]{0,20}|\{[^{}\n]{0,300}\}\}", UNPAIRED))
_MARKDOWN.inline.ruler.push("bad_image", _slip(r"!\[[^\[\]\n]*\]\([^()\n]*\)", BAD_IMAGE))
