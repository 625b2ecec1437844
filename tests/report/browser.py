"""Drives headless Chromium over its debugging pipe, which needs no driver and opens no port."""

import base64
import io
import json
import os
import select
import shutil
import subprocess

from matplotlib.image import imread

PROGRAM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
FLAGS = [
    *("--headless", "--remote-debugging-pipe", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage"),
    *("--no-first-run", "--disable-background-networking", "--disable-component-update"),
    "--host-resolver-rules=MAP * ~NOTFOUND",
]
PATIENCE_S = 120


class Browser:
    def __init__(self, profile):
        # Chromium reads commands from descriptor 3 and answers on 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", PROGRAM, *FLAGS]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        self.process = subprocess.Popen([*command, f"--user-data-dir={profile}"], **pipes)
        self.unread, self.calls, self.events, self.session = b"", 0, [], {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def close(self):
        self.process.stdin.close()
        try:
            self.process.wait(PATIENCE_S)
        finally:
            self.process.kill()
            self.process.stdout.close()

    def _receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.process.stdout], [], [], PATIENCE_S)[0], "Chromium does not answer"
            chunk = os.read(self.process.stdout.fileno(), 2**20)
            assert chunk, "Chromium ended"
            self.unread += chunk
        message, self.unread = self.unread.split(b"\0", 1)
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method, **params):
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while (reply := self._receive()).get("id") != self.calls:
            pass
        assert "error" not in reply, reply
        return reply["result"]

    def heard(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def wait_for(self, method, **wanted):
        while not any(wanted.items() <= params.items() for params in self.heard(method)):
            self._receive()

    def open(self, path, width=1360, scheme="light", media="screen"):
        self.call(
            "Emulation.setDeviceMetricsOverride", width=width, height=900, deviceScaleFactor=1, mobile=False
        )
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.call("Emulation.setEmulatedMedia", media=media, features=features)
        self.events.clear()
        self.call("Page.navigate", url=path.resolve().as_uri())
        self.wait_for("Page.loadEventFired")

    def reload(self):
        assert self.problems() == []
        self.events.clear()
        self.call("Page.reload")
        self.wait_for("Page.loadEventFired")

    def press(self, key):
        code = {"Tab": 9, "Enter": 13, "Escape": 27}[key]
        for kind in ("keyDown", "keyUp"):
            typed = "\r" * (key == "Enter" and kind == "keyDown")
            self.call("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code, text=typed)

    def download(self, selector, folder):
        self.call(
            "Browser.setDownloadBehavior", behavior="allow", downloadPath=str(folder), eventsEnabled=True
        )
        self.click(selector)
        self.wait_for("Browser.downloadProgress", state="completed")
        (path,) = folder.iterdir()
        return path

    def _painted(self, selector):
        box = f"document.querySelector({json.dumps(selector)})"
        self.evaluate(f"{box}.scrollIntoView({{block: 'center'}})")
        x, y, width, height = self.evaluate(
            f"(at => [at.x + scrollX, at.y + scrollY, at.width, at.height])({box}.getBoundingClientRect())"
        )
        shot = self.call(
            "Page.captureScreenshot", clip={"x": x, "y": y, "width": width, "height": height, "scale": 2}
        )
        return (255 * imread(io.BytesIO(base64.b64decode(shot["data"])))[:, :, :3]).round().astype(int)

    def pixel(self, selector):
        """The colour that is painted just inside an element's top left corner."""
        return self._painted(selector)[6, 6].tolist()

    def colours(self, selector):
        return {f"rgb{colour}" for colour in set(map(tuple, self._painted(selector).reshape(-1, 3).tolist()))}

    def printed_pages(self, inches_high):
        """The lines of text on each."""
        pdf = base64.b64decode(self.call("Page.printToPDF", paperWidth=8.27, paperHeight=inches_high)["data"])
        text = subprocess.run(
            ["pdftotext", "-layout", "-", "-"], input=pdf, capture_output=True, check=True
        ).stdout
        return [list(filter(None, map(str.strip, page.splitlines()))) for page in text.decode().split("\f")]

    def problems(self):
        """Script errors, refusals by the page's security policy, and requests for anything but the page."""
        urls = [event["request"]["url"] for event in self.heard("Network.requestWillBeSent")]
        fetched = [url for url in urls if not url.startswith("data:")][1:]
        return self.heard("Runtime.exceptionThrown") + self.heard("Log.entryAdded") + fetched

    def evaluate(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def texts(self, selector):
        return self.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})].map(e => e.textContent)"
        )

    def click(self, selector):
        x, y = self.evaluate(
            f"(e => {{ e.scrollIntoView({{block: 'center'}}); const box = e.getBoundingClientRect();"
            f"return [box.x + box.width / 2, box.y + box.height / 2]; }})"
            f"(document.querySelector({json.dumps(selector)}))"
        )
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def type(self, selector, words):
        self.click(selector)
        self.evaluate("document.activeElement.select()")
        self.call("Input.insertText", text=words)
