"""Making a page into one file: its styles, its scripts and its other languages go inside it."""

import re
from base64 import b64encode
from collections.abc import Callable
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

from app.templating import TEMPLATES
from solvers.text import LANGUAGES, Language

_STATIC = Path(__file__).resolve().parents[1] / "static"
_ASSET = re.compile(r'\s*<(?:link|script)\b[^<>]* (?:href|src)="[./]*static/([^"]+)"[^<>]*>(?:</script>)?')
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)
_COMMENT = re.compile(r"^\s*(?://.*|/\*\*(?s:.*?)\*/)\n", re.MULTILINE)  # only those that fill their lines


def one_file(page: Callable[[Language], str], tape: bytes | None = None) -> str:
    """The first language is the markup, and a script swaps in the reader's."""
    pages = {language: page(language) for language in LANGUAGES}
    assets = _ASSET.findall(pages[LANGUAGES[0]])
    first, *others = (_ASSET.sub("", html) for html in pages.values())
    early, *scripts = (name for name in assets if name.endswith(".js"))
    inside = TEMPLATES.get_template("inlined.html").render(
        icon=b64encode((_STATIC / "icon.svg").read_bytes()).decode(),
        styles=[(_STATIC / name).read_text("utf-8") for name in assets if name.endswith(".css")],
        early=_bundle(early),
        scripts=[_bundle(name) for name in ("js/replay/translate.js", *scripts)],
        translations=dict(zip(LANGUAGES[1:], others, strict=True)),
        tape=tape and b64encode(tape).decode(),
    )
    return first.replace("</head>", f"{inside}</head>", 1)


@cache
def _bundle(entry: str) -> str:
    """A module and all that it imports as one script, in which each module is a function's body."""
    imports: dict[Path, list[Path]] = {}
    waiting = [_STATIC / entry]
    while waiting:
        if (file := waiting.pop()) not in imports:
            imports[file] = [_resolved(file, path) for _, path in _IMPORT.findall(file.read_text("utf-8"))]
            waiting += imports[file]
    modules = "".join(map(_module, TopologicalSorter(imports).static_order()))
    return f"{{const modules = {{}};\n{modules}}}".replace("</script", r"<\/script")


def _module(file: Path) -> str:
    def imported(found: re.Match[str]) -> str:
        return f"const {found[1].replace(' as ', ': ')} = {_exports_of(_resolved(file, found[2]))};"

    source = _COMMENT.sub("", file.read_text("utf-8"))
    names = ", ".join(name for _, name in _EXPORT.findall(source))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(imported, source))
    return f"{_exports_of(file)} = (() => {{\n{body}return {{{names}}};\n}})();\n"


def _resolved(importer: Path, path: str) -> Path:
    return (importer.parent / path).resolve()


def _exports_of(file: Path) -> str:
    return f'modules["{file.relative_to(_STATIC).as_posix()}"]'
