"""`serve --algorithms FOLDER`: keeping the served algorithms as their files were last saved."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from solvers.own.algorithm import Algorithm
from solvers.own.loading import files_in, of_folder
from solvers.registry import BUILT_IN, served

_LOOK_SECONDS = 0.4


class AlgorithmFolder:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._stamps: object = None
        self._algorithms: list[Algorithm] = []

    def refresh(self) -> bool:
        """Says whether any file has changed."""
        stamps = [(path, (found := path.stat()).st_mtime_ns, found.st_size) for path in files_in(self._path)]
        if stamps == self._stamps:
            return False
        self._stamps, self._algorithms = stamps, of_folder(self._path, self._algorithms)
        # A built-in keeps its name, since lessons and links use it.
        names = [
            replace(each, name=each.name + ".py" * (each.name in BUILT_IN)).named()
            for each in self._algorithms
        ]
        served.update({str(name): name for name in names})  # first, as rooms read it meanwhile
        for gone in served.keys() - names:
            del served[gone]
        return True

    async def follow(self, on_change: Callable[[], None]) -> None:
        try:
            while True:
                await asyncio.sleep(_LOOK_SECONDS)
                with suppress(OSError):  # an editor may be replacing a file
                    if await asyncio.to_thread(self.refresh):
                        on_change()
        finally:
            served.clear()
