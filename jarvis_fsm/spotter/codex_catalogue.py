"""What Codex can use in a project, as it tells itself. It loads a repository's servers only if the user trusts the project."""

import asyncio
import hashlib
import json
import re
from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from jarvis_fsm.agents.child import run_to_end
from jarvis_fsm.settings.text_file import LARGEST_FILE_BYTES
from jarvis_fsm.settings.yaml_limits import LimitError, check_limits
from jarvis_fsm.spotter.codex_server import CodexServer, NoAnswerError, codex_server
from jarvis_fsm.spotter.host_program import HostProgram
from jarvis_fsm.spotter.server_secrets import Secrets
from jarvis_fsm.spotter.sources import HOST_ITSELF, Tool

# Only a thread has the project's own servers. A new one connects to its provider at once, so it gets one with no address.
_IDLE_THREAD = {
    "ephemeral": True,
    "sandbox": "read-only",
    "modelProvider": "jarvis-none",
    "config": {
        "model_providers.jarvis-none": {"name": "none", "base_url": "none:"},
        "features.hooks": False,
    },
}
_LONGEST_NAME = 128
_DIGEST_CHARACTERS = 12


async def codex_tools(program: HostProgram, project: Path, seconds: float) -> dict[str, list[Tool] | None]:
    """By server, with None for one that did not answer. Codex has `seconds` to answer, and so has each server."""
    secrets = await _enabled_servers(program, project, seconds)
    in_all = seconds * (1 + len(secrets))
    async with codex_server(program.command, program.environment, project, in_all) as codex:
        (found,) = (await codex.ask("skills/list", cwds=[str(project)]))["data"]
        tools: dict[str, list[Tool] | None] = {HOST_ITSELF: await asyncio.to_thread(_skills, found["skills"])}
        thread = (await codex.ask("thread/start", cwd=str(project), **_IDLE_THREAD))["thread"]["id"]
        for server, namespace in _namespaces(secrets).items():
            described = await _descriptions(codex, thread, server, seconds)
            tools[namespace] = (
                None if described is None else _tools(server, namespace, described, secrets[server])
            )
    return tools


async def _enabled_servers(program: HostProgram, project: Path, seconds: float) -> dict[str, Secrets]:
    ending = await run_to_end(
        (*program.command, "mcp", "list", "--json"), program.environment, project, seconds
    )
    if ending.status != 0:
        raise NoAnswerError("mcp list")
    return {
        server["name"]: _secrets(server["transport"], program.environment)
        for server in json.loads(ending.output)
        if server["enabled"]
    }


def _secrets(transport: dict[str, Any], environment: Mapping[str, str]) -> Secrets:
    given = {key: value for key, value in transport.items() if value}
    variables = [
        *(name if isinstance(name, str) else name["name"] for name in given.get("env_vars", [])),
        *given.get("env_http_headers", {}).values(),
        given.get("bearer_token_env_var", ""),
    ]
    values = [
        *given.get("env", {}).values(),
        *given.get("http_headers", {}).values(),
        *(environment.get(name, "") for name in variables),
    ]
    return Secrets(values, given.get("args", []), given.get("url", ""))


async def _descriptions(
    codex: CodexServer, thread: str, server: str, seconds: float
) -> dict[str, str] | None:
    """By each tool's own name. Codex has applied `enabled_tools` and `disabled_tools`."""
    try:
        async with asyncio.timeout(seconds):
            statuses = await codex.ask(
                "mcpServerStatus/list", threadId=thread, serverName=server, detail="toolsAndAuthOnly"
            )
    except TimeoutError:
        return None
    for status in statuses["data"]:
        if status["name"] == server and not status.get("toolsError"):
            return {tool["name"]: tool.get("description") or "" for tool in status["tools"].values()}
    return None


def _skills(skills: list[dict[str, Any]]) -> list[Tool]:
    tools = {
        skill["name"]: Tool.of(skill["name"], skill["description"], "skill")
        for skill in reversed(skills)  # of two with one name, the nearer comes first
        if skill["enabled"] and skill["scope"] != "system" and not _is_for_the_user_only(Path(skill["path"]))
    }
    return list(filter(None, reversed(tools.values())))


def _is_for_the_user_only(skill: Path) -> bool:
    """`skills/list` does not say."""
    try:
        with (skill.parent / "agents/openai.yaml").open(encoding="utf-8-sig") as file:
            check_limits(text := file.read(LARGEST_FILE_BYTES))
        return YAML(typ="safe").load(text)["policy"]["allow_implicit_invocation"] is False
    except (OSError, YAMLError, LimitError, ValueError, LookupError, TypeError):
        return False


def _namespaces(servers: Collection[str]) -> dict[str, str]:
    """Codex does not tell the names that its model sees, so this and `_tools` follow its rule.

    A name keeps only letters, digits and `_`. One that then clashes, or is too long, ends in a digest.
    """
    uses = Counter(map(_plain, servers))
    return {
        server: _plain(server) + (_digest(server, server, "") if uses[_plain(server)] > 1 else "")
        for server in servers
    }


def _tools(server: str, namespace: str, described: dict[str, str], secrets: Secrets) -> list[Tool]:
    uses, tools = Counter(map(_plain, described)), []
    for name, description in described.items():
        full_name = f"mcp__{namespace}__{_plain(name)}"
        if uses[_plain(name)] > 1 or len(full_name) > _LONGEST_NAME:
            digest = _digest(server, server, "", name, name)
            full_name = full_name[: _LONGEST_NAME - len(digest)] + digest
        tools.append(secrets.tool(namespace, name, full_name, description))
    return list(filter(None, tools))


def _plain(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_]", "_", name)


def _digest(*parts: str) -> str:
    return (
        "_" + hashlib.sha1("\0".join(parts).encode(), usedforsecurity=False).hexdigest()[:_DIGEST_CHARACTERS]
    )
