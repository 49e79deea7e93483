"""Spotter's shortlist, through a daemon with the real meaning model."""

import pytest

from jarvis_fsm.meaning.at_once import encoder_now
from tests.support.install import eventually
from tests.support.project import Project, document, write

pytestmark = pytest.mark.real


def test_a_long_catalogue_is_cut_to_the_tools_that_are_near_in_meaning(jarvis):
    encoder_now()
    jarvis.use_shared_models()
    runs, project = jarvis.stand_in("auditor", "print('{\"tools\": []}')"), Project(jarvis)
    jarvis.configure(spotter={"auditor": {"backend": "command", "command": ["auditor"]}})
    project.add_skills(*(f"accounting-ledger-{number}" for number in range(250)))
    write(project.root / ".claude/skills/zeta/SKILL.md", document("zeta", "Sets the heating of the house"))
    project("install")
    jarvis.start()
    project.prompt("部屋が寒いので、暖房をもっと強くしてください")
    (run,) = eventually(runs, 120)
    assert "<tools>\nzeta: Sets the heating" in run["stdin"]
    assert run["stdin"].count("accounting-ledger") < 150
