"""Homes as released versions wrote them, in `tests/data/homes/`. They are never edited; each release with a new schema adds another."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from jarvis_fsm.api.address import call_daemon
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.states import FireState
from jarvis_fsm.review.store import ReviewStore
from jarvis_fsm.spotter.store import SpotterStore
from jarvis_fsm.store.database import open_for_writing
from jarvis_fsm.store.store import Store
from tests.support.install import DATA

HOMES = sorted((DATA / "homes").iterdir())


def test_each_tasks_fields_move_into_its_details(tmp_path):
    shutil.copy(HOMES[0] / "data/jarvis.db", tmp_path)
    with closing(Store(open_for_writing(tmp_path / "jarvis.db"))) as store:
        fires = store.remembered_fires()
        look_up, minutes = (
            next(fire for fire in fires if fire.task == task) for task in ("look_up", "minutes")
        )
        assert (look_up.details["sources"][0]["title"], minutes.about) == ("暦", minutes.covered)
        assert store.fires_before(set(FireState), look_up.spoken_at + timedelta(milliseconds=1), 1) == [
            look_up
        ]


@pytest.mark.parametrize("written", HOMES, ids=lambda path: path.name)
def test_it_opens_whole(jarvis, written):
    shutil.copytree(written, jarvis.home.root)
    exports = sorted(path.relative_to(written / "data") for path in (written / "data").rglob("*.jsonl"))
    for export in exports:
        (jarvis.home.data / export).unlink()
    jarvis("rules", "check")
    jarvis("export")
    assert len(exports) == 4
    for export in exports:
        then = [
            json.loads(line) for line in (written / "data" / export).read_text(encoding="utf-8").splitlines()
        ]
        now = jarvis.exported(export)[: len(then)]
        assert [{key: record[key] for key in old} for record, old in zip(now, then, strict=True)] == then

    jarvis.start("--dry-run")
    fires = call_daemon(jarvis.home, "fires?day=2026-05-05")["fires"]
    assert [fire["state"] for fire in fires] == ["posted"] * 2 + ["retracted"] * 5 + [
        "ignored",
        "failed",
        "posted",
        "posted",
    ]
    assert (fires[1]["sources"][0]["title"], fires[-2]["passages"][0]["text"], fires[-1]["task"]) == (
        "暦",
        "田中: 納期は11月14日です",
        "minutes",
    )
    assert jarvis.state()["paused"]
    assert len(jarvis.json("search", "11月")) == 2
    assert [(rule["pattern"], len(rule["evidence"])) for rule in jarvis.json("rules", "learned")] == [
        ("カレー", 5)
    ]
    with closing(SpotterStore(jarvis.home)) as spotter, closing(ReviewStore(jarvis.home)) as reviews:
        assert [tool.name for tool in spotter.catalogue(Path("/project")).tools] == list(
            spotter.undelivered("one")[0].tools
        )
        assert [fix.subject for fix in reviews.latest("/project", "feature").commits] == [
            "fix(staff): a-fault"
        ]


def test_lines_and_answers_are_indexed_again_with_numbers_by_value(tmp_path):
    shutil.copy(HOMES[0] / "data/jarvis.db", tmp_path)
    rows = "SELECT rowid, source FROM words"
    with closing(sqlite3.connect(tmp_path / "jarvis.db")) as released:
        before = released.execute(rows).fetchall()
    connection = open_for_writing(tmp_path / "jarvis.db")
    with closing(Store(connection)) as store:
        assert connection.execute(rows).fetchall() == before
        assert {row % 2 for row, _ in before} == {0, 1}
        ever = TimeSpan(datetime(2026, 1, 1, tzinfo=UTC), datetime(2027, 1, 1, tzinfo=UTC))
        texts = [store.passage(row).text for row in store.find([["十一月十四日"], ["田中"]], ever, 9)]
        assert texts == ["田中: 納期は11月14日です"]
