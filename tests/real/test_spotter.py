"""The real `claude` as the host, and as the auditor."""

import json
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.model_api import ModelApi
from tests.support.project import LONG_PROMPT, Project, document, mcp_server, write

pytestmark = pytest.mark.real


@pytest.fixture
def host(jarvis, claude):
    """Runs `claude` in a project, against an API of its own, and gives the last request that it made."""
    api, project = ModelApi(), Project(jarvis)
    env = jarvis.env | api.env
    env |= {
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "CLAUDE_CODE_MCP_STARTUP_WAIT_MS": "60000",  # or on a busy machine it goes ahead without its servers
        "PATH": "/usr/bin:/bin",
    }

    def run(*arguments):
        done = subprocess.run(
            [claude, *arguments],
            cwd=project.root,
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=120,
        )
        assert done.returncode == 0, done.stderr
        return api.requests[-1][1] if api.requests else ""

    run.project = project
    yield run
    api.close()


def test_a_finding_reaches_the_hosts_request_and_nothing_keeps_a_prompt_from_it(jarvis, api, host, dashboard):
    project, market = host.project, jarvis.folder / "market"
    project.add_skills("umbrella")
    write(
        project.root / ".mcp.json",
        {"mcpServers": {"sky": mcp_server("get_forecast", API_KEY="sk-0123456789")}},
    )
    write(
        market / ".claude-plugin/marketplace.json",
        {"name": "market", "owner": {"name": "test"}, "plugins": [{"name": "kit", "source": "./kit"}]},
    )
    write(
        market / "kit/.claude-plugin/plugin.json", {"name": "kit", "mcpServers": {"db": mcp_server("query")}}
    )
    write(market / "kit/agents/checker.md", document("checker", "Checks things"))
    host("plugin", "marketplace", "add", market)
    host("plugin", "install", "kit@market")
    project("install")
    names = project.tools()
    assert names == ["kit:checker", "mcp__plugin_kit_db__query", "mcp__sky__get_forecast", "umbrella"]

    stopped = host("-p", LONG_PROMPT)
    assert (LONG_PROMPT in stopped, "[Spotter]" in stopped) == (True, False)
    assert [name for name in names if name not in stopped] == []  # the host knows them by the same names

    api.reply = lambda body: json.dumps({"tools": ["mcp__sky__get_forecast", "umbrella", "WebSearch"]})
    jarvis.write("rules/spotter.yaml", {"deadline_seconds": 25})
    jarvis.start()
    assert "may fit this request: mcp__sky__get_forecast, umbrella." in host("-p", LONG_PROMPT)
    ((_, audit),) = api.requests
    assert ("haiku" in json.loads(audit)["model"], "sk-0123456789" in audit) == (True, False)
    page = dashboard()
    page.get_by_role("button", name="Dismiss").first.click()
    expect(page.locator("[data-job=spotter] code")).to_have_text(["umbrella"])

    api.flowing.clear()
    jarvis.write("rules/spotter.yaml", {"deadline_seconds": 2})
    jarvis("reload")
    hanging = host("-p", LONG_PROMPT + "ね")
    assert (LONG_PROMPT + "ね" in hanging, "[Spotter]" in hanging) == (True, False)
