"""A Chromium window whose tabs are really hidden behind one another. Playwright keeps each of its own pages visible."""

import itertools
import json
import socket
import subprocess

_FLAGS = (
    "--headless",
    "--no-sandbox",
    "--no-first-run",
    "--remote-debugging-pipe",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)


class Window:
    def __init__(self, program, profile):
        self._socket, theirs = socket.socketpair()
        self._socket.settimeout(60)
        self._unread, self._ids = b"", itertools.count(1)
        with theirs:  # Chromium takes DevTools commands on descriptor 3, and replies on 4
            self._process = subprocess.Popen(
                [
                    "sh",
                    "-c",
                    'exec "$@" 3<&0 4>&0',
                    "sh",
                    program,
                    *_FLAGS,
                    f"--user-data-dir={profile}",
                    "about:blank",
                ],
                stdin=theirs,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._socket.close()  # which makes it quit
        try:
            self._process.wait(20)
        finally:
            self._process.kill()

    def open(self, url):
        """A new tab, in front of the others."""
        return Tab(self, self.send("Target.createTarget", {"url": url})["targetId"])

    def send(self, method, parameters, **envelope):
        number = next(self._ids)
        command = {"id": number, "method": method, "params": parameters, **envelope}
        self._socket.sendall(json.dumps(command).encode() + b"\0")
        while (reply := self._receive()).get("id") != number:
            pass
        assert "result" in reply, reply
        return reply["result"]

    def _receive(self):
        while b"\0" not in self._unread:
            chunk = self._socket.recv(65536)
            assert chunk, "Chromium has quit"
            self._unread += chunk
        message, _, self._unread = self._unread.partition(b"\0")
        return json.loads(message)


class Tab:
    def __init__(self, window, target):
        self._window, self._target = window, {"targetId": target}
        self._session = window.send("Target.attachToTarget", self._target | {"flatten": True})["sessionId"]

    def evaluate(self, expression):
        reply = self._window.send("Runtime.evaluate", {"expression": expression}, sessionId=self._session)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def text(self, selector):
        """Whether it is on show or not."""
        return self.evaluate(f"document.querySelector({selector!r})?.textContent ?? ''")

    def close(self):
        self._window.send("Target.closeTarget", self._target)
