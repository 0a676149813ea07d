"""The error of a user's algorithm."""

from solvers.own import words
from solvers.text import InputError

_STOPS = (words.STUCK, words.OUT_OF_MEMORY)


class AlgorithmError(InputError):
    """A user's algorithm raised an exception, or had to be stopped."""

    @property
    def was_stopped(self) -> bool:
        return getattr(self.message.arguments.get("what"), "text", None) in _STOPS
