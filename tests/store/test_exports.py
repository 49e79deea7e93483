import json
import shutil
from zoneinfo import ZoneInfo

import pytest

from jarvis_fsm.core import events
from jarvis_fsm.system.home import Home


@pytest.fixture
def folder(room, tmp_path):
    room.home = Home(tmp_path)
    room.restart()
    room.hear("予算は300万円です", speaker="田中", seconds=2)
    room.answer("ジャービス、まとめて", answer="- 予算は300万円", tokens=73)
    room.answer("ジャービス、天気は", answer="晴れ")
    room.hear("呼んでない")
    return room.home.data


def records(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_files_are_kept_current(folder):
    assert [(row["id"], row["tokens"], row["mode"]) for row in records(folder / "tokens.jsonl")] == [
        (1, 73, "standby"),
        (2, 1000, "standby"),
    ]
    first = records(folder / "transcripts/2026-05-05.jsonl")[0]
    assert (first["ts"], first["end"], first["speaker"]) == (
        "2026-05-05T09:59:58+09:00",
        "2026-05-05T10:00:00+09:00",
        "田中",
    )
    last = records(folder / "action_log.jsonl")[-1]
    assert (
        last.items()
        >= {
            "v": 1,
            "event": "transition",
            "machine": "fire",
            "id": 2,
            "from": "posted",
            "to": "retracted",
        }.items()
    )
    meeting = (folder / "live_meeting_2026-05-05.md").read_text(encoding="utf-8")
    assert "## 10:00:00 まとめて\n\n- 予算は300万円" in meeting
    assert "## 10:00:00 ~~天気は~~\n\n~~晴れ~~" in meeting


def test_export_rebuilds_every_day_byte_for_byte(room, folder):
    room.wait(days=3)
    room.answer()
    before = contents(folder)
    shutil.rmtree(folder)
    room.send(events.Export())
    assert contents(folder) == before
    assert folder / "live_meeting_2026-05-08.md" in before


def test_a_start_mends_files_torn_by_a_crash(room, folder):
    before = contents(folder)
    for path, data in before.items():
        if path.name != "ng_patterns.md":  # the owner writes there too, so Jarvis only replaces it whole
            path.write_bytes(data[: len(data) * 2 // 3])
    room.restart()
    assert contents(folder) == before


def test_an_export_that_cannot_be_written_stops_nothing_and_catches_up(room, folder):
    (folder / "tokens.jsonl").unlink()
    (folder / "tokens.jsonl").mkdir()
    room.answer()
    (folder / "tokens.jsonl").rmdir()
    room.answer()
    assert [row["id"] for row in records(folder / "tokens.jsonl")] == [1, 2, 3, 4]


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Pacific/Pago_Pago"])
def test_after_a_change_of_time_zone_export_gives_each_line_and_card_once(room, folder, zone):
    room.set("zone", ZoneInfo(zone))
    room.send(events.Export())
    assert [path.name for path in (*folder.glob("transcripts/*"), *folder.glob("*.md"))] == [
        "2026-05-04.jsonl",
        "live_meeting_2026-05-04.md",
    ]
    assert [row["seq"] for row in records(folder / "transcripts/2026-05-04.jsonl")] == [1, 2, 3, 4]
