"""Drives one page of headless Chromium through the DevTools protocol, over a pair of pipes."""
import json
import os
import select
import shutil
import subprocess
import tempfile

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--enable-unsafe-swiftshader", "--remote-debugging-pipe"]


class Chromium:
    def __init__(self, width=1280, height=800):
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        if not program:
            raise RuntimeError("chromium is not on the PATH")
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        # Chromium will not start as root with its sandbox on.
        flags = [*FLAGS, f"--user-data-dir={self.profile.name}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        # It reads descriptor 3 and writes descriptor 4.
        self.process = subprocess.Popen(["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", program, *flags],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0)
        self.unread = b""
        self.calls = 0
        self.events = []
        self.session = {}
        page = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **page)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")
        self.resize(width, height)

    def resize(self, width, height):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def emulate(self, media="", scheme="light"):
        self.call("Emulation.setEmulatedMedia", media=media, features=[{"name": "prefers-color-scheme", "value": scheme}])

    def close(self):
        self.process.terminate()
        self.process.communicate()
        self.profile.cleanup()

    def receive(self):
        while b"\0" not in self.unread:
            ready = select.select([self.process.stdout], [], [], 120)[0]
            more = self.process.stdout.read(1 << 16) if ready else b""
            if not more:
                raise RuntimeError("chromium stopped answering")
            self.unread += more
        text, _, self.unread = self.unread.partition(b"\0")
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **parameters):
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while (answer := self.receive()).get("id") != self.calls:
            pass
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']}")
        return answer["result"]

    def heard(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, path, fragment=""):
        self.load("Page.navigate", url=path.as_uri() + fragment)

    def load(self, method, **parameters):
        self.events = []
        self.call(method, **parameters)
        while not self.heard("Page.loadEventFired"):
            self.receive()

    def value(self, script):
        """What a JavaScript expression comes to, once the page has been drawn again."""
        waiting = f"new Promise(done => requestAnimationFrame(() => setTimeout(done))).then(() => ({script}))"
        answer = self.call("Runtime.evaluate", expression=waiting, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{script}: {answer['result']}")
        return answer["result"].get("value")

    def box(self, selector):
        """Where an element is on the screen: x and y of its middle, and its width."""
        box = self.value(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, box["width"]

    def mouse(self, action, x, y, **more):
        self.call("Input.dispatchMouseEvent", type=f"mouse{action}", x=x, y=y, **more)

    def drag(self, x, y, dx, dy):
        self.mouse("Pressed", x, y, button="left", clickCount=1)
        self.mouse("Moved", x + dx, y + dy, button="left")
        self.mouse("Released", x + dx, y + dy, button="left", clickCount=1)

    def click(self, selector):
        self.drag(*self.box(selector)[:2], 0, 0)

    def press(self, key, shift=False):
        more = {"text": "\r", "windowsVirtualKeyCode": 13} if key == "Enter" else {}
        self.call("Input.dispatchKeyEvent", type="keyDown", key=key, modifiers=8 * shift, **more)
        self.call("Input.dispatchKeyEvent", type="keyUp", key=key, modifiers=8 * shift)

    def enter(self, selector, value):
        """Sets a field or a menu, as its user would."""
        self.value(f"""(field => {{
            field.value = {json.dumps(value)};
            for (const name of ['input', 'change']) field.dispatchEvent(new Event(name, {{bubbles: true}}));
        }})(document.querySelector({json.dumps(selector)}))""")
