"""`tourscape compile`"""

from time import perf_counter

from app.cli.terminal import show
from solvers.registry import BUILT_IN
from solvers.text import Text

HELP = Text(
    "Compile every solver now, so that no first run waits.", "现在就编译所有算法，首次运行便无需等待。"
)
READY = Text("{solver}: ready in {seconds} s", "{solver}：已就绪，用时 {seconds} 秒")


def compile_kernels() -> None:
    from app.live.stages.curves import curves_body
    from solvers import limits
    from solvers.bounds.methods import PROOF_UP_TO, SUBSETS_UP_TO, precompile_methods
    from solvers.runs.precompiling import precompile
    from solvers.trace import new_trace

    for name in BUILT_IN:
        started = perf_counter()
        precompile(name)
        show(READY(solver=name, seconds=f"{perf_counter() - started:.1f}"))
    curves_body(new_trace(1))
    for count in (SUBSETS_UP_TO, PROOF_UP_TO, limits.CITIES):
        precompile_methods(count)
