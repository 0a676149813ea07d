"""The `tourscape` command, one subcommand a file.

Commands import NumPy, numba and the server inside their functions, so that `--help` does not wait for them.
"""

import io
import os
import sys

from app.cli.commands import commands
from app.cli.terminal import BAD_INPUT, note
from solvers.runtime.blas import ONE_THREAD
from solvers.text import InputError


def main() -> None:
    os.environ.update(ONE_THREAD)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a city's name may not fit the output's encoding
    try:
        commands(prog_name="tourscape")
    except InputError as error:
        note(error.message)
        sys.exit(BAD_INPUT)
