"""Running codex with the user's login, provider and model, and nothing else of theirs.

`--ignore-user-config` alone still loads their AGENTS.md, skills, agent roles and hooks, so codex also gets homes
of its own.
"""

import json
import os
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

_FLAGS = ("--ignore-user-config", "--ignore-rules")
_TURNED_OFF = {
    "features.hooks": False,
    "features.plugins": False,
    "features.apps": False,
    "skills.bundled.enabled": False,
    "skills.include_instructions": False,
    "sandbox_workspace_write.exclude_slash_tmp": True,
}
# Where a request goes. Without these, what was meant for a private provider would be sent to OpenAI.
_KEPT = (
    *("model", "model_provider", "openai_base_url", "chatgpt_base_url"),
    *("cli_auth_credentials_store", "analytics"),
)
_CODEX_FOLDERS = (".codex", ".agents")


@dataclass(frozen=True, slots=True)
class Isolation:
    arguments: tuple[str, ...]  # of `codex exec`
    environment: Mapping[str, str]


def isolate(command: Sequence[str], environment: Mapping[str, str], scratch: Path) -> Isolation:
    """Make the homes in `scratch`. Raises `ValueError` if the user's config.toml cannot be understood."""
    home = Path(environment.get("HOME") or Path.home())
    codex_home = Path(environment.get("CODEX_HOME") or home / ".codex").absolute()
    kept, secrets = _connection(codex_home / "config.toml")
    given = {word.partition("=")[0].strip() for word in command}  # a `-c` in the job's own command wins
    settings = _TURNED_OFF | {key: value for key, value in kept.items() if key not in given}
    options = (word for key, value in settings.items() for word in ("-c", f"{key}={_toml(value)}"))

    (temporary := scratch / "tmp").mkdir()
    own = {"TMPDIR": str(temporary), "HOME": str(_home_without_codex(home, scratch / "home"))}
    if (
        kept.get("cli_auth_credentials_store") in ("keyring", "auto")
        and not (codex_home / "auth.json").exists()
    ):
        own["CODEX_HOME"] = str(codex_home)  # the keychain files a login under this path
    else:
        own["CODEX_HOME"] = str(_login_only(codex_home, scratch / "codex"))
    return Isolation((*_FLAGS, *options), {**environment, **secrets, **own})


def _home_without_codex(home: Path, copy: Path) -> Path:
    """The rest is linked, since version managers, git and the keychain are found through HOME."""
    copy.mkdir()
    for entry in home.glob("*"):
        if entry.name not in _CODEX_FOLDERS:
            (copy / entry.name).symlink_to(entry)
    return copy


def _login_only(codex_home: Path, copy: Path) -> Path:
    """Links, because codex renews a login by writing through them. `.env` may hold a provider's key."""
    copy.mkdir()
    for name in ("auth.json", ".env"):
        if os.path.lexists(codex_home / name):
            (copy / name).symlink_to(codex_home / name)
    return copy


def _connection(file: Path) -> tuple[dict[str, Any], dict[str, str]]:
    """The settings that are kept, and the variables that carry their secrets, which `ps` would show in arguments."""
    try:
        config = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        config |= config.get("profiles", {}).get(config.get("profile"), {})
        kept, secrets = {key: config[key] for key in _KEPT if key in config}, dict[str, str]()

        def variable(secret: str) -> str:
            secrets[name := f"JARVIS_CODEX_SECRET_{len(secrets)}"] = str(secret)
            return name

        for name, provider in config.get("model_providers", {}).items():
            if token := provider.pop("experimental_bearer_token", None):
                provider.setdefault("env_key", variable(token))
            for header, value in provider.pop("http_headers", {}).items():
                provider.setdefault("env_http_headers", {}).setdefault(header, variable(value))
            kept[f"model_providers.{name}"] = provider
    except FileNotFoundError:
        return {}, {}
    except (OSError, ValueError, AttributeError, TypeError) as error:
        raise ValueError(f"{file}: {error}") from None
    return kept, secrets


def _toml(value: object) -> str:
    """On one line, as `-c` takes it."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False, default=str)
