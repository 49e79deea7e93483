"""Child processes that end with Jarvis, however it ends."""

import os
import signal
import subprocess
from contextlib import suppress

# The pipe closes when Jarvis is gone, even by SIGKILL, and `kill 0` is for the shell's own group.
_GUARD = ("/bin/sh", "-c", "read -r _; kill -9 0")


class ProcessGroup:
    """Start a child with `process_group=group.id`. That also keeps a terminal's Ctrl-C for Jarvis alone.

    The group's leader is a guard of our own, unreaped until `close`, so the id can never come to mean another's processes.
    """

    def __init__(self) -> None:
        nowhere = subprocess.DEVNULL
        self._guard = subprocess.Popen(
            _GUARD, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere, env={}, cwd="/", process_group=0
        )
        self.id = self._guard.pid

    def kill(self) -> None:
        if self._guard.returncode is None:
            with suppress(ProcessLookupError, PermissionError):  # macOS refuses to signal a group of zombies
                os.killpg(self.id, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        with self._guard:  # closes the pipe, and waits
            pass
