"""Adding Spotter's hooks to a project's `.claude/settings.local.json`, and taking them out without a trace."""

import json
import re
import shlex
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.spotter.settings import LONGEST_DEADLINE_SECONDS
from jarvis_fsm.system.files import write_atomically
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.program import own_command

EVENTS = ("SessionStart", "UserPromptSubmit", "PreToolUse", "Stop", "SessionEnd")

_PROGRAM = ("jarvis-spotter-hook", "jarvis_fsm.spotter.hook")
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[{}\[\],:]|[-+.\w]+')


@dataclass(frozen=True, slots=True)
class Before:
    """How the file was, without its values, which may be secrets."""

    had_folder: bool = True
    spacing: tuple[str, ...] = ()  # what lay between its tokens; nothing if there was no file
    keys: tuple[str, ...] = ()  # `hooks` and the events in it


class HooksFile:
    def __init__(self, project: Path) -> None:
        self._project, self.path = project, project / ".claude" / "settings.local.json"

    def is_installed(self) -> bool:
        settings = self._read()[1]
        return _without_ours(settings, Before(keys=("hooks", *EVENTS))) != settings

    def before(self) -> Before:
        text, settings = self._read()
        keys = ("hooks", *settings["hooks"]) if "hooks" in settings else ()
        return Before(
            self.path.parent.exists(), tuple(_TOKEN.split(text)) if self.path.exists() else (), keys
        )

    def install(self, home: Home) -> None:
        settings = _without_ours(self._read()[1], self.before())
        command = shlex.join((*own_command(*_PROGRAM), str(home.root), str(self._project)))
        for event in EVENTS:
            hook = {"type": "command", "command": command, "timeout": LONGEST_DEADLINE_SECONDS + 5}
            settings.setdefault("hooks", {}).setdefault(event, []).append({"hooks": [hook]})
        self._write(_dumped(settings))

    def uninstall(self, before: Before) -> None:
        if not self.is_installed():
            return
        settings = _without_ours(self._read()[1], before)
        tokens = _TOKEN.findall(text := _dumped(settings))
        if not (settings or before.spacing):
            self.path.unlink()
            if not before.had_folder:
                with suppress(OSError):  # it holds something else by now
                    self.path.parent.rmdir()
        elif len(before.spacing) == len(tokens) + 1:
            self._write(
                "".join(space + token for space, token in zip(before.spacing, [*tokens, ""], strict=True))
            )
        else:
            self._write(before.spacing[0] if len(before.spacing) == 1 and not settings else text)

    def _read(self) -> tuple[str, dict[str, Any]]:
        try:
            text = self.path.read_bytes().decode() if self.path.exists() else ""
            settings = json.loads(text.removeprefix("\ufeff").strip() or "{}")
            for groups in settings.get("hooks", {}).values():
                if not (
                    isinstance(groups, list)
                    and all(isinstance(group.get("hooks", []), list) for group in groups)
                ):
                    raise ValueError("hooks")
        except (ValueError, AttributeError) as error:
            place = f"{self.path}:{getattr(error, 'lineno', 1)}: "
            raise JarvisError(
                place
                + Text(
                    "not settings that Claude Code can read. Mend it first.",
                    "Claude Code の設定として読めません。先に直してください。",
                ),
                ErrorCode.UNREADABLE_FILE,
            ) from None
        return text, settings

    def _write(self, text: str) -> None:
        mode = self.path.stat().st_mode if self.path.exists() else 0o600
        write_atomically(self.path, text)
        self.path.chmod(mode)


def _without_ours(settings: dict[str, Any], before: Before) -> dict[str, Any]:
    if "hooks" not in settings:
        return dict(settings)
    events = {}
    for event, groups in settings["hooks"].items():
        kept = []
        for group in groups:
            others = [
                hook for hook in group.get("hooks", []) if not any(name in str(hook) for name in _PROGRAM)
            ]
            if others == group.get("hooks", []):
                kept.append(group)
            elif others:
                kept.append(group | {"hooks": others})
        if kept or event in before.keys or event not in EVENTS:
            events[event] = kept
    if events or "hooks" in before.keys:
        return settings | {"hooks": events}
    return {key: value for key, value in settings.items() if key != "hooks"}


def _dumped(settings: dict[str, Any]) -> str:
    return json.dumps(settings, indent=2, ensure_ascii=False) + "\n"
