"""The random generator that kernels are given.

On the way into a kernel numba takes a reference to a `Generator`, and leaves its release to code that a
kernel without reference counts omits. So every generator would leak. Ours has a numba type of its own, which
lets go at once: the caller holds it for the whole call. Other code in the process is not affected.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending
from numba.core import cgutils, types
from numba.np.random.generator_core import NumPyRandomGeneratorTypeModel


class KernelGenerator(np.random.Generator):
    def __reduce__(self) -> Any:
        """NumPy's own would make a copy of the base class."""
        return KernelGenerator, (self.bit_generator,)


def new_generator(seed: int) -> np.random.Generator:
    """It gives the numbers of `np.random.default_rng(seed)`."""
    return KernelGenerator(np.random.PCG64(seed))


class _BorrowedGeneratorType(types.NumPyRandomGeneratorType):
    def __init__(self) -> None:
        types.Type.__init__(self, "BorrowedGenerator")


def _unbox(kind: Any, value: Any, call: Any) -> Any:
    native, builder = call.unbox(_NUMPYS, value), call.builder
    if not call.context.enable_nrt:
        held = cgutils.create_struct_proxy(kind)(call.context, builder, value=native.value).meminfo
        signature = ir.FunctionType(ir.VoidType(), [held.type])
        release = cgutils.get_or_insert_function(builder.module, signature, "NRT_MemInfo_release")
        with builder.if_then(builder.not_(native.is_error)):
            builder.call(release, [held])
    return native


_NUMPYS, _BORROWED = types.NumPyRandomGeneratorType("generator"), _BorrowedGeneratorType()
extending.typeof_impl.register(KernelGenerator)(lambda value, context: _BORROWED)
extending.register_model(_BorrowedGeneratorType)(NumPyRandomGeneratorTypeModel)
extending.unbox(_BorrowedGeneratorType)(_unbox)
