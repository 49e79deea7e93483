"""A systemd user unit."""

import os
from pathlib import Path

from jarvis_fsm.service.base import NAME, Service, ask, order
from jarvis_fsm.system.files import write_atomically
from jarvis_fsm.system.shipped import default_text

_UNIT = f"{NAME}.service"
_CONTROL = ("systemctl", "--user")
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "%": "%%"})


class SystemdUnit(Service):
    @property
    def path(self) -> Path:
        return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "systemd/user" / _UNIT

    def definition(self) -> str:
        environment = " ".join(_quoted(f"{name}={value}") for name, value in self.environment.items())
        template = default_text(f"systemd/{_UNIT}")
        return template.replace("@JARVIS@", " ".join(map(_quoted, self.command))).replace(
            "@ENVIRONMENT@", environment
        )

    def install(self) -> None:
        order(*_CONTROL, "daemon-reload")  # where there is no systemd, this fails before anything is written
        write_atomically(self.path, self.definition())
        order(*_CONTROL, "daemon-reload")
        order(*_CONTROL, "enable", _UNIT)
        order(*_CONTROL, "restart", _UNIT)

    def uninstall(self) -> None:
        ask(*_CONTROL, "disable", "--now", _UNIT)
        self.path.unlink()
        ask(*_CONTROL, "daemon-reload")

    def is_running(self) -> bool:
        return ask(*_CONTROL, "is-active", "--quiet", _UNIT).returncode == 0


def _quoted(word: str) -> str:
    return f'"{word.translate(_ESCAPES)}"'
