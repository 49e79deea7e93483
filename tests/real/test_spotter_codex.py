"""The real `codex` as Spotter's host."""

import asyncio
import json
import shutil
import subprocess
import unicodedata

import pytest

from jarvis_fsm.spotter.codex_server import codex_server
from tests.support.model_api import ModelApi, function_call
from tests.support.project import LONG_PROMPT, Project, document, write

pytestmark = pytest.mark.real

CONFIG = """\
model = "mock"
model_provider = "mock"
analytics.enabled = false
features.plugins = false
model_providers.mock = {{ name = "mock", base_url = "http://127.0.0.1:{port}/v1" }}
"""
VERDICT = json.dumps({"tools": ["umbrella", "raincoat"]})


class Codex:
    def __init__(self, jarvis, program):
        self.jarvis, self.api, self.project = jarvis, ModelApi(), Project(jarvis)
        self.project.root = self.project.root.rename(
            jarvis.folder.resolve() / unicodedata.normalize("NFD", "ガイド")
        )
        self.api.reply = lambda body: "晴れです。"
        self.home = jarvis.folder / "codex home"
        jarvis.env["CODEX_HOME"] = str(self.home)
        (jarvis.bin / "codex").symlink_to(program)
        (jarvis.bin / "node").symlink_to(shutil.which("node"))
        write(self.home / "config.toml", CONFIG.format(port=self.api.server_port))
        for name in ("umbrella", "raincoat"):
            write(
                self.project.root / f".agents/skills/my-{name}/SKILL.md", document(name, f"Finds the {name}")
            )
        self.project("install", "--host", "codex")

    def __call__(self, *arguments):
        command, options = (
            [self.jarvis.bin / "codex", *arguments],
            {"cwd": self.project.root, "env": self.jarvis.env},
        )
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120, **options
        )
        assert done.returncode == 0, done.stderr
        return done

    def turn(self):
        """What the model was sent last."""
        done = self("exec", "--skip-git-repo-check", LONG_PROMPT)
        assert (done.stdout, "Failed" in done.stderr) == ("晴れです。\n", False), done.stderr
        assert "hook: UserPromptSubmit Completed" in done.stderr
        return self.api.requests[-1][1]

    def hooks(self, *, approve=False):
        """How far each was trusted. Approving writes what /hooks does."""

        async def ask():
            async with codex_server(["codex"], self.jarvis.env, self.project.root, 120) as server:
                hooks = (await server.ask("hooks/list"))["data"][0]["hooks"]
                if approve:
                    trust = {hook["key"]: {"trusted_hash": hook["currentHash"]} for hook in hooks}
                    await server.ask(
                        "config/value/write", keyPath="hooks.state", mergeStrategy="upsert", value=trust
                    )
                return [hook["trustStatus"] for hook in hooks]

        return asyncio.run(ask())

    def faults(self, status):
        (report,) = self.jarvis.json(
            "spotter", "doctor", "--project", self.project.root, "--host", "codex", status=status
        )
        return [check["id"] for check in report["checks"] if check["status"] != "ok"]


@pytest.fixture
def codex(jarvis, claude):
    codex = Codex(jarvis, claude.with_name("codex"))
    yield codex
    codex.api.close()


def test_a_hint_reaches_the_models_request_in_time_or_with_the_next_tool_call(jarvis, codex):
    hold = jarvis.folder / "hold"
    jarvis.stand_in("auditor", f"while os.path.exists({str(hold)!r}): time.sleep(0.02)\nprint({VERDICT!r})")
    jarvis.configure(spotter={"auditor": {"backend": "command", "command": ["auditor"]}})
    jarvis.write("rules/spotter.yaml", {"deadline_seconds": 25})
    jarvis.start()
    assert codex.faults(1) == ["trust", "last_event"]
    codex.hooks(approve=True)

    assert "[Spotter] These available tools may fit this request: umbrella, raincoat." in codex.turn()
    assert codex.faults(0) == []

    def read_a_skill_once_the_verdict_is_in(body):
        if not hold.exists():
            return "晴れです。"
        hold.unlink()
        codex.project.rows("Codex is yet to be told")
        return function_call("exec_command", cmd="cat .agents/skills/my-umbrella/SKILL.md")

    hold.touch()
    codex.api.reply = read_a_skill_once_the_verdict_is_in
    jarvis.write("rules/spotter.yaml", {"deadline_seconds": 2})
    jarvis("reload")
    assert "may fit the request you are working on: raincoat." in codex.turn()
    prompts = jarvis.json("spotter", "stats")[0]
    assert (prompts["host"], prompts["outcomes"]["delivered"], prompts["outcomes"]["delivered_late"]) == (
        "codex",
        1,
        1,
    )


def test_a_stopped_daemon_disturbs_no_turn_and_uninstalling_costs_no_other_hook_its_trust(codex):
    settings = json.loads((codex.home / "hooks.json").read_bytes())
    settings["hooks"]["Stop"].append({"hooks": [{"type": "command", "command": "true"}]})
    write(codex.home / "hooks.json", settings)
    assert codex.hooks(approve=True) == ["untrusted"] * 6

    request = codex.turn()
    assert (LONG_PROMPT in request, "Spotter" in request, len(codex.api.requests)) == (True, False, 1)

    codex("features", "disable", "hooks")
    assert "enabled" in codex.faults(1)
    codex("features", "enable", "hooks")
    codex.project("uninstall")
    assert codex.hooks() == ["trusted"]
