"""A launchd agent, and the login item that stands in for it where macOS gives an agent no microphone."""

import os
import plistlib
import shlex
import time
from pathlib import Path
from typing import Any

from jarvis_fsm.service.base import NAME, Service, ask, order
from jarvis_fsm.system.files import write_atomically
from jarvis_fsm.system.shipped import default_text

_STOP_SECONDS = 25


class LaunchAgent(Service):
    @property
    def path(self) -> Path:
        return Path.home() / "Library/LaunchAgents" / f"{NAME}.plist"

    @property
    def script(self) -> Path:
        """What the login item opens."""
        return self.home.root / "Jarvis.command"

    @property
    def _domain(self) -> str:
        return f"gui/{os.getuid()}"

    def definition(self) -> str:
        return plistlib.dumps(self._job()).decode()

    def _job(self) -> dict[str, Any]:
        return dict(plistlib.loads(default_text(f"launchd/{NAME}.plist").encode())) | {
            "ProgramArguments": [*self.command, "run"],
            "EnvironmentVariables": self.environment,
            "StandardErrorPath": str(self.home.log.with_name("launchd.log")),
        }

    def install(self) -> None:
        self._stop()
        self.home.log.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.path, self.definition())
        order("launchctl", "bootstrap", self._domain, str(self.path))

    def uninstall(self) -> None:
        self._stop()
        self.path.unlink()
        self.script.unlink(missing_ok=True)

    def is_running(self) -> bool:
        return "state = running" in ask("launchctl", "print", f"{self._domain}/{NAME}").stdout

    def _stop(self) -> None:
        """`bootout` returns before the job has gone, and `bootstrap` fails until it has."""
        ask("launchctl", "bootout", f"{self._domain}/{NAME}")
        give_up = time.monotonic() + _STOP_SECONDS
        while (
            "state = " in ask("launchctl", "print", f"{self._domain}/{NAME}").stdout
            and time.monotonic() < give_up
        ):
            time.sleep(0.2)


class LoginItem(LaunchAgent):
    """A service that starts Jarvis in a Terminal window, which lends its own microphone permission. Nothing restarts it."""

    def _job(self) -> dict[str, Any]:
        opening = ["/usr/bin/open", "-g", "-a", "Terminal", str(self.script)]
        return {"Label": NAME, "ProgramArguments": opening, "RunAtLoad": True}

    def install(self) -> None:
        variables = (f"{name}={value}" for name, value in self.environment.items())
        command = shlex.join(("/usr/bin/env", *variables, *self.command, "run"))
        write_atomically(
            self.script,
            f"#!/bin/sh\n# With no terminal on stdout, Jarvis prints none of the talk.\nexec {command} >/dev/null\n",
        )
        self.script.chmod(0o700)
        super().install()
