"""What Claude Code's own files say that a project can use: MCP servers, skills and subagents, from every scope.

The skills and subagents here are a close guess, for when Claude Code cannot be asked.
"""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, Literal

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text, well_formed
from jarvis_fsm.settings.text_file import LARGEST_FILE_BYTES
from jarvis_fsm.settings.yaml_limits import LimitError, check_limits
from jarvis_fsm.spotter.hook import composed
from jarvis_fsm.spotter.project_roots import git_root, main_checkout

ToolKind = Literal["mcp", "skill", "agent"]

HOST_ITSELF = ""  # the `server` of a skill or a subagent

_SAFE_NAME = re.compile(
    r"[\w.:-]{1,128}"
)  # a name reaches the host, so it must not be able to hold a sentence
_FRONT_MATTER = re.compile(r"---\s*\n(.*?)\n---\s*(?:\n|$)", re.DOTALL)
_VARIABLE = re.compile(r"\$\{(\w+)(?::-([^}]*))?\}")
_LONGEST_DESCRIPTION = 500


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    description: str
    kind: ToolKind
    server: str = HOST_ITSELF

    @classmethod
    def of(cls, name: str, description: str, kind: ToolKind, server: str = "") -> "Tool | None":
        brief = well_formed(" ".join(description.split())[:_LONGEST_DESCRIPTION])
        return cls(name, brief, kind, server) if _SAFE_NAME.fullmatch(name) else None


@dataclass(frozen=True, slots=True)
class Server:
    name: str  # as it stands in its tools' names
    definition: dict[str, Any] = field(repr=False)  # holds secrets
    needs_consent: str = (
        ""  # its fingerprint, if it came with the repository and Claude Code has not been told to trust it
    )


class Sources:
    """Making one raises `JarvisError` if a settings file is broken, as it is for a moment while it is saved."""

    def __init__(self, project: Path) -> None:
        self._project, own = project, os.environ.get("CLAUDE_CONFIG_DIR")
        self._user = Path(own) if own else Path.home() / ".claude"
        self._state = _json(Path(own or Path.home()) / ".claude.json")
        self._root = main_checkout(git_root(project))
        self._local = self._state_of(self._root)
        self._user_settings = _json(self._user / "settings.json")
        self._local_settings = [
            _json(folder / ".claude/settings.local.json") for folder in dict.fromkeys((project, self._root))
        ]
        shared = _json(project / ".claude/settings.json")
        self._settings = [self._user_settings, shared, *self._local_settings]  # weakest first

    def servers(self) -> list[Server]:
        found = {
            f"plugin:{plugin}:{name}": _server(
                f"plugin:{plugin}:{name}", definition, CLAUDE_PLUGIN_ROOT=str(root)
            )
            for plugin, root in self._plugins()
            for name, definition in _plugin_servers(root).items()
        }
        found |= {
            name: _server(name, definition)
            for name, definition in _section(self._state, "mcpServers").items()
        }
        own = self._approving_settings()
        approves_all = any(settings.get("enableAllProjectMcpServers") for settings in own)
        for name, definition in self._shared_servers().items():
            if approves_all or name in _listed(own, "enabledMcpjsonServers"):
                found[name] = _server(name, definition)
            else:  # until it is approved, it does not hide the user's own server of that name
                found.setdefault(name, _server(name, definition, consent=_fingerprint(definition)))
        found |= {
            name: _server(name, definition)
            for name, definition in _section(self._local, "mcpServers").items()
        }
        return [
            server
            for name, server in found.items()
            if name not in _listed([self._local], "disabledMcpServers")
        ]

    def skills_and_agents(self) -> list[Tool]:
        roots = [(f"{plugin}:", root) for plugin, root in self._plugins()] + [
            ("", self._user),
            ("", self._project / ".claude"),
        ]
        tools = {
            (tool.kind, tool.name): tool
            for prefix, root in roots
            for tool in _documents(prefix, root)
            if tool
        }
        return list(tools.values())

    def allows(self, tool: Tool) -> bool:
        denied = _listed([_section(settings, "permissions") for settings in self._settings], "deny")
        wrappers = {"mcp": (), "skill": ("Skill",), "agent": ("Agent", "Task")}[tool.kind]
        names = [f"{wrapper}{inside}" for wrapper in wrappers for inside in ("", f"({tool.name})")] or [
            tool.name,
            f"mcp__{tool.server}",
        ]
        return not any(fnmatchcase(name, rule) for name in names for rule in denied)

    def _state_of(self, folder: Path) -> dict[str, Any]:
        projects = _section(self._state, "projects")
        spellings = (
            key for key in (str(folder), *projects) if key in projects and composed(key) == composed(folder)
        )
        return _section(projects, next(spellings, ""))

    def _shared_servers(self) -> dict[str, Any]:
        """From the `.mcp.json` of the project and of every folder above it. The nearest wins."""
        refused = _listed([self._local, *self._settings], "disabledMcpjsonServers")
        return {
            name: definition
            for folder in (*reversed(self._project.parents), self._project)
            for name, definition in _section(_json(folder / ".mcp.json"), "mcpServers").items()
            if name not in refused
        }

    def _approving_settings(self) -> list[dict[str, Any]]:
        """A repository cannot vouch for itself, and it may have brought a `settings.local.json` to a folder not yet trusted."""
        root, folders = git_root(self._project), [self._project, *self._project.parents]
        if (root / ".git").exists():  # trust in a folder above a repository does not reach into it
            folders = [self._root, *folders[: folders.index(root) + 1]]
        is_trusted = any(self._state_of(folder).get("hasTrustDialogAccepted") for folder in folders)
        return [self._local, self._user_settings, *(self._local_settings if is_trusted else ())]

    def _is_for_this_project(self, install: dict[str, Any]) -> bool:
        if (folder := install.get("projectPath")) is None:
            return True
        root = main_checkout(git_root(Path(str(folder))))
        return composed(folder) == composed(self._project) or composed(root) == composed(self._root)

    def _plugins(self) -> Iterator[tuple[str, Path]]:
        enabled = {
            name: on
            for settings in self._settings
            for name, on in _section(settings, "enabledPlugins").items()
        }
        for name, installs in _section(
            _json(self._user / "plugins/installed_plugins.json"), "plugins"
        ).items():
            for install in installs if isinstance(installs, list) else [installs]:
                match install:
                    case {"installPath": str(root)} if enabled.get(name) and self._is_for_this_project(
                        install
                    ):
                        yield name.partition("@")[0], Path(root)


def api_name(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)


def _server(name: str, definition: object, consent: str = "", **variables: str) -> Server:
    def expanded(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: expanded(item) for key, item in value.items()}
        if isinstance(value, list):
            return [expanded(item) for item in value]
        return _VARIABLE.sub(
            lambda match: (os.environ | variables).get(match[1]) or match[2] or "", str(value)
        )

    return Server(api_name(name), expanded(definition) if isinstance(definition, dict) else {}, consent)


def _fingerprint(definition: object) -> str:
    return hashlib.sha256(json.dumps(definition, sort_keys=True).encode()).hexdigest()


def _plugin_servers(root: Path) -> dict[str, Any]:
    declared = _json(root / ".claude-plugin/plugin.json").get("mcpServers")
    files = [_json(root / name) for name in (".mcp.json", declared) if isinstance(name, str)]
    listed = [_section(file, "mcpServers") or file for file in files] + [
        declared if isinstance(declared, dict) else {}
    ]
    return {name: definition for servers in listed for name, definition in servers.items()}


def _documents(prefix: str, root: Path) -> Iterator[Tool | None]:
    skills = [(path, path.parent.name) for path in sorted(root.glob("skills/*/SKILL.md"))]
    for path, name in [*((path, path.stem) for path in sorted(root.glob("commands/*.md"))), *skills]:
        fields = _front_matter(path)
        if fields.get("description") and str(fields.get("disable-model-invocation")).lower() != "true":
            yield Tool.of(prefix + name, str(fields["description"]), "skill")
    for path in sorted(root.glob("agents/**/*.md")):
        if (fields := _front_matter(path)).get("description"):
            yield Tool.of(prefix + str(fields.get("name") or path.stem), str(fields["description"]), "agent")


def _front_matter(path: Path) -> dict[str, Any]:
    """What is not YAML, or is past its limits, is read line by line. Claude Code also takes a description with a colon."""
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            match = _FRONT_MATTER.match(file.read(LARGEST_FILE_BYTES))
    except OSError:
        return {}
    text = match[1] if match else ""
    try:
        check_limits(text)
        fields = YAML(typ="safe").load(text)
    except (YAMLError, LimitError, ValueError):
        fields = dict(re.findall(r"^([\w-]+): *(.+)", text, re.MULTILINE))
    return fields if isinstance(fields, dict) else {}


def _json(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes().strip() or b"{}"))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError, TypeError):
        raise JarvisError(
            Text(f"Cannot read {path} as JSON.", f"{path} を JSON として読めません。"),
            ErrorCode.UNREADABLE_FILE,
        ) from None


def _section(settings: dict[str, Any], key: str) -> dict[str, Any]:
    return section if isinstance(section := settings.get(key), dict) else {}


def _listed(sources: list[dict[str, Any]], key: str) -> list[str]:
    return [str(item) for source in sources if isinstance(source.get(key), list) for item in source[key]]
