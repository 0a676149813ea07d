"""The browser that tests and benchmarks drive. `python -m tests.browser.chromium` installs one if needed."""

import os
import shutil
import subprocess
import sys

from tests.browser import debian

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge")
_OFFLINE = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
)


def on_path():
    return next(filter(None, map(shutil.which, _NAMES)), None)


def launch(playwright, *arguments):
    """With none on PATH, Playwright takes its own."""
    return playwright.chromium.launch(executable_path=on_path(), args=[*_OFFLINE, *arguments])


def install():
    if debian.can_install():
        debian.install("chromium")
    else:
        as_root = sys.platform == "linux" and os.geteuid() == 0
        libraries = ["--with-deps"] if as_root else []
        subprocess.run([sys.executable, "-m", "playwright", "install", *libraries, "chromium"], check=True)


if __name__ == "__main__" and not on_path():
    install()
