"""Words for users. A `Text` holds every language; a `Message` is a text with its arguments.

In a text, `{name}` is an argument and `[role|words]` gives words the colour of their marks.
"""

import math
import re
import unicodedata
import zlib
from dataclasses import dataclass, field, replace
from decimal import ROUND_HALF_UP, Context
from functools import cached_property
from numbers import Integral, Real
from typing import Literal, TypeAlias, get_args

from solvers import limits

Language: TypeAlias = Literal["en", "zh"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

_UNPRINTABLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_COLOURED = re.compile(r"\[([a-z]+)\|([^\]]*)\]")
_ARGUMENT = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Text:
    """One wording in each language. Without `zh`, English shows."""

    en: str
    zh: str = ""
    advice: tuple["Advice", ...] = field(default=(), compare=False)

    @cached_property
    def key(self) -> str:
        return f"{zlib.crc32((self.en + self.zh).encode()):08x}"

    def advising(self, *advice: "Advice") -> "Text":
        return replace(self, advice=advice)

    def __getitem__(self, language: Language) -> str:
        return self.zh if language == "zh" and self.zh else self.en

    def __call__(self, **arguments: object) -> "Message":
        return Message(self, {name: _argument(value) for name, value in arguments.items()})


@dataclass(frozen=True)
class Advice:
    """What the user might do next. It follows its sentence only on a page that offers the control for it."""

    text: Text
    needs: str  # as an embedded page names it, such as "play" or "parameter:rate"


@dataclass(frozen=True)
class Message:
    text: Text
    arguments: dict[str, "str | Message"]

    @property
    def advice(self) -> list[Advice]:
        """That of the messages within it, then its own."""
        inner = [each for each in self.arguments.values() if isinstance(each, Message)]
        return [*(advice for each in inner for advice in each.advice), *self.text.advice]

    def render(self, language: Language = "en") -> str:
        def filled(match: re.Match[str]) -> str:
            value = self.arguments[match[1]]
            return value if isinstance(value, str) else value.render(language)

        return _ARGUMENT.sub(filled, _COLOURED.sub(r"\2", self.text[language]))

    def __str__(self) -> str:
        return self.render()


class InputError(ValueError):
    """Bad input, with a message that names the cause."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def format_number(value: float) -> str:
    """Four significant digits, or three below 0.1. An exact value is not padded, so 0.2 is not 0.2000.

    The page's `formatNumber` must agree, and rounds a half away from zero.
    """
    size = abs(value)
    if not math.isfinite(size):
        return str(value)
    if size < 1e15 and (size >= 1000 or size % 1 == 0):
        return str(int(math.copysign(size + 0.5, value)))
    rounded = Context(4 if size >= 0.1 else 3, ROUND_HALF_UP).create_decimal_from_float(float(value))
    return f"{rounded.normalize() if float(rounded) == value else rounded:g}"


def fixed(value: float, decimals: int = 2, plus: bool = False) -> str:
    """For the terms of a formula, which should keep their width as they change."""
    return f"{value:{'+' if plus else ''}z.{decimals}f}".replace("-", "−")


def tidy(text: str) -> str:
    """One printable line, no longer than a name may be."""
    if not text.isprintable():
        text = " ".join(_UNPRINTABLE.sub(" ", text).split())
    return unicodedata.normalize("NFC", text)[: limits.NAME_CHARACTERS]


def literal(text: str) -> Text:
    """A user's words where a `Text` is needed, with nothing left that could be read as markup."""
    return Text(tidy(text).translate(str.maketrans("{}[]", "()()")))


def as_text(message: Message) -> Text:
    """A finished message where a `Text` is needed."""
    return Text(literal(message.render("en")).en, literal(message.render("zh")).en)


def quoted(value: object) -> str:
    """A piece of the user's input, short enough for a message."""
    text = tidy(str(value)[:1000])
    return text if len(text) <= 60 else text[:59] + "…"


def _argument(value: object) -> "str | Message":
    if isinstance(value, str | Message):
        return value
    if isinstance(value, Text):
        return value()
    if isinstance(value, float) or (isinstance(value, Real) and not isinstance(value, Integral)):
        return format_number(float(value)).replace("-", "−")
    return str(value)
