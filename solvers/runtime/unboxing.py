"""Mends a leak in numba: a kernel without reference counts never lets go of the `Generator` it is given.

numba takes a reference on the way in, and leaves its release to code that such a kernel omits. The caller
holds the generator for the whole call, so that reference can be released at once.
"""

from importlib import import_module
from typing import Any, cast

from llvmlite import ir


def release_generators() -> None:
    boxing, cgutils, pythonapi, types = (  # numba's internals, which have no type annotations
        cast(Any, import_module(f"numba.core.{name}")) for name in ("boxing", "cgutils", "pythonapi", "types")
    )

    def unbox(kind: Any, value: Any, call: Any) -> Any:
        native = boxing.unbox_numpy_random_generator(kind, value, call)
        if not call.context.enable_nrt:
            builder = call.builder
            held = cgutils.create_struct_proxy(kind)(call.context, builder, value=native.value).meminfo
            signature = ir.FunctionType(ir.VoidType(), [held.type])
            release = cgutils.get_or_insert_function(builder.module, signature, "NRT_MemInfo_release")
            with builder.if_then(builder.not_(native.is_error)):
                builder.call(release, [held])
        return native

    pythonapi._unboxers.functions[types.NumPyRandomGeneratorType] = unbox
