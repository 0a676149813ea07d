"""`python -m tests.platforms` checks that the pinned versions have wheels on every supported platform.

It needs uv and a package index, so it is not one of the tests.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
SUPPORTED = {
    "x86_64-manylinux_2_28": PYTHONS,
    "aarch64-manylinux_2_28": PYTHONS,
    "aarch64-apple-darwin": PYTHONS,
    "x86_64-apple-darwin": PYTHONS[:3],  # numba has no later wheels
    "x86_64-pc-windows-msvc": PYTHONS,
}


def has_wheels(platform, python):
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--quiet", "--extra=cluster"]
    command += ["--constraint=constraints.txt", "--only-binary=:all:"]
    command += [f"--python-platform={platform}", f"--python-version={python}"]
    return subprocess.run(command, cwd=Path(__file__).parents[1], stdout=subprocess.DEVNULL).returncode == 0


if __name__ == "__main__":
    targets = [(platform, python) for platform, pythons in SUPPORTED.items() for python in pythons]
    with ThreadPoolExecutor(8) as pool:  # the time goes in waiting for the index
        answers = {target: pool.submit(has_wheels, *target) for target in targets}
    lacking = [" with Python ".join(target) for target, answer in answers.items() if not answer.result()]
    sys.exit(f"Some wheels are missing on: {', '.join(lacking)}" if lacking else 0)
