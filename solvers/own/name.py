"""A solver's name that brings its algorithm along."""

import os
from collections.abc import Callable
from typing import Any, Self, TypeAlias

Named: TypeAlias = str | os.PathLike[str] | Callable[..., object]  # how a caller may give a solver


class OwnName(str):
    algorithm: Any  # an `Algorithm`, whose module is too slow to import for every command

    def __new__(cls, name: str, algorithm: object = None) -> Self:
        made = super().__new__(cls, name)
        made.algorithm = algorithm
        return made
