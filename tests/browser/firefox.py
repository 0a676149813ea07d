"""A stock Firefox, driven by WebDriver BiDi. `python -m tests.browser.firefox` installs one on Debian.

Playwright drives only its own build of Firefox reliably, and that is not the one that schools have.
"""

import json
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.browser import debian
from tests.servers import PATIENCE

_NAMES = ("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
_PREFERENCES = {
    "intl.accept_languages": "en-GB",
    # With no names and no proxy, none of Firefox's own services can be reached.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
}


def on_path():
    return next(filter(None, map(shutil.which, _NAMES)), None)


@contextmanager
def launch(profile, viewport):
    """A tab in a new Firefox, which keeps its files in the folder `profile` and picks a free port."""
    assert on_path(), "These tests need Firefox. Install it, and put it on PATH."
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines), encoding="utf-8")
    command = [on_path(), "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command) as process:
        try:
            server = _eventually(lambda: _announced(profile), "Firefox to start")
            with connect(f"ws://127.0.0.1:{server['ws_port']}/session", proxy=None, max_size=None) as socket:
                yield Tab(socket, viewport)
        finally:
            process.kill()


def _announced(profile):
    try:
        return json.loads((profile / "WebDriverBiDiServer.json").read_text("utf-8"))
    except (FileNotFoundError, json.JSONDecodeError):
        return None


def _eventually(look, awaited):
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, f"Waited in vain for {awaited}"
        time.sleep(0.02)
    return found


class Tab:
    def __init__(self, socket, viewport):
        self.errors = []
        self._socket, self._ids = socket, count()
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._context = self._call("browsingContext.create", type="tab")["context"]
        self._call("browsingContext.setViewport", context=self._context, viewport=viewport)

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def reload(self):
        self._call("browsingContext.reload", context=self._context, wait="complete")

    def evaluate(self, expression):
        target = {"context": self._context}
        script = f"JSON.stringify(({expression}) ?? null)"
        answer = self._call("script.evaluate", expression=script, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def wait_for(self, expression):
        return _eventually(lambda: self.evaluate(expression), expression)

    def click(self, element, x=0.5, y=0.5):
        """With the mouse, at these fractions of the element that an expression gives."""
        box = self.wait_for(f"({element})?.getBoundingClientRect()")
        place = {"x": round(box["x"] + x * box["width"]), "y": round(box["y"] + y * box["height"])}
        presses = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [{"type": "pointerMove", **place}, *presses]}
        self._call("input.performActions", context=self._context, actions=[mouse])

    def _call(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE))).get("id") != number:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


if __name__ == "__main__" and not on_path() and debian.can_install():
    debian.install("firefox-esr")
