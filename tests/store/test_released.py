"""Homes as released versions wrote them, in `tests/data/homes/`. They are never edited; each release with a new schema adds another."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from jarvis_fsm.api.address import call_daemon
from jarvis_fsm.core import events
from jarvis_fsm.model.meeting import Attendance
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.states import FireState, Mode
from jarvis_fsm.review.store import ReviewStore
from jarvis_fsm.spotter.store import SpotterStore
from jarvis_fsm.store.database import open_for_writing
from jarvis_fsm.store.migrations import MIGRATIONS, VERSION, migrate
from jarvis_fsm.store.store import Store
from tests.support.install import DATA
from tests.support.meeting import chat, meet

HOMES = sorted((DATA / "homes").iterdir())


def test_this_schema_has_a_home():
    assert DATA / "homes" / str(VERSION) in HOMES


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
    heard, *imported = jarvis.json("meetings")
    assert heard["minutes_id"] == fires[-1]["id"]
    assert [(one["title"], one["speakers"]) for one in imported] == [("採用面談", ["鈴木", "佐藤"])] * (
        written.name != "1"
    )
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


def test_the_migration_groups_stored_talk_as_jarvis_does_while_it_listens(room):
    chat(room, speaker="田中")
    room.send(events.ChooseMode(Mode.MEETING))
    room.wait(seconds=1)
    chat(room, 2)
    room.send(events.ChooseMode(Mode.STANDBY))
    room.wait(seconds=1)
    chat(room, 6)
    room.answer()
    room.wait(minutes=14)
    room.ask("天気は？")
    room.wait(minutes=14)
    chat(room, 4)
    room.wait(minutes=15)
    meet(room, 2)

    released = sqlite3.connect(":memory:")
    migrate(released, MIGRATIONS[:1])
    for table, columns in {"lines": "id, spoken_at, data", "log": "id, at, spoken_at, data"}.items():
        for row in room.store._connection.execute(f"SELECT {columns} FROM {table}"):
            released.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
    migrate(released)
    with closing(Store(released)) as store:
        assert store.meetings.all() == room.store.meetings.all()
        assert [store.meetings.attendance(one.span) for one in store.meetings.all()] == [
            Attendance(5, ("田中",)),
            Attendance(2, ()),
            Attendance(7, ()),
            Attendance(2, ()),
        ]
