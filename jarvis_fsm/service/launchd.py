"""A launchd agent, and the login item that stands in for it where macOS gives an agent no microphone."""

import os
import plistlib
import shlex
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from jarvis_fsm.model.text import Text
from jarvis_fsm.service.base import NAME, Service, ask, order
from jarvis_fsm.system.files import write_atomically
from jarvis_fsm.system.lock import is_held
from jarvis_fsm.system.shipped import default_text

_STOP_SECONDS = 25
# macOS asks before a program reads these, and a service gets no chance to ask.
_GUARDED = ("Documents", "Desktop", "Downloads", "Library/Mobile Documents")


class LaunchAgent(Service):
    @property
    def path(self) -> Path:
        return Path.home() / "Library/LaunchAgents" / f"{NAME}.plist"

    @property
    def script(self) -> Path:
        """What the login item opens."""
        return self.home.root / "Jarvis.command"

    @property
    def start_log(self) -> Path | None:
        return self.home.log.with_name("launchd.log")

    def warning(self) -> Text | None:
        needed = [Path(path).resolve() for path in (__file__, sys.prefix, self.home.root)]
        for folder in (Path.home().resolve() / name for name in _GUARDED):
            if any(path.is_relative_to(folder) for path in needed):
                return Text(
                    f"Jarvis or its home is in {folder}, which macOS may not let a service read. "
                    "If it does not start, move it out of there, or use `--as login-item`.",
                    f"Jarvis かそのホームが {folder} にあり、macOS がサービスに読ませないことがあります。"
                    "起動しない場合は別の場所へ移すか、`--as login-item` を使ってください。",
                )
        return None

    @property
    def _domain(self) -> str:
        return f"gui/{os.getuid()}"

    def definition(self) -> str:
        return plistlib.dumps(self._job()).decode()

    def _job(self) -> dict[str, Any]:
        return dict(plistlib.loads(default_text(f"launchd/{NAME}.plist").encode())) | {
            "ProgramArguments": [*self.command, "run"],
            "EnvironmentVariables": self.environment,
            "StandardErrorPath": str(self.start_log),
        }

    def install(self) -> None:
        self._stop()
        self._prepare()
        self.home.log.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.path, self.definition())
        order("launchctl", "bootstrap", self._domain, str(self.path))

    def uninstall(self) -> None:
        self._stop()
        self.path.unlink()
        self.script.unlink(missing_ok=True)

    def is_running(self) -> bool:
        return self._runs_in_terminal() or "state = running" in self._described()

    def _prepare(self) -> None:
        self.script.unlink(missing_ok=True)

    def _described(self) -> str:
        return ask("launchctl", "print", f"{self._domain}/{NAME}").stdout

    def _runs_in_terminal(self) -> bool:
        """Only a daemon has an address. Any other command may hold the lock."""
        return self.script.exists() and self.home.address.exists() and is_held(self.home)

    def _stop(self) -> None:
        """`bootout` returns before the job has gone, and `bootstrap` fails until it has.

        A login item's job is only `open`, so its Jarvis, which belongs to Terminal, is stopped apart.
        """
        ask("launchctl", "bootout", f"{self._domain}/{NAME}")
        _wait_while(lambda: "state = " in self._described())
        if self._runs_in_terminal():
            with suppress(ProcessLookupError):
                os.kill(int(self.home.lock.read_text()), signal.SIGTERM)
            _wait_while(lambda: is_held(self.home))


class LoginItem(LaunchAgent):
    """A service that starts Jarvis in a Terminal window, which lends its own microphone permission. Nothing restarts it."""

    def _job(self) -> dict[str, Any]:
        opening = ["/usr/bin/open", "-g", "-a", "Terminal", str(self.script)]
        return {"Label": NAME, "ProgramArguments": opening, "RunAtLoad": True}

    def warning(self) -> Text | None:
        """Terminal can ask for any folder."""
        return None

    def _prepare(self) -> None:
        variables = (f"{name}={value}" for name, value in self.environment.items())
        command = shlex.join(("/usr/bin/env", *variables, *self.command, "run"))
        write_atomically(
            self.script,
            f"#!/bin/sh\n# With no terminal on stdout, Jarvis prints none of the talk.\nexec {command} >/dev/null\n",
        )
        self.script.chmod(0o700)


def _wait_while(holds: Callable[[], bool]) -> None:
    give_up = time.monotonic() + _STOP_SECONDS
    while holds() and time.monotonic() < give_up:
        time.sleep(0.2)
