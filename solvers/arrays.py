"""Short names for array types."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Bools: TypeAlias = NDArray[np.bool_]
Record: TypeAlias = Any


def new_record(dtype: np.dtype[np.void]) -> Record:
    """Named scalars that a kernel can change in place, as `record.name`, and Python as `record["name"]`."""
    return np.zeros(1, dtype)[0]
