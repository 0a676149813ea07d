"""The real server as a subprocess on a free loopback port."""

import re
import signal
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

TOURSCAPE = (sys.executable, "-m", "app")
ROOT = Path(__file__).parents[1]
PATIENCE = 60  # seconds
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Server:
    """`with Server("--some-option") as server:`. After `kill` or `stop`, `start` takes the same port."""

    def __init__(self, *arguments, command=TOURSCAPE, cwd=ROOT, env=None):
        self._command = [*command, "serve", "--no-browser", *arguments]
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
            self.process = subprocess.Popen(command, cwd=self._cwd, env=self._env, stdout=log, stderr=log)
        try:
            self.port = self._announced_port()
            self.get("/healthz")
        except BaseException:
            self.kill()
            raise

    def kill(self):
        """As in a crash: the server gets no chance to close its sockets."""
        self.process.kill()
        self.process.wait()

    def stop(self):
        """Press Ctrl-C, and return the exit status."""
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(PATIENCE)

    def restart(self):
        self.kill()
        self.start()

    def _announced_port(self):
        deadline = time.monotonic() + PATIENCE
        while not (address := re.search(r"Tourscape .*http://\S+:(\d+)/", self.output)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{self.output}")
            time.sleep(0.02)
        return int(address[1])
