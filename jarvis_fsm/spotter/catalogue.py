"""Bringing a project's catalogue up to date, and what is kept when a host or a server does not answer."""

import asyncio
import shutil
import time
from dataclasses import replace
from pathlib import Path

from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.text import Text
from jarvis_fsm.spotter.claude_catalogue import server_tools, skills_and_agents
from jarvis_fsm.spotter.codex_catalogue import codex_tools
from jarvis_fsm.spotter.host import Host
from jarvis_fsm.spotter.host_program import HostProgram
from jarvis_fsm.spotter.settings import Rules
from jarvis_fsm.spotter.sources import HOST_ITSELF, Sources, Tool
from jarvis_fsm.spotter.store import Catalogue, SpotterStore

# It is missing, hangs or refuses, or another version answers in another shape.
_CANNOT_BE_ASKED = (OSError, ValueError, LookupError, TypeError, AttributeError)
_KEPT = Text(" The last list is kept.", "前回の一覧を使います。")
_READ_FROM_FILES = Text(
    " Skills and subagents were read from its files.", "スキルとサブエージェントはファイルから読みました。"
)


async def refresh(
    store: SpotterStore,
    project: Path,
    rules: Rules,
    *,
    by_user: bool,
    host: Host = Host.CLAUDE,
    settings: Settings | None = None,
) -> list[Text]:
    """Returns what went wrong. Without `settings`, the host's program is the one on the PATH."""
    program = HostProgram.find(host, settings)
    if host is Host.CODEX:
        return await _refresh_codex(store, project, rules, program)
    return await _refresh_claude(store, project, rules, program, by_user=by_user)


async def _refresh_claude(
    store: SpotterStore, project: Path, rules: Rules, program: HostProgram, *, by_user: bool
) -> list[Text]:
    """In the background, a server that came with the repository is started only as the user last saw it."""
    sources, old = await asyncio.to_thread(Sources, project), store.catalogue(project)
    declared, seconds, problems = sources.servers(), rules.server_timeout_seconds, []
    consented = tuple(server.needs_consent for server in declared) if by_user else old.consented
    servers = [server for server in declared if not server.needs_consent or server.needs_consent in consented]
    own, from_files = None, []
    try:
        own = await skills_and_agents(program, project, seconds)
    except _CANNOT_BE_ASKED:
        if not (is_kept := _answered_lately(old, HOST_ITSELF, rules)):
            from_files = await asyncio.to_thread(sources.skills_and_agents)
        problems.append(_not_asked(program) + (_KEPT if is_kept else _READ_FROM_FILES))
    answers = {HOST_ITSELF: own, **await server_tools(servers, project, seconds)}
    new = _merged(old, answers, rules)
    if not by_user:  # the user may have looked meanwhile
        consented = store.catalogue(project).consented
    allowed = tuple(filter(sources.allows, (*from_files, *new.tools)))
    store.keep_catalogue(project, replace(new, tools=allowed, consented=consented))
    return problems + _servers_down(answers)


async def _refresh_codex(
    store: SpotterStore, project: Path, rules: Rules, program: HostProgram
) -> list[Text]:
    try:
        answers = await codex_tools(program, project, rules.server_timeout_seconds)
    except _CANNOT_BE_ASKED:
        return [_not_asked(program) + _KEPT]
    store.keep_catalogue(project, _merged(store.catalogue(project, Host.CODEX), answers, rules), Host.CODEX)
    return _servers_down(answers)


def _merged(old: Catalogue, answers: dict[str, list[Tool] | None], rules: Rules) -> Catalogue:
    tools: list[Tool] = []
    seen, now = {}, time.time()
    for server, listed in answers.items():
        seen[server] = old.seen.get(server, 0) if listed is None else now
        if listed is not None:
            tools += listed
        elif _answered_lately(old, server, rules):
            tools += [tool for tool in old.tools if tool.server == server]
    return Catalogue(tuple(tools), seen, refreshed_at=now)


def _answered_lately(catalogue: Catalogue, server: str, rules: Rules) -> bool:
    return time.time() - catalogue.seen.get(server, 0) < rules.server_down_hours * 3600


def _not_asked(program: HostProgram) -> Text:
    """Never in the host's own words, which can quote a secret in its settings."""
    name = program.command[0]
    if not shutil.which(name, path=program.environment.get("PATH")):
        return Text(f"`{name}` is not installed.", f"`{name}` が見つかりません。")
    return Text(
        f"`{name}` did not list its tools. Check that it starts in this project and is up to date.",
        f"`{name}` からツールの一覧を得られませんでした。このプロジェクトで起動できるか、最新版かを確認してください。",
    )


def _servers_down(answers: dict[str, list[Tool] | None]) -> list[Text]:
    return [
        Text(f"The MCP server {server} did not answer.", f"MCP サーバー {server} が応答しませんでした。")
        for server, listed in answers.items()
        if listed is None and server != HOST_ITSELF
    ]
