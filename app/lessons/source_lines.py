"""A stretch of a lesson's file that remembers its line numbers, so that a fault can be pointed at."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from solvers.text import InputError, Message, Text

AT_LINE = Text("Line {line}: {cause}", "第 {line} 行：{cause}")


class LineError(InputError):
    def __init__(self, line: int, cause: Message) -> None:
        super().__init__(AT_LINE(line=line, cause=cause))


@dataclass(frozen=True)
class SourceLines:
    first: int
    lines: list[str]

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def part(self, start: int, end: int | None = None) -> "SourceLines":
        return SourceLines(self.first + start, self.lines[start:end])

    def matching(self, pattern: str) -> list[int]:
        return [index for index, line in enumerate(self.lines) if re.fullmatch(pattern, line.rstrip())]

    def split(self, pattern: str) -> list["SourceLines"]:
        """What comes before the first line like this, and then each such line with what follows it."""
        starts = self.matching(pattern)
        return [self.part(start, end) for start, end in zip([0, *starts], [*starts, None], strict=True)]

    def line_of(self, words: str) -> int:
        """The first that holds these words, or else the first of all."""
        whole = re.compile(rf"(?<!\w){re.escape(words)}(?!\w)")
        return self.first + next((index for index, line in enumerate(self.lines) if whole.search(line)), 0)

    def line_holding(self, characters: str) -> int:
        """Likewise, but they need not be whole words."""
        return self.first + self.text.count("\n", 0, max(0, self.text.find(characters)))

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Give an error the line of the name that it is about."""
        try:
            yield
        except LineError:
            raise
        except InputError as error:
            name = error.message.arguments.get("name")
            raise LineError(self.line_of(str(name)) if name else self.first, error.message) from None
