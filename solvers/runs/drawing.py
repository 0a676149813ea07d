"""A tour that the user draws by hand, finished or not. It is kept beside a run, and is no part of it."""

from typing import Annotated

from pydantic import Field

from solvers import limits
from solvers.text import InputError, Text
from solvers.validation import Model

BAD_DRAWING = Text(
    "A drawn tour may visit each of the {count} cities once at most.",
    "手画的回路对这 {count} 个城市中的每一个最多只能访问一次。",
)


class Drawing(Model):
    order: Annotated[tuple[int, ...], Field(max_length=limits.CITIES)] = ()
    shown: bool = False  # the map shows it in place of the solver's marks

    def check(self, count: int) -> None:
        if len({city for city in self.order if 0 <= city < count}) < len(self.order):
            raise InputError(BAD_DRAWING(count=count))
