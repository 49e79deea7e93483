"""Bringing a project's catalogue up to date."""

import asyncio
import json
import re
import sys
import time
from pathlib import Path

from jarvis_fsm.agents.child import run_to_end
from jarvis_fsm.agents.environment import whole_environment
from jarvis_fsm.model.text import Text
from jarvis_fsm.spotter.host import Host
from jarvis_fsm.spotter.settings import Rules
from jarvis_fsm.spotter.sources import Server, Sources, Tool, api_name
from jarvis_fsm.spotter.store import Catalogue, SpotterStore

_AT_ONCE = 4
_EXIT_SECONDS = 10  # for the child to start, and to end its server
_SHORTEST_SECRET = 8


async def refresh(
    store: SpotterStore, project: Path, rules: Rules, *, by_user: bool, host: Host = Host.CLAUDE
) -> list[Text]:
    """Returns what went wrong. In the background, a server that came with the repository is started only as the user last saw it."""
    sources, old = await asyncio.to_thread(Sources, project), store.catalogue(project, host)
    declared = sources.servers()
    consented = tuple(server.needs_consent for server in declared) if by_user else old.consented
    servers = [server for server in declared if not server.needs_consent or server.needs_consent in consented]
    turns = asyncio.Semaphore(_AT_ONCE)

    async def ask(server: Server) -> list[Tool] | None:
        async with turns:
            return await _tools_of(server, project, rules.server_timeout_seconds)

    tools, seen, problems = await asyncio.to_thread(sources.skills_and_agents), {}, []
    for server, listed in zip(servers, await asyncio.gather(*map(ask, servers)), strict=True):
        seen[server.name] = old.seen.get(server.name, 0) if listed is None else time.time()
        if listed is None:
            down = Text(
                f"The MCP server {server.name} did not answer.",
                f"MCP サーバー {server.name} が応答しませんでした。",
            )
            problems.append(down)
            briefly = time.time() - seen[server.name] < rules.server_down_hours * 3600
            listed = [tool for tool in old.tools if tool.server == server.name and briefly]
        tools += listed
    consented = (
        consented if by_user else store.catalogue(project, host).consented
    )  # the user may have looked meanwhile
    store.keep_catalogue(
        project, Catalogue(tuple(filter(sources.allows, tools)), seen, consented, time.time()), host
    )
    return problems


async def _tools_of(server: Server, project: Path, seconds: float) -> list[Tool] | None:
    command = (sys.executable, "-P", "-m", "jarvis_fsm.spotter.list_tools")
    request = json.dumps({"definition": server.definition, "seconds": seconds})
    ending = await run_to_end(command, whole_environment(), project, seconds + _EXIT_SECONDS, request)
    if ending.status != 0:
        return None
    secrets, tools = _secrets(server), []
    for name, description in json.loads(ending.output):
        for secret in secrets:
            description = description.replace(secret, "…")
        tools.append(Tool.of(f"mcp__{server.name}__{api_name(name)}", description, "mcp", server.name))
    return list(filter(None, tools))


def _secrets(server: Server) -> list[str]:
    """Any value in its settings may be one, and a server may repeat it in a description. Longest first."""
    definition = server.definition
    given = [*definition.get("env", {}).values(), *definition.get("headers", {}).values()]
    words = re.split(
        r"[\s/?&=:@]+", " ".join([*given, *definition.get("args", []), definition.get("url", "")])
    )
    likely = {*given, *(word for word in words if not word.isalpha())}
    return sorted((secret for secret in likely if len(secret) >= _SHORTEST_SECRET), key=len, reverse=True)
