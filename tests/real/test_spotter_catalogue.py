"""The catalogue against what each real host sends to its model in a turn."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
import unicodedata
from contextlib import closing
from dataclasses import replace
from unittest.mock import patch

import pytest

from jarvis_fsm.settings.defaults import install_defaults
from jarvis_fsm.settings.load import load_settings
from jarvis_fsm.spotter.catalogue import refresh
from jarvis_fsm.spotter.host import Host
from jarvis_fsm.spotter.settings import rules_of
from jarvis_fsm.spotter.store import SpotterStore
from tests.support.install import ROOT
from tests.support.project import document, write

pytestmark = pytest.mark.real

SECRET = "sk-0123456789"


class Workspace:
    """A project one folder below the top of a repository with ガ in its name, and a host to run in it."""

    def __init__(self, jarvis, api, program, form):
        self.jarvis, self.api, self.program = jarvis, api, program
        self.repository = jarvis.folder.resolve() / "above" / unicodedata.normalize(form, "ガイド")
        self.project, self.started = self.repository / "app", jarvis.folder / "started"
        self.project.mkdir(parents=True)
        self.started.touch()
        subprocess.run(["git", "init", "-q", self.repository], check=True)
        for name in ("node", "git", "sh"):
            (jarvis.bin / name).symlink_to(shutil.which(name))
        self.env = jarvis.env | api.env | {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}
        self.env["CLAUDE_CODE_MCP_STARTUP_WAIT_MS"] = (
            "60000"  # or a busy machine goes ahead without its servers
        )
        api.reply = lambda body: "Done."
        self.connections = []
        api.verify_request = lambda request, address: self.connections.append(address) or True

    def server(self, *tools, **env):
        arguments = [str(ROOT / "tests/support/quick_mcp_server.py"), *tools]
        return {"command": sys.executable, "args": arguments, "env": {"STARTED": str(self.started), **env}}

    def skills(self, folder, *names, more=""):
        for name in names:
            write(folder / name / "SKILL.md", document(name.split("/")[-1], f"Ours: {name}", more))

    def run(self, *arguments):
        options = {"cwd": self.project, "env": self.env, "stdin": subprocess.DEVNULL, "timeout": 120}
        done = subprocess.run([self.program, *arguments], capture_output=True, **options)
        assert done.returncode == 0, done.stderr

    def turn(self, *arguments):
        self.run(*arguments, "Hello")
        return json.loads(self.api.requests[-1][1])

    def refresh(self, host, *, by_user=True, seconds=120):
        """Gives each tool's description by its name, and the problems."""
        install_defaults(self.jarvis.home)
        settings = load_settings(self.jarvis.home).settings
        rules = replace(rules_of(settings), server_timeout_seconds=seconds)
        with patch.dict(os.environ, self.env, clear=True), closing(SpotterStore(self.jarvis.home)) as store:
            work = refresh(store, self.project, rules, by_user=by_user, host=host, settings=settings)
            problems = [problem.en for problem in asyncio.run(work)]
            return {
                tool.name: tool.description for tool in store.catalogue(self.project, host).tools
            }, problems


def texts(value):
    if isinstance(value, dict | list):
        return "\n".join(map(texts, value.values() if isinstance(value, dict) else value))
    return str(value)


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml(key)} = {toml(item)}" for key, item in value.items()) + "}"
    return (
        f"[{', '.join(map(toml, value))}]"
        if isinstance(value, list)
        else json.dumps(value, ensure_ascii=False)
    )


def write_toml(path, **settings):
    write(path, "".join(f"{key} = {toml(value)}\n" for key, value in settings.items()))


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_it_is_what_claude_code_offers_its_model(jarvis, api, claude, form):
    space, market = Workspace(jarvis, api, claude, form), jarvis.folder / "market"
    own, above = space.project / ".claude", space.repository.parent
    space.skills(own / "skills", "near", "off", "by-hand", "group/too-deep")
    space.skills(own / "skills", "manual", more="disable-model-invocation: true\n")
    space.skills(own / "skills", "not-in-the-menu", more="user-invocable: false\n")
    space.skills(own / "skills", "for-python", more='paths: "*.py"\n')
    space.skills(space.project / "below/.claude/skills", "below")
    space.skills(space.repository / ".claude/skills", "at-the-root")
    space.skills(above / ".claude/skills", "outside")
    space.skills(jarvis.user / ".claude/skills", "personal")
    space.skills(market / "kit/skills", "pack")
    write(own / "skills/folder/SKILL.md", document("title", "Ours: titled"))
    for path in (
        *(own / "commands/db/migrate.md", own / "agents/team/checker.md", own / "agents/denied.md"),
        *(market / "kit/commands/ship.md", market / "kit/agents/packer.md"),
    ):
        write(path, document(path.stem, f"Ours: {path.stem}"))
    plugins = [{"name": "kit", "source": "./kit"}]
    write(
        market / ".claude-plugin/marketplace.json", {"name": "m", "owner": {"name": "t"}, "plugins": plugins}
    )
    write(
        market / "kit/.claude-plugin/plugin.json",
        {"name": "kit", "mcpServers": {"db": space.server("query")}},
    )
    write(above / ".mcp.json", {"mcpServers": {"up": space.server("far"), "both": space.server("hidden")}})
    shared = {"both": space.server("get.it", "denied", API_KEY=SECRET), "refused": space.server("refused")}
    write(space.repository / ".mcp.json", {"mcpServers": shared})
    write(space.repository / ".claude/settings.local.json", {"disabledMcpjsonServers": ["refused"]})
    space.run("plugin", "marketplace", "add", market)
    space.run("plugin", "install", "kit@m", "--scope", "local")
    space.run("mcp", "add-json", "mine", json.dumps(space.server("local")))
    note = f"echo command >> '{space.started}'"
    settings = {
        "skillOverrides": {"off": "off", "by-hand": "user-invocable-only"},
        "permissions": {"deny": ["Agent(denied)", "mcp__both__denied"]},
        "hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": note}]}]},
        "apiKeyHelper": f"{note}; echo made-up-key",
    }
    write(own / "settings.json", settings)

    space.refresh(Host.CLAUDE, by_user=False)
    assert sorted(space.started.read_text().split()) == ["local", "query"]  # no hook, and nothing unapproved
    tools, problems = space.refresh(Host.CLAUDE)
    assert (problems, space.connections, jarvis.files_holding(SECRET)) == ([], [], [])

    request = texts(space.turn("-p"))
    offered = dict(re.findall(r"^- (\S+?)(?: \(\S+\))?: (Ours: \S+)", request, re.MULTILINE))
    assert tools.keys() == {*offered, *re.findall(r"^mcp__\S+$", request, re.MULTILINE)}
    assert {name: tools[name] for name in offered} == offered
    assert {
        "db:migrate",
        "at-the-root",
        "folder",
        "kit:ship",
        "mcp__up__far",
        "mcp__both__get_it",
    } < tools.keys()
    assert "command" in space.started.read_text()


@pytest.fixture
def codex(jarvis, api, claude):
    """Gives a workspace, whose `configure` writes the user's config.toml."""

    def workspace(form):
        space = Workspace(jarvis, api, claude.with_name("codex"), form)
        (jarvis.bin / "codex").symlink_to(space.program)
        provider = {
            "name": "mock",
            "base_url": f"{api.env['ANTHROPIC_BASE_URL']}/v1",
            "wire_api": "responses",
        }
        space.configure = lambda websockets=False, **settings: write_toml(
            jarvis.user / ".codex/config.toml",
            model="mock",  # a model that Codex does not know is sent every tool at once
            model_provider="mock",
            model_providers={"mock": provider | {"supports_websockets": websockets}},
            analytics={"enabled": False},
            features={"plugins": False},  # or it fetches a marketplace
            **settings,
        )
        return space

    return workspace


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_it_is_what_codex_offers_its_model(jarvis, codex, form):
    space = codex(form)
    own = space.project / ".agents/skills"
    space.skills(own, "near", "off", "manual", "group/nested")
    space.skills(space.repository / ".agents/skills", "at-the-root")
    space.skills(space.repository.parent / ".agents/skills", "outside")
    space.skills(jarvis.user / ".agents/skills", "personal")
    write(own / "manual/agents/openai.yaml", "policy:\n  allow_implicit_invocation: false\n")
    write(space.repository.parent / ".mcp.json", {"mcpServers": {"claudes": space.server("not_for_codex")}})
    space.env["API_KEY"] = inherited = "sk-9876543210"
    servers = {
        "my-mail": space.server("get.it", "a-b", "a_b", "long" * 40, "no", API_KEY=SECRET)
        | {"disabled_tools": ["no"]},
        "twin-1": space.server("yes", "other") | {"enabled_tools": ["yes"], "env_vars": ["API_KEY"]},
        "twin_1": space.server("yes"),
        "off": space.server("disabled") | {"enabled": False},
    }
    # A turn waits only for the servers that are required.
    settings = {
        "mcp_servers": {name: server | {"required": True} for name, server in servers.items()},
        "skills": {"config": [{"path": str(own / "off/SKILL.md"), "enabled": False}]},
    }
    write_toml(
        space.repository / ".codex/config.toml",
        mcp_servers={"repo": space.server("shared") | {"required": True}},
    )

    space.configure(websockets=True, **settings)
    untrusted, _ = space.refresh(Host.CODEX)
    assert {"shared", "disabled", "yes"} & set(space.started.read_text().split()) == {"yes"}
    space.configure(projects={str(space.repository): {"trust_level": "trusted"}}, **settings)
    tools, problems = space.refresh(Host.CODEX)
    assert (problems, space.connections, tools.keys() - untrusted.keys()) == ([], [], {"mcp__repo__shared"})
    assert jarvis.files_holding(SECRET) + jarvis.files_holding(inherited) == []

    request = space.turn("exec")
    skills = re.findall(r"^- (\S+): .*\(file: (\S+)\)$", texts(request), re.MULTILINE)
    bundled = {path.name for path in (jarvis.user / ".codex/skills/.system").iterdir()}
    assert tools.keys() == {name for name, _ in skills} - bundled | {
        f"{group['name']}__{tool['name']}"
        for group in request["tools"]
        if group.get("name", "").startswith("mcp__")
        for tool in group["tools"]
    }
    assert (tools["nested"], tools["mcp__my_mail__get_it"]) == ("Ours: group/nested", "Works …")


@pytest.mark.parametrize("required", [False, True])
def test_a_codex_server_that_fails_keeps_its_tools_and_its_error_is_not_repeated(jarvis, codex, required):
    space, down = codex("NFC"), jarvis.folder / "down"
    mail = space.server("send", API_KEY=SECRET, DOWN=str(down)) | {"required": required}
    space.configure(mcp_servers={"mail": mail})
    before, _ = space.refresh(Host.CODEX)
    down.touch()
    tools, (problem,) = space.refresh(Host.CODEX)
    assert tools == before == {"mcp__mail__send": "Works …"}
    assert ("did not list its tools" if required else "mail did not answer") in problem
    assert (SECRET in problem, jarvis.files_holding(SECRET)) == (False, [])
