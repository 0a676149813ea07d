"""Writing to the terminal: in the user's language, and never with control characters from their files."""

import json
import os
import re
import sys
from collections.abc import Mapping

from solvers.text import Language, Message, Text

BAD_INPUT, ENDED_BY_CTRL_C = 2, 130  # exit statuses

# Escape sequences and line breaks, and the marks that reverse the direction of what follows them.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_LOCALE_VARIABLES = ("TOURSCAPE_LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def language() -> Language:
    chosen = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), "")
    return "zh" if chosen.startswith("zh") else "en"


def words(text: Text | Message | str) -> str:
    """One line that is safe to print."""
    message = text() if isinstance(text, Text) else text
    line = message if isinstance(message, str) else message.render(language())
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], line)


def show(text: Text | Message | str = "") -> None:
    """A line of the result, on standard output."""
    print(words(text), flush=True)


def note(text: Text | Message | str) -> None:
    """A remark or an error, on standard error."""
    print(words(text), file=sys.stderr, flush=True)


def show_json(result: Mapping[str, object]) -> None:
    print(json.dumps(result, allow_nan=False), flush=True)


def show_table(rows: list[tuple[Text | Message | str, ...]]) -> None:
    """Aligned columns. The last one is left ragged, so that long lines stay whole in a pipe."""
    from rich.cells import cell_len, set_cell_size

    lines = [[words(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for *cells, last in lines:
        show("  ".join([*map(set_cell_size, cells, widths), last]).rstrip())
