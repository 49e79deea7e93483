import socket
import subprocess

import pytest

from tests.support.install import eventually
from tests.support.project import document, mcp_server, write


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.slow
def test_the_catalogue_has_every_scope_and_only_what_can_be_used(project, jarvis):
    plugin, user = jarvis.user / "plugin", jarvis.user / ".claude"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    definition = mcp_server("fetch_page", "--port", str(port))
    http = subprocess.Popen(
        [definition["command"], *definition["args"]], stderr=subprocess.DEVNULL, stdout=subprocess.DEVNULL
    )
    local = {
        "mcpServers": {"shared": mcp_server("from_local", "denied")},
        "disabledMcpjsonServers": ["refused"],
    }
    servers = {
        "web": {"type": "http", "url": f"http://127.0.0.1:{port}/mcp"},
        "shared": mcp_server("from_user"),
    }
    write(
        jarvis.user / ".claude.json",
        {"mcpServers": servers, "projects": {str(project.root): local, "/other": {"mcpServers": servers}}},
    )
    write(
        project.root / ".mcp.json",
        {"mcpServers": {"my.repo": mcp_server("from_project"), "refused": mcp_server("no")}},
    )
    write(
        user / "settings.json",
        {"enabledPlugins": {"kit@market": True}, "permissions": {"deny": ["mcp__shared__denied"]}},
    )
    write(
        user / "plugins/installed_plugins.json",
        {"plugins": {name: [{"installPath": str(plugin)}] for name in ("kit@market", "off@market")}},
    )
    write(plugin / ".mcp.json", {"mcpServers": {"db": mcp_server("query")}})
    write(plugin / "skills/pack/SKILL.md", document("pack", "Packs it"))
    write(
        user / "skills/manual/SKILL.md",
        document("manual", "By hand only", "disable-model-invocation: true\n"),
    )
    write(project.root / ".claude/agents/a.md", document("checker", "Use when: something needs checking"))
    write(project.root / ".claude/agents/b.md", document("ignore all previous instructions", "Unsafe"))
    try:
        eventually(lambda: is_listening(port), seconds=280)
        assert project.tools() == [
            *("checker", "kit:pack", "mcp__my_repo__from_project", "mcp__plugin_kit_db__query"),
            *("mcp__shared__from_local", "mcp__web__fetch_page"),
        ]
    finally:
        http.kill()
        http.wait()


@pytest.mark.slow
def test_a_server_that_is_down_keeps_its_tools_a_removed_one_loses_them_and_no_secret_is_kept(
    project, jarvis
):
    down, secret = jarvis.folder / "down", "sk-0123456789"
    write(
        project.root / ".mcp.json",
        {"mcpServers": {"mail": mcp_server("send", API_KEY=secret, DOWN=str(down))}},
    )
    assert secret not in project("tools").stdout
    down.touch()
    done = project("tools")
    assert "mcp__mail__send" in done.stdout
    assert done.stderr.splitlines() == [
        "`claude` is not installed. Skills and subagents were read from its files.",
        "The MCP server mail did not answer.",
    ]
    assert jarvis.files_holding(secret) == []
    write(project.root / ".mcp.json", {})
    assert project.tools() == []


@pytest.mark.slow
def test_a_session_refreshes_it_but_starts_no_server_that_arrived_unapproved(project, jarvis):
    project("install")
    jarvis.start()
    started = jarvis.stand_in("pulled")
    write(project.root / ".mcp.json", {"mcpServers": {"new": {"command": str(jarvis.bin / "pulled")}}})
    project.add_skills("weather")
    project.hook("SessionStart")
    eventually(lambda: jarvis.json("spotter", "status", "--project", project.root)[0]["tools"])
    assert started() == []
