"""Each host's hooks, among the user's own, and what its events say has been used."""

import asyncio
import json
import shutil
import subprocess
import sys
import unicodedata
from contextlib import closing

import pytest

from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.spotter.adapters import ADAPTERS, ToolCall
from jarvis_fsm.spotter.doctor import examine
from jarvis_fsm.spotter.hook import CODEX_FLAG, CODEX_PROJECTS_FILE, DEADLINE_FILE
from jarvis_fsm.spotter.hooks_file import HooksFile
from jarvis_fsm.spotter.host import Host
from jarvis_fsm.spotter.installation import Installation
from jarvis_fsm.spotter.job import Job
from jarvis_fsm.spotter.store import SpotterStore
from jarvis_fsm.system.home import Home
from tests.support.project import document, write
from tests.support.room import tokyo_settings

THEIRS = '{"hooks":{"Stop":[ {"hooks":[{"command":"\\/bin\\/say \\u5b8c jarvis-spotter-hook","timeout":1e1}]}]}}\r\n'
DECOMPOSED = unicodedata.normalize("NFD", "ガイド")


@pytest.fixture
def installation(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("CODEX_HOME", str(tmp_path / "codex"))
    monkeypatch.delenv("CLAUDE_CONFIG_DIR", raising=False)
    home = Home(tmp_path / "home")

    def of(name, host=Host.CODEX):
        (tmp_path / name).mkdir(exist_ok=True)
        return Installation(home, store, tmp_path / name, host)

    with closing(SpotterStore(home)) as store:
        yield of


def stop_hooks(path):
    return [group["hooks"] for group in json.loads(path.read_bytes())["hooks"]["Stop"]]


@pytest.mark.parametrize("host", Host)
def test_projects_that_share_a_linked_file_leave_its_link_mode_and_bytes(installation, tmp_path, host):
    first, second, target = installation("a", host), installation("b", host), tmp_path / "dotfiles/hooks.json"
    write(target, THEIRS)
    target.chmod(0o640)
    for link in {first.file.path, second.file.path}:
        link.parent.mkdir()
        link.symlink_to(target)
    for each in (first, second, first, second):
        each.install()
    assert len(stop_hooks(target)) == (2 if host is Host.CODEX else 3)
    first.uninstall()
    first.uninstall()
    assert (first.is_installed, second.is_installed) == (False, True)
    second.uninstall()
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (THEIRS.encode(), 0o640)
    assert first.file.path.is_symlink()


def test_hooks_are_taken_from_where_they_were_put_though_codex_home_has_changed(
    installation, tmp_path, monkeypatch
):
    installation("a").install()
    monkeypatch.delenv("CODEX_HOME")
    installation("a").install()
    assert len(list(tmp_path.glob("*codex/hooks.json"))) == 2
    installation("a").uninstall()
    assert list(tmp_path.glob("*codex")) == []


def test_a_deleted_project_does_not_keep_the_hooks(installation):
    gone, last = installation("a"), installation("b")
    gone.install()
    last.install()
    gone.project.rmdir()
    last.uninstall()
    assert not last.file.path.exists()


def test_another_homes_hooks_are_left_alone(installation, tmp_path):
    ours, home = installation("a"), Home(tmp_path)
    HooksFile(ours.project, Host.CODEX, home).install(home)
    before = ours.file.path.read_bytes()
    ours.install()
    assert len(stop_hooks(ours.file.path)) == 2
    ours.uninstall()
    assert ours.file.path.read_bytes() == before


def test_no_hook_moves_or_changes_since_codex_would_stop_trusting_it(installation, tmp_path):
    (codex := installation("a")).install()
    settings = json.loads(codex.file.path.read_bytes())
    settings["hooks"]["Stop"].append({"hooks": [{"command": "theirs"}]})
    write(codex.file.path, settings)
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/jarvis-spotter-hook").symlink_to(f"{sys.prefix}/bin/jarvis-spotter-hook")
    installation("a").install()
    assert codex.file.path.read_text() == json.dumps(settings)
    codex.uninstall()
    assert stop_hooks(codex.file.path) == [[], [{"command": "theirs"}]]


@pytest.mark.parametrize("text", ["{", "[]", '{"hooks": []}', '{"hooks": {"Stop": [1]}}', '{"a": 1, "a": 2}'])
def test_a_malformed_file_is_refused_and_left(installation, text):
    write((codex := installation("a")).file.path, text)
    with pytest.raises(JarvisError, match="not settings that Codex can read"):
        codex.install()
    assert (codex.file.path.read_text(), codex.watches) == (text, [])


def test_the_doctor_names_each_fault_with_its_mend(installation):
    claude, codex = installation("a", Host.CLAUDE), installation("a")

    def found():
        checks = asyncio.run(examine([claude, codex], tokyo_settings()))
        return {(check.host, check.id): f"{check.status}: {check.text.en}" for check in checks}

    assert found()["codex", "hooks"] == "fail: Not installed here. Run `jarvis spotter install --host codex`."
    claude.install()
    healthy = found()
    assert [healthy[key][:4] for key in (("claude", "hooks"), ("claude", "enabled"), ("codex", "hooks"))] == [
        "ok: ",
        "ok: ",
        "warn",
    ]
    codex.install()
    write(claude.project / ".claude/settings.json", {"disableAllHooks": True})
    write(claude.file.path, claude.file.path.read_text().replace(sys.prefix, "/gone"))
    write(codex.file.path, codex.file.path.read_text().replace('"Stop"', '"SubagentStop"'))
    mends = {
        (None, "daemon"): "jarvis run",
        (None, "auditor"): "not installed",
        ("claude", "hooks"): "which is gone",
        ("claude", "enabled"): "Remove disableAllHooks",
        ("codex", "hooks"): "lacks Stop",
        ("codex", "program"): "not on the PATH",
        ("codex", "trust"): "/hooks",
        ("codex", "catalogue"): "tools --host codex",
        ("codex", "last_event"): "new Codex session",
    }
    faults = found()
    assert [key for key, mend in mends.items() if mend not in faults[key]] == []


@pytest.mark.parametrize(
    ("command", "used"),
    [
        ("sed -n 1,200p 'my skills/umb/SKILL.md'; ls", {"kit:umbrella"}),
        ("cat /nowhere/news/SKILL.md|head", {"news"}),
        ("echo news 'never closed", set()),
    ],
)
def test_codex_uses_a_skill_by_reading_it(tmp_path, command, used):
    write(tmp_path / "my skills/umb/SKILL.md", document("umbrella", "Rain"))
    call = ToolCall("Bash", command, tmp_path)
    assert ADAPTERS[Host.CODEX].used_by_call(call, lambda: ["kit:umbrella", "news"]) == {"Bash", *used}


def test_a_prompt_calls_a_skill_in_its_hosts_way():
    used = [
        ADAPTERS[host].used_by_prompt("/news $HOME と$weatherで", lambda: ["news", "weather"])
        for host in Host
    ]
    assert used == [{"news"}, {"weather"}]


def test_the_daemon_knows_a_project_in_either_spelling_and_for_its_own_host_only(installation, tmp_path):
    (codex := installation(DECOMPOSED)).install()
    job = Job(codex.home, tokyo_settings, lambda: None, True)
    event = {"event": "Stop", "project": str(tmp_path / "ガイド")}
    replies = [asyncio.run(job.act("hook", event | host)) for host in ({}, {"host": "codex"})]
    job.open_stores[0].close()
    assert [bool(reply) for reply in replies] == [False, True]
    assert codex.watches[0].seen_at


@pytest.mark.parametrize(
    ("target", "folder", "is_watched"),
    [
        (CODEX_FLAG, "ガイド/src", True),
        (CODEX_FLAG, "ガイド2", False),
        (f"/code/{DECOMPOSED}", "ガイド", True),
    ],
)
def test_with_the_daemon_down_the_hook_warns_in_watched_projects_only(tmp_path, target, folder, is_watched):
    write(tmp_path / CODEX_PROJECTS_FILE, [f"/code/{DECOMPOSED}"])
    write(tmp_path / DEADLINE_FILE, "nan")
    write(tmp_path / "run/address.json", [])
    event = {"hook_event_name": "UserPromptSubmit", "cwd": f"/code/{folder}", "session_id": "one"}
    assert (b"jarvis run" in run_hook(tmp_path, target, json.dumps(event).encode())) == is_watched


@pytest.mark.parametrize("stdin", [b"\xff", b"[]", b'{"hook_event_name": "UserPromptSubmit"}'])
def test_garbage_on_stdin_or_in_its_files_gets_silence(tmp_path, stdin):
    write(tmp_path / CODEX_PROJECTS_FILE, "{")
    assert run_hook(tmp_path, CODEX_FLAG, stdin) == b""


def run_hook(home, target, stdin):
    command = [sys.executable, "-m", "jarvis_fsm.spotter.hook", home, target]
    done = subprocess.run(command, input=stdin, capture_output=True, env={}, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout


@pytest.mark.slow
def test_with_no_host_named_codex_is_taken_where_it_is_found(project, jarvis):
    def installed():
        (status,) = jarvis.json("spotter", "status", "--project", project.root)
        return status["installed"], status["hosts"]["codex"]["installed"]

    hooks = jarvis.user / ".codex/hooks.json"
    assert "/hooks" not in project("install").stdout
    (jarvis.bin / "codex").symlink_to(shutil.which("false"))
    write(hooks, "{")
    assert "Not installed for Codex" in project("install").stderr
    project("uninstall")
    hooks.unlink()
    assert "type /hooks" in project("install").stdout
    project("uninstall", "--host", "claude")
    assert installed() == (False, True)
    project("uninstall")
    assert (installed(), hooks.exists()) == ((False, False), False)
