"""A host that is missing, too old or hung."""

import asyncio
import json
import time
from contextlib import closing
from dataclasses import replace

import pytest

from jarvis_fsm.settings.defaults import install_defaults
from jarvis_fsm.settings.load import load_settings
from jarvis_fsm.spotter.catalogue import refresh
from jarvis_fsm.spotter.host import Host
from jarvis_fsm.spotter.host_program import HostProgram
from jarvis_fsm.spotter.settings import rules_of
from jarvis_fsm.spotter.sources import HOST_ITSELF, Tool
from jarvis_fsm.spotter.store import Catalogue, SpotterStore
from tests.support.install import eventually
from tests.support.project import write
from tests.support.room import tokyo_settings

REFUSAL = {"type": "control_response", "response": {"subtype": "error", "error": "sk-0123456789"}}
SCRIPTS = {
    "missing": None,
    "fails": "echo sk-0123456789 >&2; exit 1",
    "refuses": f"echo '{json.dumps(REFUSAL)}'; read -r line",
    "answers in another shape": """while echo '{"type": "control_response", "response": {"response": {}}}'; do read -r line || exit 0; done""",
    "hangs": "exec /bin/sleep 600",
}


@pytest.fixture
def look(project, jarvis, monkeypatch):
    """Refreshes a catalogue whose one skill the host told some hours ago. Another skill is in the files."""
    for name in ("HOME", "PATH"):
        monkeypatch.setenv(name, jarvis.env[name])
    monkeypatch.delenv("CLAUDE_CONFIG_DIR", raising=False)
    project.add_skills("from-files")
    rules = replace(rules_of(tokyo_settings()), server_timeout_seconds=0.2)

    def look(host, hours_ago):
        last = Catalogue((Tool("told", "", "skill"),), {HOST_ITSELF: time.time() - hours_ago * 3600})
        store.keep_catalogue(project.root, last, host)
        (problem,) = asyncio.run(refresh(store, project.root, rules, by_user=False, host=host))
        return [tool.name for tool in store.catalogue(project.root, host).tools], problem.en

    with closing(SpotterStore(jarvis.home)) as store:
        yield look


@pytest.mark.parametrize("host", Host)
@pytest.mark.parametrize("fault", SCRIPTS)
def test_it_is_named_and_the_last_catalogue_is_kept(look, jarvis, host, fault):
    if script := SCRIPTS[fault]:
        write(jarvis.bin / host, f"#!/bin/sh\n{script}\n")
        (jarvis.bin / host).chmod(0o755)
    names, problem = look(host, hours_ago=1)
    assert names == ["told"]
    assert problem.startswith(f"`{host}` did not list" if script else f"`{host}` is not installed")
    assert "sk-0123456789" not in problem


def test_after_three_days_claude_codes_files_are_read_instead(look):
    names, problem = look(Host.CLAUDE, hours_ago=73)
    assert (names, "read from its files" in problem) == (["from-files"], True)


def test_the_program_is_the_agents_but_the_profile_is_the_users(jarvis, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", "/users")
    jarvis.configure(
        agent={"command": ["/opt/claude"], "env": {"PATH": "/opt", "CLAUDE_CONFIG_DIR": "/agents"}}
    )
    install_defaults(jarvis.home)
    claude, codex = (HostProgram.find(host, load_settings(jarvis.home).settings) for host in Host)
    assert (claude.command, codex.command) == (("/opt/claude",), ("codex",))
    assert (claude.environment["PATH"], claude.environment["CLAUDE_CONFIG_DIR"]) == ("/opt", "/users")


@pytest.mark.slow
def test_the_command_and_the_daemon_both_ask_the_configured_program(project, jarvis):
    asked = jarvis.folder / "asked"
    write(program := jarvis.folder / "off the path/claude", f"#!/bin/sh\necho \"$*\" >> '{asked}'\n")
    program.chmod(0o755)
    jarvis.configure(spotter={"auditor": {"backend": "claude", "command": [str(program)]}})
    project("install")
    assert asked.read_text().count("disableAllHooks") == 1
    jarvis.start()
    project.hook("SessionStart")
    eventually(lambda: asked.read_text().count("disableAllHooks") == 2)
