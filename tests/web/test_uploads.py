"""Transcripts dropped on a real daemon. Recordings are in tests/real/test_uploads.py."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from jarvis_fsm import ErrorCode, Jarvis, JarvisError
from jarvis_fsm.api.address import call_daemon
from tests.support.install import Install, eventually
from tests.support.uploading import begin_upload, dismiss, drop, finished, imports, upload

MIB = 2**20
VTT = "WEBVTT\n\n00:00:05.000 --> 00:00:07.500\n<v 田中>納期は金曜です。\n\n00:01:00.000 --> 00:01:02.000\n<v 鈴木>承知しました。\n"
LONG = "".join(f"田中: {number} 番目の議題です\n" for number in range(6000)).encode()


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    with Install(tmp_path_factory.mktemp("uploads")) as jarvis:
        jarvis.configure(timezone="Asia/Tokyo", dashboard={"upload_mib": 2, "upload_files": 3})
        running = jarvis.start("--dry-run")
        yield jarvis
        assert running.stop() == 0


def code_of(reply):
    status, body = reply
    return status, body["error"]["code"]


def stored(jarvis, table):
    with closing(sqlite3.connect(jarvis.home.database)) as database:
        return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def test_a_dropped_file_is_the_meeting_that_importing_it_gives_and_goes_with_it(daemon, tmp_path):
    client, modified = Jarvis(daemon.home), datetime(2026, 1, 2, 3, 4, tzinfo=UTC).timestamp()
    (path := tmp_path / "か\u3099いぎ.vtt").write_text(VTT, encoding="utf-8")
    os.utime(path, (modified, modified))

    def whole(meeting_id):
        meeting = call_daemon(daemon.home, f"meeting?meeting={meeting_id}")
        return meeting | {"id": None, "imported_at": None}, client.transcript(meeting_id, "srt")

    first, queued = (drop(daemon, path.name, VTT.encode(), modified=int(modified * 1000)) for _ in range(2))
    entry = finished(daemon, first)
    meeting = entry.pop("meeting")
    assert entry == {"id": first, "name": path.name, "state": "done", "share": 1, "problem": None}
    assert finished(daemon, queued)["meeting"] == meeting
    again = drop(daemon, "not-even-json.json", VTT.encode())
    assert imports(daemon)[again]["meeting"] == meeting == client.import_file(path).id

    assert again not in [one["id"] for one in dismiss(daemon, again)["imports"]]
    dropped = whole(meeting)
    client.forget_meeting(meeting)
    assert not {first, queued} & imports(daemon).keys()
    assert whole(client.import_file(path).id) == dropped


@pytest.mark.parametrize(
    ("name", "body", "options", "refusal"),
    [
        ("a.txt", b"", {}, (400, "nothing_heard")),
        ("a.txt", b"\n \n", {}, (400, "nothing_heard")),
        ("a.bin", bytes(range(9)) * 40, {}, (400, "unknown_format")),
        ("a.m4a", b"\x00\x00\x00\x20ftypM4A " + bytes(99), {}, (400, "bad_recording")),
        ("a.json", b'{"segments": [{"text": ', {}, (400, "bad_transcript")),
        ("\n", b"talk", {}, (400, "bad_input")),
        ("a.txt", b"talk", {"modified": "soon"}, (400, "bad_input")),
        ("a.txt", b"talk", {"headers": {"content-type": "text/plain"}}, (415, "bad_input")),
        ("a.txt", b"talk", {"headers": {"authorization": ""}}, (401, "no_token")),
        ("a.txt", b"talk", {"headers": {"origin": "http://127.0.0.1:1"}}, (403, "not_local")),
        ("unsent.wav", None, {"headers": {"content-length": str(2 * MIB + 1)}}, (413, "too_large")),
        ("chunked.wav", [bytes(MIB), bytes(MIB), b"!"], {}, (413, "too_large")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_imported_is_refused_and_not_listed(daemon, name, body, options, refusal):
    before = imports(daemon)
    assert code_of(upload(daemon, name, body, **options)) == refusal
    assert imports(daemon) == before


@pytest.mark.parametrize("lengths", [[2 * MIB], [1, 1, 1]])
def test_files_on_their_way_share_the_limits_until_their_senders_give_up(daemon, lengths):
    def refusal():
        return code_of(upload(daemon, "a.bin", bytes(300)))[1]

    eventually(lambda: refusal() == "unknown_format")
    stalled = [begin_upload(daemon, "a.wav", headers={"content-length": str(length)}) for length in lengths]
    eventually(lambda: refusal() == "too_large")
    for connection in stalled:
        connection.close()
    eventually(lambda: refusal() == "unknown_format")


def test_a_name_is_only_text_and_a_wild_time_is_now(daemon):
    name = "長" * 2000 + "/../5/6\x00\x1b\n定例.txt"
    entry = finished(daemon, drop(daemon, name, "予算は据え置きです".encode(), modified=2**53))
    assert (entry["state"], len(entry["name"]), entry["name"][-15:]) == ("done", 255, "長/../5/6 定例.txt")
    meeting = Jarvis(daemon.home).meeting(entry["meeting"])
    assert meeting.source == entry["name"][-200:]
    assert abs((meeting.start - meeting.imported_at).total_seconds()) < 600


def test_what_fails_in_the_reading_says_why_and_only_the_latest_finished_stay_listed(daemon):
    talk = '{"ts": "2020-01-01T09:00:00Z", "text": "一"}\n{"ts": "2024-01-01T09:00:00Z", "text": "二"}\n'
    entry = finished(daemon, drop(daemon, "apart.jsonl", talk.encode()))
    assert (entry["state"], entry["meeting"]) == ("failed", None)
    assert "more than a year apart" in entry["problem"]["en"]
    known = Jarvis(daemon.home).import_file(path := daemon.transcript("既知の会議です"))
    ids = [drop(daemon, "known.jsonl", path.read_bytes()) for _ in range(3)]
    assert {key: one["meeting"] for key, one in imports(daemon).items()} == dict.fromkeys(ids, known.id)
    with pytest.raises(JarvisError) as refusal:
        dismiss(daemon, entry["id"])
    assert refusal.value.code == ErrorCode.NOT_FOUND


@pytest.mark.slow
def test_dismissing_at_any_stage_stores_nothing_and_stopping_leaves_no_half_meeting(jarvis):
    running = jarvis.start("--dry-run")
    reading, waiting = drop(jarvis, "a.txt", LONG), drop(jarvis, "b.txt", "待っている会議".encode())
    assert [one["state"] for one in imports(jarvis).values()] == ["reading", "waiting"]
    dismiss(jarvis, waiting)
    assert dismiss(jarvis, reading)["imports"] == []
    assert stored(jarvis, "meetings") == 0

    storing = drop(jarvis, "a.txt", LONG)
    eventually(lambda: stored(jarvis, "meetings"))
    dismiss(jarvis, storing)
    assert (stored(jarvis, "meetings"), jarvis.files_holding("番目の議題")) == (0, [])

    drop(jarvis, "a.txt", LONG)
    eventually(lambda: stored(jarvis, "meetings"))
    assert running.stop() == 0
    assert [meeting.lines for meeting in Jarvis(jarvis.home).meetings()] == [6000]
    assert jarvis.state()["imports"] == []
