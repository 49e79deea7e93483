"""What the released Spotter stored opens whole, as Claude Code's."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from jarvis_fsm.spotter.hooks_file import Before
from jarvis_fsm.spotter.host import Host
from jarvis_fsm.spotter.store import Catalogue, SpotterStore, Watch
from jarvis_fsm.system.home import Home

HOMES = Path(__file__).parents[1] / "data" / "homes"


@pytest.mark.parametrize("release", ["1", "2"])
def test_a_released_store_opens_as_claude_codes(tmp_path: Path, release: str) -> None:
    home = Home(tmp_path)
    home.data.mkdir()
    shutil.copy(HOMES / release / "data" / "spotter.db", SpotterStore.path(home))
    with closing(sqlite3.connect(SpotterStore.path(home))) as old:
        assert old.execute("PRAGMA user_version").fetchone() == (1,)
        [(project, data)] = old.execute("SELECT project, data FROM catalogues")
        findings = old.execute("SELECT id, state FROM findings ORDER BY id DESC").fetchall()
    names = [tool["name"] for tool in json.loads(data)["tools"]]

    with closing(SpotterStore(home)) as store:
        assert store.catalogue(Path(project), Host.CODEX) == Catalogue()
        store.keep_catalogue(Path(project), Catalogue(refreshed_at=1), Host.CODEX)

        assert names
        assert [tool.name for tool in store.catalogue(Path(project)).tools] == names
        assert store.catalogue(Path(project), Host.CODEX).refreshed_at == 1
        hooks = Path(project, ".claude/settings.local.json")
        assert store.watches() == [Watch(Path(project), Host.CLAUDE, hooks, Before(had_folder=False), None)]
        assert {audit.host for audit in store.findings()} == {Host.CLAUDE}
        assert [(audit.id, audit.state) for audit in store.findings()] == findings
