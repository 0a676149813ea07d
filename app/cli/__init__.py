"""The `tourscape` command, one subcommand a file.

Commands import NumPy, numba and the server inside their functions, so that `--help` does not wait for them.
"""

import io
import os
import sys

from app.cli.commands import commands
from app.cli.terminal import BAD_INPUT, note
from solvers.text import InputError

_BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def main() -> None:
    # The matrices are small, and idle BLAS threads spin on cores that runs need. Read when NumPy loads.
    os.environ.update(dict.fromkeys(_BLAS_THREADS, "1"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a city's name may not fit the output's encoding
    try:
        commands(prog_name="tourscape")
    except InputError as error:
        note(error.message)
        sys.exit(BAD_INPUT)
