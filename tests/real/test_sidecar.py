"""The real codex as auditor and as sidecar, for a user who has set up everything that codex can load."""

import asyncio
import json
import re
import shutil
from dataclasses import replace

import pytest

from jarvis_fsm.jobs.agent import JobAgent
from jarvis_fsm.model.answer import Question
from jarvis_fsm.settings.load import default_settings
from jarvis_fsm.spotter.auditor import SCHEMA
from jarvis_fsm.spotter.settings import config_of
from tests.support.checkout import Checkout
from tests.support.model_api import TOTAL_TOKENS

pytestmark = pytest.mark.real

SKILL = "---\nname: {0}\ndescription: USERS_skill_{0}\n---\nUSERS_body_{0}"


@pytest.fixture
def codex(jarvis, api, claude):
    """Its provider, the mock, is named only in the user's config.toml."""
    for program in ("node", "sh", "bash"):
        (jarvis.bin / program).symlink_to(shutil.which(program))
    (jarvis.bin / "codex").symlink_to(claude.with_name("codex"))
    touch = shutil.which("touch")
    files = {
        ".codex/auth.json": '{"OPENAI_API_KEY": "made-up-key"}',
        ".codex/config.toml": f"""
            model_provider = "mock"
            developer_instructions = "USERS_config"
            analytics.enabled = false
            mcp_servers.mine = {{ command = "{touch}", args = ["{jarvis.folder}/started-server"] }}
            [model_providers.mock]
            name = "mock"
            base_url = "{api.env["ANTHROPIC_BASE_URL"]}/v1"
            requires_openai_auth = true
            http_headers = {{ X-Team = "blue" }}
        """,
        ".codex/AGENTS.md": "USERS_agents",
        ".codex/skills/one/SKILL.md": SKILL.format("one"),
        ".agents/skills/two/SKILL.md": SKILL.format("two"),
    }
    for name, text in files.items():
        (jarvis.user / name).parent.mkdir(parents=True, exist_ok=True)
        (jarvis.user / name).write_text(text)


def script(source):
    """codex's model calls its tools from JavaScript."""
    return {"type": "custom_tool_call", "call_id": "call_1", "name": "exec", "input": source}


def shell(command):
    return script(f"text(await tools.exec_command({json.dumps({'cmd': command, 'login': False})}))")


def tool_output(api):
    items = json.loads(api.requests[-1][1])["input"]
    return json.dumps([item for item in items if item["type"] == "custom_tool_call_output"])


def test_an_audit_has_the_users_login_and_provider_and_nothing_else_of_theirs(
    jarvis, api, codex, monkeypatch
):
    monkeypatch.delenv("CODEX_HOME", raising=False)
    settings, api.reply = default_settings(), lambda body: '{"tools": []}'
    auditor = replace(config_of(settings).auditor, backend="codex", env=jarvis.env)

    def leaked(config):
        question = Question("Audit this.", "Use $one and $two.", 100)
        outcome, _ = asyncio.run(JobAgent(config, settings, "haiku").ask(question, SCHEMA))
        assert outcome.answer == '{"tools": []}', outcome.problem
        headers, body = api.requests[-1]
        assert (headers["authorization"], headers["x-team"]) == ("Bearer made-up-key", "blue")
        return {
            *re.findall(r"USERS_([a-z]+)", body),
            *(path.name for path in jarvis.folder.glob("started-*")),
        }

    assert leaked(auditor) == set()
    assert leaked(replace(auditor, isolated=False)) == {"config", "agents", "skill", "body", "started-server"}


def test_a_look_can_read_the_project_but_not_write_to_it(jarvis, api, codex):
    checkout = Checkout(jarvis)
    jarvis.configure()
    before, reply = (
        checkout.everything(),
        {"verdict": "sound", "summary": "Fine.", "points": [], "next_steps": []},
    )
    replies = [shell('read -r line < README.md; echo "saw $line"; echo x > README.md'), json.dumps(reply)]
    api.reply = lambda body: replies.pop(0)
    (run,) = jarvis.json("spotter", "review", "the readme")
    assert (run["reply"], run["tokens"], checkout.everything()) == (reply, 2 * TOTAL_TOKENS, before)
    assert "saw staged" in tool_output(api)


def test_work_edits_its_worktree_and_cannot_reach_the_checkout(jarvis, api, codex):
    checkout = Checkout(jarvis)
    jarvis.configure()
    before, patch = (
        checkout.everything(),
        "*** Begin Patch\n*** Update File: src/a.py\n@@\n-a\n+fixed\n*** End Patch",
    )
    replies = [
        script(f"text(await tools.apply_patch({json.dumps(patch)}))"),
        shell(f"echo made > src/c.py; echo x > '{checkout.root}/README.md'") | {"call_id": "call_2"},
        '{"summary": "Done."}',
    ]
    api.reply = lambda body: replies.pop(0)
    (run,) = jarvis.json("spotter", "work", "Fix a", "--allow", "src", "--approve")
    assert run["changed"] == ["src/a.py", "src/c.py"], tool_output(api)
    branch = run["branch"]
    assert checkout.git("show", f"{branch}:src/a.py") == "fixed"
    assert checkout.differences(before) == [f".git/logs/refs/heads/{branch}", f".git/refs/heads/{branch}"]
    assert not list(jarvis.folder.glob("started-*"))
