"""Every string that a page may show: the page's own from `words/`, and each `Text` in the code."""

import pkgutil
import re
import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import get_args

import solvers
from solvers.text import CATALOGUE, Language

LANGUAGES: tuple[Language, ...] = get_args(Language)
_NEVER_ON_A_PAGE = re.compile(r"\.figure$|\.figures\.|\.bounds\.")  # and slow to import


@cache
def page_words() -> dict[str, list[str]]:
    """Each key's wording, in the order of `LANGUAGES`."""
    files = sorted(Path(__file__).with_name("words").glob("*.toml"))
    return {key: words for file in files for key, words in tomllib.loads(file.read_text("utf-8")).items()}


@cache
def catalogue(language: Language) -> dict[str, str]:
    # A text is registered when its module is imported.
    import_module("app.server")
    for module in pkgutil.walk_packages(solvers.__path__, "solvers."):
        if not _NEVER_ON_A_PAGE.search(module.name):
            import_module(module.name)
    own = {key: words[LANGUAGES.index(language)] for key, words in page_words().items()}
    return own | {key: text[language] for key, text in CATALOGUE.items()}
