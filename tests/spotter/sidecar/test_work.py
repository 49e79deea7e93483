import json
import os
import pty
import signal
import subprocess
from pathlib import Path
from unicodedata import normalize

import pytest

from jarvis_fsm import JarvisError
from jarvis_fsm.core.machines.diagram import mermaid
from jarvis_fsm.spotter.sidecar.allowed import allowed_path
from jarvis_fsm.spotter.sidecar.machine import TABLE
from tests.support.install import ROOT, eventually

NFD = normalize("NFD", "ガイド")
EDIT = "write('src/a.py')"


def test_an_allowed_change_becomes_one_branch_and_nothing_else(checkout, spotter):
    checkout.git("config", "user.name", "Only Here")
    before = checkout.everything()
    task = (
        "write('src/a.py'); write('src/-新 *.py'); write('src/run.log'); os.chmod('src/a.py', 0o755)\n"
        "os.remove('src/b.py'); write('src/b.py/now_a_folder'); os.symlink('a.py', 'src/link'); write('ガイド/c.md')\n"
        "git('add', '--force', 'src/run.log'); git('branch', 'stray'); git('tag', 'v1'); git('config', 'a.b', 'c')"
    )
    run = json.loads(spotter("work", task, "--allow", "src", NFD, "--approve", "--json"))

    branch = run["branch"]
    assert checkout.differences(before) == [f".git/logs/refs/heads/{branch}", f".git/refs/heads/{branch}"]
    assert checkout.git("diff", "--name-status", "--no-renames", "main", branch).splitlines() == [
        *(
            "A\tsrc/-新 *.py",
            "M\tsrc/a.py",
            "D\tsrc/b.py",
            "A\tsrc/b.py/now_a_folder",
            "A\tsrc/link",
            "M\tガイド/c.md",
        )
    ]
    assert checkout.git("log", "--format=%an", f"main..{branch}") == "Only Here"
    assert checkout.git("ls-tree", branch, "src/a.py").startswith("100755")
    assert (run["state"], run["ignored"], checkout.saved()) == ("accepted", ["src/run.log"], [run])
    assert Path(run["worktree"], "src/a.py").read_text() == "new"
    assert f"cherry-pick {branch}" in spotter("results", run["id"])


def test_the_seeds_spellings_work_and_the_branch_outlives_its_worktree(checkout, spotter, monkeypatch):
    checkout.git("switch", "--detach")
    index = (checkout.root / ".git/index").read_bytes()
    monkeypatch.setenv("GIT_INDEX_FILE", str(checkout.root / ".git/index"))  # as in a git hook
    options = ("--project", "src", "--approve-work", "--remove-worktree", "--json")
    run = json.loads(spotter("work", "--allowed-path", "a.py", EDIT, *options))
    assert (run["allowed"], run["worktree"], checkout.worktrees()) == (["src/a.py"], None, [])
    assert checkout.git("show", f"{run['branch']}:src/a.py") == "new"
    assert (checkout.root / ".git/index").read_bytes() == index


@pytest.mark.parametrize(
    ("task", "violations"),
    [
        (
            "write('new.txt'); write('README.md'); write('debug.log'); write('src-evil/x'); write('src/../../up')\n"
            "os.rename('ガイド/c.md', 'src/c.md'); os.chmod('.gitignore', 0o755)",
            dict.fromkeys(
                ["../up", ".gitignore", "README.md", "debug.log", "new.txt", "src-evil/x", "ガイド/c.md"],
                "outside",
            ),
        ),
        (
            "os.symlink('../README.md', 'src/near'); os.symlink('../../../..', 'src/far'); os.mkfifo('src/pipe')\n"
            "os.symlink(os.path.abspath('src/a.py'), 'src/absolute'); os.symlink('.', 'src/here'); os.symlink('here/..', 'src/via')",
            dict.fromkeys(["src/near", "src/far", "src/absolute", "src/via"], "link_out")
            | {"src/pipe": "not_a_file"},
        ),
        (
            "git('update-index', '--assume-unchanged', 'README.md'); write('README.md'); write('src/.git/config'); os.remove('.git')",
            {"README.md": "outside", ".git": "git_data", "src/.git/config": "git_data"},
        ),
        (
            "write('README.md'); git('commit', '-am', 'Mine'); git('revert', '--no-edit', 'HEAD')",
            {"HEAD": "own_commit"},
        ),
    ],
    ids=["files", "links", "hidden from git", "commits"],
)
def test_any_other_change_is_refused_whole_and_named(checkout, spotter, task, violations):
    before = checkout.everything()
    with pytest.raises(JarvisError, match="whole change was discarded"):
        spotter("work", f"{EDIT}\n{task}", "--allow", "src", "--approve")
    (run,) = checkout.saved()
    assert {one["path"]: one["breach"] for one in run["violations"]} == violations
    assert (run["state"], checkout.everything(), checkout.worktrees()) == ("refused", before, [])
    shown = spotter("results", run["id"])
    assert [path for path in violations if f"  {path} (" not in shown] == []


def test_a_folder_that_only_looks_like_the_allowed_one_is_outside(checkout, spotter):
    are_one_folder = (checkout.root / NFD).exists()  # as on a Mac
    try:
        spotter("work", f"write('{NFD}/d.md')", "--allow", "ガイド", "--approve")
    except JarvisError:
        assert checkout.saved()[0]["violations"] == [{"path": f"{NFD}/d.md", "breach": "outside"}]
    assert checkout.saved()[0]["state"] == ("accepted" if are_one_folder else "refused")


def test_no_change_makes_no_branch(checkout, spotter):
    before = checkout.everything()
    assert "nothing changed" in spotter("work", "write('src/a.log')", "--allow", "src", "--approve")
    assert (checkout.everything(), checkout.worktrees()) == (before, [])


@pytest.mark.parametrize(
    ("ending", "code"), [("sys.exit(3)", "agent_failed"), ("summary = 3", "bad_agent_reply")]
)
def test_a_failure_leaves_only_its_record(checkout, spotter, ending, code):
    before = checkout.everything()
    with pytest.raises(JarvisError) as raised:
        spotter("work", f"{EDIT}; {ending}", "--allow", "src", "--approve")
    assert (raised.value.code, checkout.saved()[0]["state"]) == (code, "failed")
    assert (checkout.everything(), checkout.worktrees()) == (before, [])


def test_nothing_is_made_by_a_dry_run_or_without_approval(checkout, spotter, jarvis):
    before, task = sorted(jarvis.folder.rglob("*")), f"write({str(jarvis.folder / 'started')!r})"
    assert "Allowed: src, README.md" in spotter(
        "work", task, "--allow", "src/", "./README.md", "--approve", "--dry-run"
    )
    with pytest.raises(JarvisError, match="Not approved"):
        spotter("work", task, "--allow", "src")
    with pytest.raises(JarvisError, match="--allow"):
        spotter("work", task, "--approve")
    assert sorted(jarvis.folder.rglob("*")) == before


@pytest.mark.parametrize("given", ["", "..", "src/../README.md", "/etc", ".git/hooks", "src/.GIT", "link/x"])
def test_a_path_that_could_lead_elsewhere_cannot_be_allowed(tmp_path, given):
    (tmp_path / "link").symlink_to("src")
    with pytest.raises(JarvisError, match="Cannot allow"):
        allowed_path(given, tmp_path, tmp_path, ["src/a.py"])


def test_an_allowed_path_is_spelled_as_git_spells_it(tmp_path):
    assert allowed_path(f"ガイド/{NFD}", tmp_path, tmp_path, [f"{NFD}/c.md"]) == f"{NFD}/ガイド"
    assert allowed_path(str(tmp_path), tmp_path, tmp_path, []) == "."


@pytest.mark.slow
def test_a_yes_on_a_terminal_starts_it_and_ctrl_c_undoes_it(checkout, jarvis):
    before, started = checkout.everything(), jarvis.folder / "started"
    task = f"{EDIT}; write({str(started)!r}); import signal; signal.pause()"
    keyboard, terminal = pty.openpty()
    command = [*jarvis.command, "spotter", "work", task, "--allow", "src"]
    with subprocess.Popen(
        command, env=jarvis.env, stdin=terminal, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            os.write(keyboard, b"y\n")
            eventually(started.exists)
        finally:
            process.send_signal(signal.SIGINT)
            complaint = process.communicate()[1]
            os.close(keyboard)
            os.close(terminal)
    assert (process.returncode, "Go ahead?" in complaint, "Interrupted" in complaint) == (1, True, True)
    assert (checkout.saved()[0]["state"], checkout.everything(), checkout.worktrees()) == (
        "interrupted",
        before,
        [],
    )


def test_the_diagram_in_the_manual_is_drawn_from_the_table():
    assert mermaid(TABLE) in (ROOT / "docs/sidecar.md").read_text(encoding="utf-8")
