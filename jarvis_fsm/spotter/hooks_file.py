"""Adding Spotter's hooks to a host's settings, and taking them out without a trace."""

import json
import re
import shlex
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.spotter.adapters import ADAPTERS, is_same_file
from jarvis_fsm.spotter.host import Host
from jarvis_fsm.spotter.settings import LONGEST_DEADLINE_SECONDS
from jarvis_fsm.system.files import unreadable, write_atomically
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.program import own_command

EVENTS = ("SessionStart", "UserPromptSubmit", "PreToolUse", "Stop", "SessionEnd")

Group = dict[str, Any]

_SCRIPT, _MODULE = "jarvis-spotter-hook", "jarvis_fsm.spotter.hook"
_TIMEOUT_SECONDS = LONGEST_DEADLINE_SECONDS + 5
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[{}\[\],:]|[-+.\w]+')


@dataclass(frozen=True, slots=True)
class Before:
    """How the file was, without its values, which may be secrets."""

    had_folder: bool = True
    spacing: tuple[str, ...] = ()  # what lay between its tokens; nothing if there was no file
    keys: tuple[str, ...] = ()  # `hooks` and the events in it


class HooksFile:
    def __init__(
        self, project: Path, host: Host = Host.CLAUDE, home: Home | None = None, path: Path | None = None
    ) -> None:
        """`path` is for a file other than the one that the host would read now."""
        self._project, self._adapter, self._home = project, ADAPTERS[host], home or Home.from_environment()
        self.path = path or self._adapter.hooks_path(project)

    def is_installed(self) -> bool:
        return bool(self.commands())

    def commands(self) -> dict[str, str]:
        """What each event that has our hook runs."""
        return {
            event: hook["command"]
            for event, groups in self._read()[1].get("hooks", {}).items()
            for group in groups
            for hook in group.get("hooks", [])
            if self._is_ours(hook)
        }

    def before(self) -> Before:
        text, settings = self._read()
        keys = ("hooks", *settings["hooks"]) if "hooks" in settings else ()
        return Before(
            self.path.parent.exists(), tuple(_TOKEN.split(text)) if self.path.exists() else (), keys
        )

    def install(self, home: Home) -> None:
        """A hook that is there already keeps its place and its command, by which Codex knows that it was trusted."""
        text, settings = self._read()
        command = self._command(home)
        for event in EVENTS:
            seconds = self._adapter.timeout_limits.get(event, _TIMEOUT_SECONDS)
            wanted = {"type": "command", "command": command, "timeout": seconds}
            groups = settings.setdefault("hooks", {}).setdefault(event, [])
            ours = [hook for group in groups for hook in group.get("hooks", []) if self._is_ours(hook)]
            if len(ours) == 1:
                ours[0].update(wanted)
            else:
                groups[:] = [*self._without_ours(groups), {"hooks": [wanted]}]
        if settings != _parsed(text):
            self._write(_dumped(settings, text))

    def uninstall(self, before: Before) -> None:
        if not self.is_installed():
            return
        old, settings = self._read()
        events = {event: self._without_ours(groups) for event, groups in settings["hooks"].items()}
        settings["hooks"] = {
            event: groups
            for event, groups in events.items()
            if groups or event in before.keys or event not in EVENTS
        }
        if not (settings["hooks"] or "hooks" in before.keys):
            del settings["hooks"]
        tokens = _TOKEN.findall(text := _dumped(settings, old))
        if not (settings or before.spacing):
            self.path.resolve().unlink()
            if not before.had_folder:
                with suppress(OSError):  # it holds something else by now
                    self.path.parent.rmdir()
        elif len(before.spacing) == len(tokens) + 1:
            self._write(
                "".join(space + token for space, token in zip(before.spacing, [*tokens, ""], strict=True))
            )
        else:
            self._write(before.spacing[0] if len(before.spacing) == 1 and not settings else text)

    def _command(self, home: Home) -> str:
        words = [*own_command(_SCRIPT, _MODULE), *self._adapter.hook_arguments(home.root, self._project)]
        for command in self.commands().values():
            program, *arguments = shlex.split(command)
            if arguments == words[1:] and is_same_file(Path(program), Path(words[0])):
                return command
        return shlex.join(words)

    def _is_ours(self, hook: object) -> bool:
        try:
            words = shlex.split(str(hook.get("command"))) if isinstance(hook, dict) else []
        except ValueError:
            return False
        is_spotter = len(words) >= 3 and Path(words[-3]).name in (_SCRIPT, _MODULE)
        return is_spotter and not self._adapter.serves_another(words[-2:], self._home.root, self._project)

    def _without_ours(self, groups: list[Group]) -> list[Group]:
        """Where trust goes by position, an emptied group stays for as long as another follows it."""
        kept: list[Group] = []
        for group in reversed(groups):
            others = [hook for hook in group.get("hooks", []) if not self._is_ours(hook)]
            if others == group.get("hooks", []):
                kept.append(group)
            elif others or (kept and self._adapter.trusts_by_position):
                kept.append(group | {"hooks": others})
        return kept[::-1]

    def _read(self) -> tuple[str, dict[str, Any]]:
        try:
            text = self.path.read_bytes().decode() if self.path.exists() else ""
            settings = _parsed(text)
            for groups in settings.get("hooks", {}).values():
                if not (
                    isinstance(groups, list)
                    and all(isinstance(group.get("hooks", []), list) for group in groups)
                ):
                    raise ValueError("hooks")
        except OSError as error:
            raise unreadable(self.path, error) from None
        except (ValueError, AttributeError, RecursionError) as error:
            place, host = f"{self.path}:{getattr(error, 'lineno', 1)}: ", self._adapter.title
            raise JarvisError(
                place
                + Text(
                    f"not settings that {host} can read. Mend it first.",
                    f"{host} の設定として読めません。先に直してください。",
                ),
                ErrorCode.UNREADABLE_FILE,
            ) from None
        return text, settings

    def _write(self, text: str) -> None:
        target = self.path.resolve()
        try:
            mode = target.stat().st_mode if target.exists() else 0o600
            write_atomically(target, text)
            target.chmod(mode)
        except OSError as error:
            raise JarvisError(
                Text(
                    f"Cannot write {target}: {error.strerror}.",
                    f"{target} に書き込めません: {error.strerror}。",
                ),
                ErrorCode.CANNOT_WRITE,
            ) from None


def _parsed(text: str) -> Any:
    return json.loads(text.removeprefix("\ufeff").strip() or "{}", object_pairs_hook=_without_repeats)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(mapping := dict(pairs)) < len(pairs):
        raise ValueError("a key is repeated, and writing the file would lose one of its values")
    return mapping


def _dumped(settings: dict[str, Any], old: str) -> str:
    """Each string and number is spelled as in `old`, which may have escapes or exponents."""
    values = (token for token in _TOKEN.findall(old) if token not in "{}[],:")
    spellings = {json.dumps(json.loads(token), ensure_ascii=False): token for token in values}
    text = json.dumps(settings, indent=2, ensure_ascii=False) + "\n"
    return _TOKEN.sub(lambda token: spellings.get(token[0], token[0]), text)
