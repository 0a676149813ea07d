"""Short names for array types, and records that kernels can change."""

from operator import itemgetter, setitem
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias, cast, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Bools: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.uint32]  # unsigned, so that kernels need not test them for being negative

if TYPE_CHECKING:
    _Void = object  # so that only the declared fields pass the type checker
else:
    _Void = np.void


class Record(_Void):
    """Named numbers that a kernel can change in place. A subclass declares them as a dataclass would.

    A field is an `int`, a `float`, or an array of fixed size such as `Annotated[Ints, 6]`. It starts at 0
    unless it has a default. The whole is a NumPy structured scalar, which numba passes by reference.
    """

    _initial: ClassVar[NDArray[np.void]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        fields = [(name, *_layout(hint)) for name, hint in hints.items() if name != "_initial"]
        cls._initial = np.zeros(1, (cls, fields))
        for name, *_ in fields:
            cls._initial[name] = vars(cls).get(name, 0)
            setattr(cls, name, _field(name))

    def __new__(cls, **values: object) -> Self:
        record = cls._initial.copy()[0]
        for name, value in values.items():
            record[name] = value
        return cast(Self, record)


def _field(name: str) -> property:
    return property(itemgetter(name), lambda record, value: setitem(record, name, value))


def _layout(hint: Any) -> tuple[type, tuple[int, ...]]:
    kind, *shape = get_args(hint) or (hint,)
    return (np.float64 if kind in (float, Floats) else np.int64), tuple(shape)
