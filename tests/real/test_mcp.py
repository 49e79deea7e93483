"""The real `claude` as a client of `jarvis mcp`, registered by the manual's own line."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from jarvis_fsm.mcp.pages import NOTICE
from tests.support.install import ROOT
from tests.support.model_api import tool_use

pytestmark = pytest.mark.real

TOOLS = ("list_meetings", "get_transcript", "get_minutes", "list_tasks", "search")


def tool_results(body):
    blocks = (block for message in body["messages"] for block in message["content"])
    return [block for block in blocks if isinstance(block, dict) and block["type"] == "tool_result"]


def test_claude_lists_the_tools_and_gets_a_search_result(jarvis, api, claude):
    jarvis("import", jarvis.transcript("田中: 納期は霜月です", "鈴木: 承知しました", name="a.txt"))
    (jarvis.bin / "claude").symlink_to(claude)
    (jarvis.folder / ".venv").symlink_to(Path(sys.executable).parent.parent)
    env = jarvis.env | api.env | {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}

    def run(*command):
        done = subprocess.run(
            command, cwd=jarvis.folder, env=env, stdin=subprocess.DEVNULL, capture_output=True, timeout=120
        )
        assert done.returncode == 0, done.stderr

    (line,) = re.findall(
        r"^claude mcp add .*", (ROOT / "docs/mcp.md").read_text(encoding="utf-8"), re.MULTILINE
    )
    run("/bin/sh", "-c", line)
    del env["JARVIS_HOME"]  # the registration has to carry it
    api.reply = lambda body: None if tool_results(body) else tool_use("mcp__jarvis__search", query="納期")
    run(claude, "-p", "納期はいつ？", "--allowedTools", "mcp__jarvis")

    _, last = api.requests[-1]  # it names the tools in a message, and sends a tool's schema only on demand
    assert set(re.findall(r"mcp__jarvis__(\w+)", last)) == set(TOOLS)
    (result,) = tool_results(json.loads(last))
    content = result["content"]
    reply, _ = json.JSONDecoder().raw_decode(content if isinstance(content, str) else content[0]["text"])
    assert reply["notice"] == NOTICE
    assert [(one["meeting"], one["text"]) for one in reply["results"]] == [(1, "田中: 納期は霜月です")]
