"""One of Jarvis's own modules, run as a child because its native library can crash or hang."""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from jarvis_fsm.system.process_group import ProcessGroup

_COMPLAINT_BYTES = 600


class NativeProcess:
    def __init__(self, module: str, *arguments: str, environment: Mapping[str, str] | None = None) -> None:
        """`module` is a full dotted name, or the name of a module in this package."""
        self._group = ProcessGroup()
        self.process = subprocess.Popen(
            (sys.executable, "-P", "-m", module if "." in module else f"{__package__}.{module}", *arguments),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=environment,
            process_group=self._group.id,
        )
        assert self.process.stdin and self.process.stdout  # noqa: PT018
        self._stdin, self.stdout = self.process.stdin, self.process.stdout
        self._stderr = b""
        self._draining = threading.Thread(target=self._keep_end_of_stderr, daemon=True)
        self._draining.start()

    @property
    def complaint(self) -> str:
        """The end of what it wrote to stderr, on one line. It is whole once the child is closed."""
        return " ".join(self._stderr.decode(errors="replace").split())

    def reply(self, seconds: float, request: bytes = b"") -> dict[str, Any] | None:
        """Send a request and read the child's next JSON line. None if the child has died, or was killed for taking over `seconds`."""
        watchdog = threading.Timer(seconds, self._group.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            self._stdin.write(request)
            self._stdin.flush()
            return dict(json.loads(self.stdout.readline()))
        except (OSError, ValueError):
            return None
        finally:
            watchdog.cancel()

    def close(self) -> None:
        self._group.close()
        self._draining.join()
        with suppress(OSError), self.process:  # closes the pipes, and waits
            pass

    def _keep_end_of_stderr(self) -> None:
        assert self.process.stderr
        while said := os.read(self.process.stderr.fileno(), 65536):
            self._stderr = (self._stderr + said)[-_COMPLAINT_BYTES:]
