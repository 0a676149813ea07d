"""LaTeX as MathML, with nothing in it but mathematics and the colours of the marks."""

from html import escape, unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from solvers import limits
from solvers.roles import Role
from solvers.text import InputError, Text

BAD_FORMULA = Text("Cannot read the formula “{name}”.", "无法读懂公式“{name}”。")
NO_SUCH_COMMAND = Text("A formula cannot use “{name}”.", "公式中不能使用“{name}”。")
NO_SUCH_COLOUR = Text(
    "There is no colour “{name}”. Choose from: {names}.", "没有颜色“{name}”。可选：{names}。"
)

_COLOURS = [role.name.lower() for role in Role]
_TAGS = (
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mfrac", "msqrt", "mroot", "mstyle"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
)
_ATTRIBUTES = (
    *("display", "displaystyle", "mathvariant", "accent", "linethickness", "width"),
    *("stretchy", "fence", "form", "movablelimits", "minsize", "maxsize"),
)


def colour_class(name: str) -> str:
    if name not in _COLOURS:
        raise InputError(NO_SUCH_COLOUR(name=name, names=", ".join(_COLOURS)))
    return f"role-{name}"


def mathml(latex: str, block: bool = False) -> str:
    fault = InputError(BAD_FORMULA(name=latex.strip().partition("\n")[0][:80]))
    if len(latex) > limits.LESSON_FORMULA_CHARACTERS:
        raise fault
    try:
        return _written(convert_to_element(latex, display="block" if block else "inline"))
    except InputError:
        raise
    except Exception:  # the library's errors have no common base
        raise fault from None


def _written(element: Element) -> str:
    """The library leaves entities in its text, and passes on commands that it does not know."""
    text = unescape(element.text or "")
    if text.startswith("\\") and text[1:].isalpha():
        raise InputError(NO_SUCH_COMMAND(name=text))
    tag = element.tag if element.tag in _TAGS else "mrow"
    attributes = {name: value for name, value in element.items() if name in _ATTRIBUTES}
    if colour := element.get("mathcolor"):
        attributes["class"] = colour_class(colour)
    listed = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{listed}>{escape(text)}{''.join(map(_written, element))}</{tag}>"
