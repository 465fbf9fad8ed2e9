"""The system's Firefox, driven over WebDriver BiDi. Playwright drives only its own build."""

import base64
import json
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
# A proxy on a closed port keeps Firefox's own requests on this machine.
PREFERENCES = {
    "network.proxy.type": 1,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.dns.disabled": True,
    **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
    **{f"network.proxy.{scheme}_port": 9 for scheme in ("http", "ssl")},
}


class Tab:
    def __init__(self, socket):
        self._socket, self._numbers = socket, count(1)
        self._send("session.new", capabilities={})
        self._id = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._numbers), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(timeout=120))
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url, width, height):
        self._send("browsingContext.setViewport", context=self._id, viewport={"width": width, "height": height})
        self._send("browsingContext.navigate", context=self._id, url=url, wait="complete")

    def reload(self):
        self._send("browsingContext.reload", context=self._id, wait="complete")

    def evaluate(self, expression):
        script = {"expression": f"JSON.stringify({expression})", "awaitPromise": False}
        return json.loads(self._send("script.evaluate", target={"context": self._id}, **script)["result"]["value"])

    def box(self, selector):
        return self.evaluate(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect()")

    def click(self, selector, x=8, y=8):
        box = self.box(selector)
        moves = [{"type": "pointerMove", "x": round(box["x"] + x), "y": round(box["y"] + y)}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._send("input.performActions", context=self._id, actions=[{"type": "pointer", "id": "m", "actions": moves}])

    def screenshot(self, selector):
        box = self.box(selector)
        clip = {"type": "box"} | {name: box[name] for name in ("x", "y", "width", "height")}
        return base64.b64decode(self._send("browsingContext.captureScreenshot", context=self._id, clip=clip)["data"])


@contextmanager
def firefox_tab(profile):
    profile.mkdir()
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [FIREFOX, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "BiDi listening on" in line)
            with connect(f"{address}/session", max_size=None, proxy=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()
