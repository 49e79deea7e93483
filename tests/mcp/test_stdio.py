"""The real command, spoken to line by line, so that anything else on its stdout fails."""

import json
import subprocess
from contextlib import contextmanager

import pytest

from jarvis_fsm.mcp.pages import NOTICE

HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}


@contextmanager
def session(jarvis):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*jarvis.command, "mcp"], env=jarvis.env, cwd="/", **pipes) as server:

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0"} | message), file=server.stdin, flush=True)

        def request(method, **params):
            send(id=1, method=method, params=params)
            return json.loads(server.stdout.readline())["result"]

        assert NOTICE in request("initialize", **HELLO)["instructions"]
        send(method="notifications/initialized")
        yield request
        assert (server.communicate(timeout=60)[0], server.returncode) == ("", 0)


def files(home):
    return {path: path.read_bytes() for path in home.root.rglob("*") if path.is_file()}


@pytest.mark.slow
def test_one_session_reads_a_home_before_during_and_after_its_daemon_and_changes_nothing(jarvis):
    with session(jarvis) as request:

        def call(name, **arguments):
            result = request("tools/call", name=name, arguments=arguments)
            return result["isError"], result["content"][0]["text"]

        tools = request("tools/list")["tools"]
        assert all(tool["annotations"]["readOnlyHint"] and NOTICE in tool["description"] for tool in tools)
        plain = [tool["name"] for tool in tools if tool["name"] != "search"]
        assert [call(name)[0] for name in plain] == [False] * 4
        assert not jarvis.home.root.exists()

        daemon = jarvis.start("--dry-run")
        jarvis.say("納期は金曜です")
        assert "納期は金曜です" in call("get_transcript")[1]
        daemon.stop()

        before = files(jarvis.home)
        assert [call(name)[0] for name in plain] == [False] * 4
        assert "納期は金曜です" in call("search", query="納期")[1]
        assert files(jarvis.home) == before

        jarvis.home.database.write_text("not a database" * 100)
        failed, text = call("list_meetings")
        assert (failed, "is damaged" in text) == (True, True)
