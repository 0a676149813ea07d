"""Installing a program that the tests need, where that takes no one's password."""

import os
import platform
import subprocess
import sys


def can_install():
    return (
        sys.platform == "linux" and os.geteuid() == 0 and platform.freedesktop_os_release()["ID"] == "debian"
    )


def install(package):
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    unattended = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "install", "-qq", package], check=True, env=unattended)
