"""What both kinds of service have in common."""

import getpass
import os
import subprocess
from abc import ABC, abstractmethod
from pathlib import Path

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.program import own_command

NAME = "jarvis-fsm"

_PATIENCE_SECONDS = 100  # longer than systemd waits for a start
_PASSED_ON = ("PATH", "LANG", "JARVIS_LANG", "JARVIS_CACHE")


class Service(ABC):
    def __init__(self, home: Home) -> None:
        self.home = home
        self.command = own_command("jarvis", "jarvis_fsm")

    @property
    def environment(self) -> dict[str, str]:
        """A service has no shell to give it these, and `claude` cannot find its login without USER."""
        own = {"JARVIS_HOME": str(self.home.root), "USER": getpass.getuser()}
        return own | {name: os.environ[name] for name in _PASSED_ON if name in os.environ}

    @property
    def start_log(self) -> Path | None:
        """Where the manager puts what Jarvis printed, which is all that a start too broken to log leaves."""
        return None

    def warning(self) -> Text | None:
        """Why it may not start, if that can be told beforehand."""
        return None

    @property
    @abstractmethod
    def path(self) -> Path:
        """Where its definition is installed."""

    @abstractmethod
    def definition(self) -> str: ...

    @abstractmethod
    def install(self) -> None:
        """Write the definition, and start or restart the service."""

    @abstractmethod
    def uninstall(self) -> None: ...

    @abstractmethod
    def is_running(self) -> bool: ...


def ask(*command: str) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_PATIENCE_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return subprocess.CompletedProcess(command, 1, "", str(error))


def order(*command: str) -> None:
    if (done := ask(*command)).returncode:
        shown, cause = " ".join(command), " ".join(done.stderr.split())
        raise JarvisError(
            Text(f"`{shown}` failed: {cause}", f"`{shown}` が失敗しました: {cause}"), ErrorCode.SERVICE_FAILED
        )
