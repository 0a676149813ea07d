"""The page's own words, by the keys that templates and scripts use. They are written in `words/`.

Words that come from Python, such as a solver's, travel with the messages that use them.
"""

import tomllib
from functools import cache
from pathlib import Path

from solvers import validation, vocabulary
from solvers.text import Language, Text

# The page says these in the same words as Python does.
_SHARED = {
    "cities": vocabulary.CITIES,
    "energy": vocabulary.ENERGY,
    "excess": vocabulary.EXCESS,
    "file-too-large": vocabulary.FILE_TOO_LARGE,
    "is-it-falling": vocabulary.IS_THE_ENERGY_FALLING,
    "learning-best-tab": vocabulary.BEST_SO_FAR,
    "learning-tab": vocabulary.LEARNING,
    "length": vocabulary.LENGTH,
    "minimum": vocabulary.MINIMUM,
    "neurons": vocabulary.NEURONS,
    "not-whole": validation.NOT_WHOLE,
    "optimum-known": vocabulary.BEST_KNOWN,
    "optimum-pending": vocabulary.OPTIMUM,
    "plan-learning_steps": vocabulary.LEARNING_STEPS,
    "plan-time_limit": vocabulary.SECONDS_A_RUN,
    "present-state": vocabulary.NOW_IN_A_LEGEND,
    "run-experiment": vocabulary.RUN,
    "sweep-excess-tab": vocabulary.EXCESS,
    "the-run": vocabulary.RUN,
    "too-large": validation.TOO_LARGE,
    "too-small": validation.TOO_SMALL,
}


def written_words() -> dict[str, Text]:
    files = sorted(Path(__file__).with_name("words").glob("*.toml"))
    return {
        key: Text(*words) for file in files for key, words in tomllib.loads(file.read_text("utf-8")).items()
    }


@cache
def page_words() -> dict[str, Text]:
    return written_words() | _SHARED


@cache
def catalogue(language: Language) -> dict[str, str]:
    return {key: text[language] for key, text in page_words().items()}
