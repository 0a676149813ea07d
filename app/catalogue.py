"""The page's own words, by the keys that templates and scripts use. They are written in `words/`.

Words that come from Python, such as a solver's, travel with the messages that use them.
"""

import tomllib
from functools import cache
from pathlib import Path

from solvers.text import Language, Text


@cache
def page_words() -> dict[str, Text]:
    files = sorted(Path(__file__).with_name("words").glob("*.toml"))
    return {
        key: Text(*words) for file in files for key, words in tomllib.loads(file.read_text("utf-8")).items()
    }


@cache
def catalogue(language: Language) -> dict[str, str]:
    return {key: text[language] for key, text in page_words().items()}
