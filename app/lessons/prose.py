"""A lesson's Markdown as HTML: with formulas, coloured words, and numbers filled in from the run."""

import math
import re
from collections.abc import Callable, Collection
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from app.lessons.expressions import Expression, Lookup, Value
from app.lessons.formulas import colour_class, mathml

_HOLE = "\0"  # Markdown replaces this character, so no text can hold one
_POWERS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Prose:
    """Reading it finds its faults. Only filling it in plays a run."""

    def __init__(self, source: str, facts: Collection[str] = (), inline: bool = False) -> None:
        render = _MARKDOWN.renderInline if inline else _MARKDOWN.render
        parts: list[str] = render(source.strip()).split(_HOLE)
        self._pieces = parts[::2]
        self._numbers = [Expression(part, facts) for part in parts[1::2]]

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


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("image")
_MARKDOWN.use(
    dollarmath_plugin,
    allow_labels=False,
    allow_space=False,
    renderer=lambda latex, options: mathml(latex, options["display_mode"]),
)
_MARKDOWN.inline.ruler.before("link", "number", _rule(r"\{\{([^{}]*)\}\}", _number))
_MARKDOWN.inline.ruler.before("link", "coloured", _rule(r"\[([a-z]+)\|([^\[\]]*)\]", _coloured))
