"""An algorithm's code as a value, which can be sent to another process."""

import ast
import sys
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from solvers.runtime.files import read_file

FIRST_REVISION = 2**32  # a user's algorithm has this plus a checksum of its code, which no built-in reaches


@dataclass(frozen=True)
class Program:
    """A file with those beside it that it imports, or else a pickled function."""

    path: str
    sources: tuple[tuple[str, bytes], ...] = ()  # by path
    function: str = ""  # empty where the file is to have only one
    pickled: bytes = b""
    search_path: tuple[str, ...] = field(default=(), compare=False)  # for what a pickled function imports

    @property
    def revision(self) -> int:
        return FIRST_REVISION + zlib.crc32(
            b"".join(text for _, text in self.sources) + self.function.encode()
        )


def from_file(path: Path, function: str = "") -> Program:
    path = path.absolute()
    sources, unread = {str(path): read_file(path)}, [str(path)]
    while unread:
        for module in _imported(sources[unread.pop()]):
            sibling = path.with_name(f"{module}.py")
            if str(sibling) not in sources and module not in sys.stdlib_module_names and sibling.is_file():
                sources[str(sibling)] = read_file(sibling)
                unread.append(str(sibling))
    return Program(str(path), tuple(sources.items()), function)


def _imported(source: bytes) -> list[str]:
    """Nothing for a file that does not parse: loading it will say why."""
    names: list[str] = []
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module:
                names.append(node.module)
    return names
