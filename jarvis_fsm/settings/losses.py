"""Noticing that a file has lost what no default can replace: where talk is sent, how long it is kept, and what was learned."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from pathlib import Path

from jarvis_fsm.model.config import AgentConfig, Config, JobAgentConfig, PrivacyConfig
from jarvis_fsm.model.text import Text
from jarvis_fsm.settings.defaults import is_users_own
from jarvis_fsm.settings.document import Document
from jarvis_fsm.settings.file_error import FileError
from jarvis_fsm.settings.text_file import read_text
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.shipped import default_text

_MISSING = Text(
    "is missing. `jarvis rules check` puts it back", "見つかりません。`jarvis rules check` で元に戻せます"
)
_EMPTIED = Text(
    "is empty. Delete it and run `jarvis rules check` to get it back",
    "空です。削除して `jarvis rules check` を実行すると元に戻ります",
)


def present_text(home: Home, file: str, read: Callable[[Path], str] = read_text) -> str:
    """The file's text, or the default if there is no file. Raises `FileError` if the user's own has been lost."""
    path = home.root / file
    text = read(path) if path.exists() else None
    if not (text or "").strip() and is_users_own(home, file):
        raise FileError(str(path), 1, _MISSING if text is None else _EMPTIED)
    return default_text(file) if text is None else text


def lost_sections(new: Config, old: Config, document: Document, *, is_cut_short: bool) -> list[str]:
    """The sections that would send talk elsewhere, or keep it for another time, only because the file no longer says."""
    return [
        name
        for name in (field.name for field in fields(new))
        if _vital(getattr(new, name)) != _vital(getattr(old, name))
        and (is_cut_short or name not in document.data)
    ]


def loss_error(file: str, sections: list[str]) -> FileError:
    names, first = ", ".join(sections), sections[0]
    return FileError(
        file,
        1,
        Text(
            f"{names} has been lost or cut short. Write it out again, or write `{first}: {{}}` for the defaults",
            f"{names} が消えたか途中で切れています。書き直すか、既定値にするなら `{first}: {{}}` と書いてください",
        ),
    )


def _vital(section: object) -> object:
    match section:
        case AgentConfig() | JobAgentConfig():
            return section.backend, section.command, section.env
        case PrivacyConfig():
            return section.keep_days
        case _ if is_dataclass(section):  # a job's section holds its agents
            return [_vital(getattr(section, field.name)) for field in fields(section)]
    return None
