"""Making this process, and the children that hold its inputs, believe that they are on a Mac."""

import io
import json
import platform
import shlex
import sys
from pathlib import Path

from jarvis_fsm.system.files import write_atomically

_ASK_THE_PLATFORM = ("audio.microphone", "cli.notify", "notify.outlets", "service.choose")


class _MacSys:
    """For Jarvis's own modules alone: a library that believed it would load code that is not here."""

    platform = "darwin"

    def __getattr__(self, name):
        return getattr(sys, name)


class StandInMac:
    def __init__(self, jarvis, monkeypatch):
        self._file, self._bin, self._monkeypatch = jarvis.folder / "mac.json", jarvis.bin, monkeypatch
        self._state = {
            "inputs": {"MacBook Microphone": 0.001, "AirPods": 0.001},  # the level of each
            "default": "MacBook Microphone",
            "tap": "permitted",
            "playing": False,
        }
        self.set()
        own = {"STAND_IN_MAC": str(self._file), "PYTHONPATH": str(Path(__file__).with_name("mac"))}
        for name, value in (jarvis.env | own).items():
            monkeypatch.setenv(name, value)
        for module in _ASK_THE_PLATFORM:
            monkeypatch.setattr(f"jarvis_fsm.{module}.sys", _MacSys())
        self.runs("14.2")

    def runs(self, version):
        self._monkeypatch.setattr(platform, "mac_ver", lambda: (version, ("", "", ""), "arm64"))

    def set(self, **changes):
        self._state |= changes
        write_atomically(self._file, json.dumps(self._state))
        write_atomically(
            playing := self._file.with_suffix(".playing"), json.dumps(self._state | {"playing": True})
        )
        self.program("afplay", shlex.join(("/bin/mv", str(playing), str(self._file))))

    def program(self, name, script):
        (self._bin / name).write_text(f"#!/bin/sh\n{script}\n")
        (self._bin / name).chmod(0o755)

    def answer(self, typed):
        """Put a person at the terminal."""
        keyboard = io.StringIO(typed)
        keyboard.isatty = lambda: True
        self._monkeypatch.setattr(sys, "stdin", keyboard)
