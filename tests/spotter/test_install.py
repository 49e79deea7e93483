import json
import shutil

import pytest

from tests.support.install import ROOT
from tests.support.project import write

THEIRS = '{ "env": {"TOKEN": "hunter2-hunter2"},\r\n\t"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say 完了"}]}], "PreToolUse": []}}'


@pytest.mark.slow
@pytest.mark.parametrize("before", [None, "", THEIRS])
def test_installing_twice_adds_one_hook_each_and_uninstalling_restores_every_byte(project, before):
    if before is not None:
        write(project.settings, before)
    project("install")
    project("install")
    hooks = json.loads(project.settings.read_bytes())["hooks"]
    assert sum(len(groups) for groups in hooks.values()) == 5 + (before == THEIRS)
    assert project.jarvis.files_holding("hunter2") == []
    project("uninstall")
    assert (
        list(project.root.iterdir()) == []
        if before is None
        else project.settings.read_bytes() == before.encode()
    )


def test_broken_settings_are_left_alone(project):
    write(project.settings, '{"hooks": \n[}')
    assert "settings.local.json:2" in project("install", status=1).stderr
    assert project.settings.read_text() == '{"hooks": \n[}'


def test_without_the_jobs_folders_everything_else_works(jarvis):
    for folder in ("jarvis_fsm", "rules", "config"):
        shutil.copytree(
            ROOT / folder, jarvis.folder / folder, ignore=shutil.ignore_patterns("spotter*", "review*")
        )
    assert "spotter" not in jarvis("--help").stdout
    jarvis.start("--dry-run")
    jarvis.say("ジャービス、予定を教えて")
    assert [fire["state"] for fire in jarvis.settled(1)] == ["posted"]
