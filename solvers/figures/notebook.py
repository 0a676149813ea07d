"""Pieces of HTML for a notebook's output. None has an id or a style sheet, so many can share a page."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape

# A viewer that runs no scripts leaves the frame hidden, and so shows what stands before it.
_REVEAL = "this.hidden = false; this.previousElementSibling.hidden = true"
_PLAYER_HEIGHT = 680


def picture(svg: bytes, description: str) -> str:
    source = f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
    return f'<img src="{source}" alt="{escape(description)}" style="max-width: 100%">'


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    return f"<table><thead>{line('th', header)}</thead><tbody>{body}</tbody></table>"


def player(document: str, title: str, still: str) -> str:
    """A whole document, in a frame that keeps its scripts and styles apart from the notebook's."""
    return (
        f'<div><div>{still}</div><iframe hidden onload="{_REVEAL}" title="{escape(title)}" '
        f'sandbox="allow-scripts" width="100%" height="{_PLAYER_HEIGHT}" style="border: 0" '
        f'srcdoc="{escape(document)}"></iframe></div>'
    )
