"""All that differs between the hosts: where their hooks are kept, and how the use of a tool shows in their events."""

import os
import re
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from jarvis_fsm.spotter.hook import CODEX_FLAG
from jarvis_fsm.spotter.host import Host

Skills = Callable[[], Sequence[str]]  # the names of the catalogue's skills, read only when they are needed

_MENTION = re.compile(r"\$([A-Za-z0-9_-]+(?::[A-Za-z0-9_-]+)?)")
_DECLARED_NAME = re.compile(r"^name:\s*[\"']?(.+?)[\"']?\s*$", re.MULTILINE)
_FRONT_MATTER_CHARACTERS = 4096


@dataclass(frozen=True, slots=True)
class ToolCall:
    name: str
    command: str  # if it is the shell
    folder: Path


class Adapter(Protocol):
    title: str
    timeout_limits: Mapping[str, int]  # by event, where the host allows less than Spotter asks for
    trusts_by_position: bool  # so a hook that moves in its file has to be approved again

    def hooks_path(self, project: Path) -> Path: ...

    def hook_arguments(self, home: Path, project: Path) -> tuple[str, str]: ...

    def serves_another(self, arguments: Sequence[str], home: Path, project: Path) -> bool:
        """Whether a Spotter hook with these arguments is in use by another installation that shares the file."""

    def used_by_prompt(self, text: str, skills: Skills) -> set[str]: ...

    def used_by_call(self, call: ToolCall, skills: Skills) -> set[str]: ...


class ClaudeCode(Adapter):
    """Each project has its own hooks. A skill or a subagent is used through a tool call that names it."""

    def __init__(self) -> None:
        self.title, self.timeout_limits, self.trusts_by_position = "Claude Code", {}, False

    def hooks_path(self, project: Path) -> Path:
        return project / ".claude" / "settings.local.json"

    def hook_arguments(self, home: Path, project: Path) -> tuple[str, str]:
        return str(home), str(project)

    def serves_another(self, arguments: Sequence[str], home: Path, project: Path) -> bool:
        other = Path(arguments[-1])
        is_linked = is_same_file(self.hooks_path(other), self.hooks_path(project))
        return is_linked and not is_same_file(other, project)

    def used_by_prompt(self, text: str, skills: Skills) -> set[str]:
        return {text.split()[0].removeprefix("/")} if text.startswith("/") else set()

    def used_by_call(self, call: ToolCall, skills: Skills) -> set[str]:
        return {call.name.removeprefix("/")}


class Codex(Adapter):
    """One set of hooks serves every project, so the user trusts it once. A skill is used by reading its SKILL.md."""

    def __init__(self) -> None:
        self.title, self.timeout_limits, self.trusts_by_position = "Codex", {"SessionEnd": 3}, True

    def hooks_path(self, project: Path) -> Path:
        return Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex").absolute() / "hooks.json"

    def hook_arguments(self, home: Path, project: Path) -> tuple[str, str]:
        return str(home), CODEX_FLAG

    def serves_another(self, arguments: Sequence[str], home: Path, project: Path) -> bool:
        other = Path(arguments[-2])
        return other.is_dir() and not is_same_file(other, home)

    def used_by_prompt(self, text: str, skills: Skills) -> set[str]:
        mentioned = set(_MENTION.findall(text))
        return mentioned and mentioned.intersection(skills())

    def used_by_call(self, call: ToolCall, skills: Skills) -> set[str]:
        read = {_skill_name(path) for path in _skill_files(call)}
        # The catalogue has a plugin's skill as `plugin:name`.
        return {call.name, *(read and (name for name in skills() if name.rpartition(":")[2] in read))}


ADAPTERS: Mapping[Host, Adapter] = {Host.CLAUDE: ClaudeCode(), Host.CODEX: Codex()}


def is_same_file(one: Path, other: Path) -> bool:
    """However they are linked or spelled: a Mac takes ガ as one character or as two."""
    try:
        return one == other or one.samefile(other)
    except (OSError, ValueError):
        return False


def _skill_files(call: ToolCall) -> Iterator[Path]:
    words = shlex.shlex(call.command, posix=True, punctuation_chars=True)
    words.whitespace_split = True
    with suppress(ValueError, RuntimeError):  # a quote that is never closed, or `~nobody`
        for word in words:
            if word.endswith("SKILL.md"):
                yield call.folder / Path(word).expanduser()


def _skill_name(path: Path) -> str:
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open(encoding="utf-8", errors="replace") as file:
                if declared := _DECLARED_NAME.search(file.read(_FRONT_MATTER_CHARACTERS)):
                    return declared[1]
    return path.parent.name
