"""The `tourscape` command, one subcommand a file.

Commands import NumPy, numba and the server inside their functions, so that `--help` does not wait for them.
"""

import os
import sys

from app.cli.commands import commands
from app.cli.streams import watching_streams
from app.cli.terminal import BAD_INPUT, note
from solvers.runtime.blas import ONE_THREAD
from solvers.runtime.files import allow_many_open_files
from solvers.text import InputError


def main() -> None:
    os.environ.update(ONE_THREAD)
    allow_many_open_files()
    with watching_streams():
        try:
            commands(prog_name="tourscape")
        except InputError as error:
            note(error.message)
            sys.exit(BAD_INPUT)
