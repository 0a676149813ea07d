"""The real server as a subprocess on a free loopback port."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

TOURSCAPE = (sys.executable, "-m", "app")
ROOT = Path(__file__).parents[1]
PATIENCE = 120  # seconds
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Server:
    """`with Server("--some-option") as server:`. After `kill` or `stop`, `start` takes the same port."""

    def __init__(self, *arguments, command=TOURSCAPE, cwd=ROOT, env=None, open_browser=False):
        self._command = [*command, "serve", *([] if open_browser else ["--no-browser"]), *arguments]
        self._cwd, self._env = cwd, env
        self.port = 0

    def __enter__(self):
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "server.log")
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self._folder.cleanup()

    @property
    def url(self):
        """Without a closing slash, so it is also the page's origin."""
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        """All that the server has printed since it last started."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def get(self, path):
        with _DIRECT.open(self.url + path, timeout=PATIENCE) as response:
            return response.read()

    def start(self):
        command = [*self._command, "--port", str(self.port)]
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                command, cwd=self._cwd, env=self._env, stdout=log, stderr=log, process_group=0
            )
        try:
            self.port = int(self.wait_for(r"Tourscape .*http://\S+:(\d+)/")[1])
            self.get("/healthz")
        except BaseException:
            self.kill()
            raise

    def kill(self):
        """As in a crash: the server gets no chance to close its sockets. Its own subprocesses end with it."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def stop(self):
        """Press Ctrl-C, and return the exit status."""
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(PATIENCE)

    def restart(self):
        self.kill()
        self.start()

    def wait_for(self, pattern):
        """The first match in the server's output."""
        deadline = time.monotonic() + PATIENCE
        while not (match := re.search(pattern, self.output)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server never printed {pattern!r}:\n{self.output}")
            time.sleep(0.02)
        return match
