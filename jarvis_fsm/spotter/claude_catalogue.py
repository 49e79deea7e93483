"""What Claude Code can use in a project.

It tells its skills and subagents itself. Its MCP servers are asked directly, because to name them it would start
them all, approved or not, and it gives no tool's description.
"""

import asyncio
import json
import re
import sys
from contextlib import aclosing, suppress
from pathlib import Path
from typing import Any

from jarvis_fsm.agents.child import Child, run_to_end, spawn
from jarvis_fsm.agents.environment import whole_environment
from jarvis_fsm.spotter.host_program import HostProgram
from jarvis_fsm.spotter.server_secrets import Secrets
from jarvis_fsm.spotter.sources import Server, Tool, api_name

# `-p` trusts any folder, so the settings that would run a command of the repository's are emptied.
_RUNS_NOTHING = {"disableAllHooks": True} | dict.fromkeys(
    ("apiKeyHelper", "awsAuthRefresh", "awsCredentialExport", "gcpAuthRefresh", "otelHeadersHelper"), ""
)
_FLAGS = (
    *("-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"),
    *("--no-session-persistence", "--strict-mcp-config", "--settings", json.dumps(_RUNS_NOTHING)),
)
_QUIET = {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}
_PLUGIN_LABEL = re.compile(r"^\(.+?\) ")
_SERVERS_AT_ONCE = 4
_EXIT_SECONDS = 10  # for the child to start, and to end its server


async def skills_and_agents(program: HostProgram, project: Path, seconds: float) -> list[Tool]:
    """Those that its model is offered, less the built-in ones."""
    command, environment = (*program.command, *_FLAGS), {**program.environment, **_QUIET}
    async with spawn(command, environment, project) as child, asyncio.timeout(seconds):
        menu = await _ask(child, "initialize")
        skills = (await _ask(child, "get_skills_dialog"))["skills"]
        # Without `summary` it would have the API count the tokens.
        context = await _ask(child, "get_context_usage", detail="summary")
    return [tool for tool in (*_skills(menu, skills, context), *_agents(menu, context)) if tool]


async def _ask(child: Child, subtype: str, **fields: str) -> dict[str, Any]:
    request = {"type": "control_request", "request_id": subtype, "request": {"subtype": subtype, **fields}}
    async with aclosing(child.exchange(json.dumps(request) + "\n")) as lines:
        async for line in lines:
            with suppress(ValueError, RecursionError):
                match json.loads(line):
                    case {"type": "control_response", "response": {"response": dict(answer)}}:
                        return answer
                    case {"type": "control_response"}:
                        break
    raise ConnectionError(subtype)


def _skills(menu: dict[str, Any], skills: list[dict[str, Any]], context: dict[str, Any]) -> list[Tool | None]:
    """Only the context says which are offered, but by their titles. The model calls a skill by its folder's name."""
    listed = context.get("skills", {}).get("skillFrontmatter", [])
    offered = {skill["name"] for skill in listed if skill["source"] != "built-in"}
    plugin_commands = offered - {skill["display_name"] for skill in skills}
    return [
        Tool.of(skill["name"], skill["description"], "skill")
        for skill in skills
        if skill["display_name"] in offered and skill["state"] in ("on", "name-only")
    ] + [
        Tool.of(command["name"], _PLUGIN_LABEL.sub("", command["description"]), "skill")
        for command in menu["commands"]
        if command["name"] in plugin_commands and not command.get("builtin")
    ]


def _agents(menu: dict[str, Any], context: dict[str, Any]) -> list[Tool | None]:
    custom = {agent["agentType"] for agent in context["agents"]}
    return [
        Tool.of(agent["name"], agent["description"], "agent")
        for agent in menu["agents"]
        if agent["name"] in custom
    ]


async def server_tools(servers: list[Server], project: Path, seconds: float) -> dict[str, list[Tool] | None]:
    """By server, with None for one that did not answer."""
    turns = asyncio.Semaphore(_SERVERS_AT_ONCE)

    async def ask(server: Server) -> tuple[str, list[Tool] | None]:
        async with turns:
            return server.name, await _tools_of(server, project, seconds)

    return dict(await asyncio.gather(*map(ask, servers)))


async def _tools_of(server: Server, project: Path, seconds: float) -> list[Tool] | None:
    command, definition = (sys.executable, "-P", "-m", "jarvis_fsm.spotter.list_tools"), server.definition
    request = json.dumps({"definition": definition, "seconds": seconds})
    ending = await run_to_end(command, whole_environment(), project, seconds + _EXIT_SECONDS, request)
    if ending.status != 0:
        return None
    values = [*definition.get("env", {}).values(), *definition.get("headers", {}).values()]
    secrets = Secrets(values, definition.get("args", []), definition.get("url", ""))
    tools = (
        secrets.tool(server.name, name, f"mcp__{server.name}__{api_name(name)}", description)
        for name, description in json.loads(ending.output)
    )
    return list(filter(None, tools))
