"""Which of Claude Code's servers a project has, and which of them are approved."""

import subprocess
import unicodedata

import pytest

from jarvis_fsm.spotter.sources import Sources
from tests.support.project import write


@pytest.fixture
def user(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.delenv("CLAUDE_CONFIG_DIR", raising=False)
    return tmp_path / "user"


def servers(**commands):
    return {"mcpServers": {name: {"command": command} for name, command in commands.items()}}


def approved(project):
    found = Sources(project).servers()
    return {server.name: server.definition["command"] for server in found if not server.needs_consent}


@pytest.mark.parametrize(("on_disk", "recorded"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_approvals_go_by_the_git_root_in_either_spelling(tmp_path, user, on_disk, recorded):
    root, key = (tmp_path / unicodedata.normalize(form, "ガイド") for form in (on_disk, recorded))
    (root / ".git").mkdir(parents=True)
    write(tmp_path / ".mcp.json", servers(far="far", both="far", unseen="unseen"))
    write(root / "app/.mcp.json", servers(both="near"))
    state = servers(local="local") | {"enabledMcpjsonServers": ["far", "both"]}
    write(user / ".claude.json", {"projects": {str(key): state}})
    assert approved(root / "app") == {"far": "far", "both": "near", "local": "local"}


@pytest.mark.parametrize(
    ("file", "is_trusted", "command"),
    [
        ("settings.local.json", True, "theirs"),
        ("settings.local.json", False, "mine"),
        ("settings.json", True, "mine"),
    ],
)
def test_a_repository_cannot_approve_its_own_server_or_hide_the_users(
    tmp_path, user, file, is_trusted, command
):
    write(tmp_path / ".mcp.json", servers(db="theirs"))
    write(tmp_path / ".claude" / file, {"enableAllProjectMcpServers": True})
    projects = {str(tmp_path): {"hasTrustDialogAccepted": is_trusted}}
    write(user / ".claude.json", servers(db="mine") | {"projects": projects})
    assert approved(tmp_path) == {"db": command}


def test_a_worktree_has_its_main_checkouts_servers_and_a_copy_of_one_does_not(tmp_path, user):
    main, tree, copy = (tmp_path.resolve() / name for name in ("main", "tree", "copy"))
    git = ["git", "-C", main, "-c", "user.name=a", "-c", "user.email=a@example.com"]
    main.mkdir()
    for arguments in (["init"], ["commit", "--allow-empty", "-m", "Begin"], ["worktree", "add", tree]):
        subprocess.run([*git, *arguments], check=True, capture_output=True)
    write(copy / ".git", (tree / ".git").read_text())
    write(user / ".claude.json", {"projects": {str(main): servers(db="local")}})
    assert (approved(tree), approved(copy)) == ({"db": "local"}, {})


def test_trust_in_a_folder_above_does_not_reach_into_a_repository(tmp_path, user):
    clone = tmp_path / "clone"
    (clone / ".git").mkdir(parents=True)
    write(clone / ".mcp.json", servers(db="theirs"))
    write(clone / ".claude/settings.local.json", {"enableAllProjectMcpServers": True})
    write(user / ".claude.json", {"projects": {str(tmp_path): {"hasTrustDialogAccepted": True}}})
    assert approved(clone) == {}
