"""A long computation in short pieces, so that a run can count them as steps and stop between them."""

from collections.abc import Generator
from typing import Generic, TypeAlias, TypeVar

Product = TypeVar("Product")
Stepwise: TypeAlias = Generator[int, None, Product]  # yields each piece's work, and returns the product

PIECE_OF_CITIES = 4000  # that one piece of a computation goes through, with their edges
PIECE_OF_PAIRS = 200_000
_STEP_WORK = 100_000


def completed(computation: Stepwise[Product]) -> Product:
    try:
        while True:
            next(computation)
    except StopIteration as end:
        product: Product = end.value
        return product


class Resumable(Generic[Product]):
    """A computation that runs once, however often its run is rewound. Small pieces make up one step."""

    def __init__(self, computation: Stepwise[Product]) -> None:
        self._computation = computation
        self._works: list[int] = []
        self._products: list[Product] = []

    def step(self, index: int) -> tuple[int, bool]:
        """Do this step unless it has been done. Returns its work, and whether it is the last."""
        while len(self._works) <= index and not self._products:
            self._run_step()
        return self._works[index], bool(self._products) and index == len(self._works) - 1

    @property
    def product(self) -> Product:
        while not self._products:
            self._run_step()
        return self._products[0]

    def _run_step(self) -> None:
        self._works.append(0)
        try:
            while self._works[-1] < _STEP_WORK:
                self._works[-1] += next(self._computation)
        except StopIteration as end:
            self._works[-1] += _STEP_WORK
            self._products.append(end.value)
