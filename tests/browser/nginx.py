"""nginx with the shipped configuration, on loopback. `python -m tests.browser.nginx` tries to install it."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

from tests.browser import debian
from tests.servers import PATIENCE, ROOT

_AROUND = """
daemon off; master_process off; pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    include site.conf;
}
"""


def on_path():
    """Debian keeps it where only root's PATH looks."""
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def proxying(folder, port, servers):
    """Only the ports differ from the shipped file."""
    site = (ROOT / "deploy/nginx.conf").read_text(encoding="utf-8")
    site = site.replace("listen 80;", f"listen 127.0.0.1:{port};")
    for shipped, server in zip((8001, 8002), servers, strict=True):
        site = site.replace(f":{shipped};", f":{server.port};")
    (folder / "site.conf").write_text(site, encoding="utf-8")
    (folder / "nginx.conf").write_text(_AROUND, encoding="utf-8")
    with subprocess.Popen([on_path(), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            _wait_for(process, port)
            yield
        finally:
            process.terminate()


def _wait_for(process, port):
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.02)
    raise RuntimeError("nginx did not start.")


if __name__ == "__main__" and not on_path() and shutil.which("apt-get") and os.geteuid() == 0:
    debian.install("nginx")
