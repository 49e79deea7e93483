"""The files that Jarvis ships, and copying them into a home."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import fields, make_dataclass
from pathlib import Path, PurePath
from typing import Any, get_type_hints

from jarvis_fsm.model.config import Config
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.text import Text
from jarvis_fsm.settings.cache import CacheEntry
from jarvis_fsm.settings.schema import schema_of
from jarvis_fsm.settings.text_file import contents, read_text
from jarvis_fsm.system.files import write_if_changed
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.jobs import job_modules
from jarvis_fsm.system.language import local
from jarvis_fsm.system.shipped import default_text

CONFIG = "config/jarvis.yaml"
LEARNED = "rules/learned.yaml"
VOCABULARY = "rules/vocabulary.yaml"
SYSTEM_PROMPT = "config/system_prompt.md"
IRREPLACEABLE = (
    CONFIG,
    LEARNED,
)  # if one of these is lost, its last good version comes back, and not the default


def _with_jobs(base: type, name: str) -> Any:
    """`base` with one more field for each job."""
    added = [(job, getattr(module, name)) for job, module in job_modules("settings").items()]
    return make_dataclass(name, added, bases=(base,), frozen=True)


WholeRules: type[Rules] = _with_jobs(Rules, "Rules")
WholeConfig: type[Config] = _with_jobs(Config, "Config")
RULE_FIELDS = {f"rules/{one.metadata.get('file', one.name)}.yaml": one.name for one in fields(WholeRules)}
RULE_FILES: dict[str, type] = dict(zip(RULE_FIELDS, get_type_hints(WholeRules).values(), strict=True))
YAML_FILES: dict[str, type] = {**RULE_FILES, CONFIG: WholeConfig}
DEFAULT_FILES = (*YAML_FILES, SYSTEM_PROMPT, "config/persona.example.md")


def install_defaults(home: Home) -> None:
    """Copy what is missing, and refresh what the user has not changed since it was copied."""
    home.make_private()
    installed = _installed(home)
    for file in DEFAULT_FILES:
        path, text = home.root / file, default_text(file)
        if not path.exists() and is_users_own(home, file):
            _put_back(home, file)
        elif not path.exists() or (path.is_file() and _digest(path.read_bytes()) == installed.get(file)):
            write_if_changed(path, text)
            installed[file] = _digest(text.encode())
    write_if_changed(home.installed_defaults, json.dumps(installed, indent=1))
    _write_schemas(home)


def is_users_own(home: Home, file: str) -> bool:
    """Whether this is an irreplaceable file, and its last good version is more than a default."""
    if file not in IRREPLACEABLE or not (kept := contents(home.last_good / file)):
        return False
    return _digest(kept) not in (_installed(home).get(file), _digest(default_text(file).encode()))


def _put_back(home: Home, file: str) -> None:
    from loguru import logger  # slow to import

    path, kept = home.root / file, home.last_good / file
    write_if_changed(path, read_text(kept))
    warning = Text(
        f"{path} was missing, so its last good version is back. For the default, delete both it and {kept}.",
        f"{path} が見つからないため、直前の正常な内容に戻しました。既定に戻すには、このファイルと {kept} の両方を削除してください。",
    )
    logger.warning("{}", local(warning))


def is_untouched_default(home: Home, path: Path) -> bool:
    """Whether Jarvis put this file in the home, or among the last good copies, and nobody has changed it since."""
    file = path.relative_to(home.last_good if path.is_relative_to(home.last_good) else home.root).as_posix()
    if file not in DEFAULT_FILES:
        return path == home.installed_defaults
    return _digest(path.read_bytes()) in (_installed(home).get(file), _digest(default_text(file).encode()))


def _write_schemas(home: Home) -> None:
    """Deriving them is slow, so the cache notes which contents are known to be right."""
    kinds = {home.schemas / f"{PurePath(file).stem}.json": kind for file, kind in YAML_FILES.items()}

    def are_right() -> CacheEntry:
        return CacheEntry(
            home.cache / "schemas", [_digest(contents(path) or b"") for path in kinds], writable=True
        )

    if not are_right().read(bool):
        for path, kind in kinds.items():
            write_if_changed(path, json.dumps(schema_of(kind), indent=1))
        are_right().write(True)


def differences(home: Home) -> Iterator[str]:
    """How the home's files differ from this version's defaults, as the lines of a unified diff."""
    import difflib

    for file in (*YAML_FILES, SYSTEM_PROMPT):
        path = home.root / file
        if path.exists():
            default, own = default_text(file).splitlines(), read_text(path).splitlines()
            yield from difflib.unified_diff(default, own, f"default/{file}", str(path), lineterm="")


def _installed(home: Home) -> dict[str, str]:
    try:
        return dict(json.loads(home.installed_defaults.read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}  # every file then counts as the user's own


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
