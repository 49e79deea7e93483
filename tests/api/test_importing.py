import json
import os
import sqlite3
from datetime import UTC, datetime, timedelta

import av
import numpy as np
import pytest

from jarvis_fsm import ErrorCode, Jarvis, JarvisError
from jarvis_fsm.audio.recording import Recording
from jarvis_fsm.core import events
from jarvis_fsm.model.talk import Utterance
from jarvis_fsm.store import index
from jarvis_fsm.transcripts.dating import APART
from tests.support.room import START, TOKYO

VTT = "WEBVTT\n\n00:00:05.000 --> 00:00:07.500\n<v 田中>納期は金曜です。\n\n00:01:00.000 --> 00:01:02.000\n<v 鈴木>1 &lt; 2*3*4 --&gt; #です。\n"
DATED = '{"ts": "2026-03-01T09:00:00+09:00", "text": "おはよう"}\n日付のない行\n{"ts": "2026-03-01T09:10:00+09:00", "text": "以上"}\n'
MODIFIED = datetime(2026, 1, 2, 3, 4, tzinfo=TOKYO)


@pytest.fixture
def client(jarvis):
    jarvis.configure(timezone="Asia/Tokyo")
    return Jarvis(jarvis.home)


@pytest.fixture
def saved(tmp_path):
    def save(name="talk.vtt", text=VTT, modified=MODIFIED):
        (path := tmp_path / name).write_text(text, encoding="utf-8")
        os.utime(path, (modified.timestamp(),) * 2)
        return path

    return save


@pytest.mark.parametrize(
    ("name", "text", "at", "start", "seconds"),
    [
        ("2026-02-01.jsonl", DATED, START, START, 600),
        ("2026-02-01.jsonl", DATED, None, datetime(2026, 3, 1, 9, tzinfo=TOKYO), 600),
        ("2026-02-01 1030.vtt", VTT, None, datetime(2026, 2, 1, 10, 30, tzinfo=TOKYO), 62),
        ("talk.vtt", VTT, None, MODIFIED, 62),
        ("talk.vtt", VTT, START.astimezone(TOKYO).replace(tzinfo=None), START, 62),
    ],
    ids=["at", "own dates", "name", "modified", "at with no zone"],
)
def test_the_start(client, saved, name, text, at, start, seconds):
    meeting = client.import_file(saved(name, text), at=at)
    assert (meeting.start, meeting.end, meeting.source) == (start, start + timedelta(seconds=seconds), name)


def test_a_file_that_was_just_saved_does_not_end_in_the_future(client, saved):
    assert client.import_file(saved(modified=datetime.now(UTC))).end <= datetime.now(UTC)


@pytest.mark.parametrize(
    ("written", "expected"), [("2026-05-05T01:00:00Z", START), ("1970-01-01T00:00:01Z", None)]
)
def test_a_recording_has_its_own_date_unless_its_clock_was_never_set(tmp_path, written, expected):
    with av.open(path := tmp_path / "memo.m4a", "w") as container:
        container.metadata["creation_time"] = written
        stream = container.add_stream("aac", 16000, layout="mono")
        frame = av.AudioFrame.from_ndarray(np.zeros((1, 16000), np.float32), "fltp", "mono")
        frame.sample_rate = 16000
        container.mux([*stream.encode(frame), *stream.encode(None)])
    assert Recording(path).made_at == expected


def test_the_same_content_is_imported_once_and_an_old_one_can_be_searched(client, saved):
    first = client.import_file(saved(), title=" 定例\x1b\n会議 ")
    assert (first.title, first.speakers, first.lines) == ("定例 会議", ["田中", "鈴木"], 2)
    assert client.import_file(saved("copy.vtt"), at=START, title="別名") == first
    assert (client.meetings(), [hit.meeting for hit in client.search("納期")]) == ([first], [first.id])


def test_repeated_lines_stay_and_stock_phrases_go(client, saved):
    client.import_file(saved("talk.txt", "はい\nはい\nご視聴ありがとうございました\n以上です\n"))
    assert [json.loads(row)["text"] for row in client.transcript("last", "jsonl").splitlines()] == [
        "はい",
        "はい",
        "以上です",
    ]


def test_an_import_that_fails_half_way_leaves_nothing(client, saved, monkeypatch):
    def add_line(connection, line):
        if line.id == 2:
            raise sqlite3.DatabaseError("disk trouble")

    with monkeypatch.context() as patch, pytest.raises(JarvisError, match="disk trouble"):  # noqa: PT012
        patch.setattr(index, "add_line", add_line)
        client.import_file(saved())
    assert (client.meetings(), list(client.home.data.glob("transcripts/*"))) == ([], [])
    assert client.import_file(saved()).lines == 2


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("empty.txt", "\n\n", ErrorCode.NOTHING_HEARD),
        ("broken.m4a", "not a recording", ErrorCode.BAD_RECORDING),
        ("years.jsonl", DATED.replace("2026", "2020", 1), ErrorCode.BAD_TRANSCRIPT),
        ("long.txt", "あ\n" * 50_001, ErrorCode.TOO_LARGE),
    ],
    ids=lambda value: value[:12],
)
def test_a_refusal_names_the_file(client, saved, name, text, code):
    with pytest.raises(JarvisError, match=name) as refusal:
        client.import_file(saved(name, text))
    assert (refusal.value.code, client.meetings()) == (code, [])


@pytest.mark.parametrize("kind", ["txt", "srt", "vtt", "jsonl"])
def test_a_transcript_that_is_taken_out_reads_back_the_same(client, saved, kind):
    first = client.import_file(saved())
    again = client.import_file(saved(f"again.{kind}", client.transcript(first.id, kind) + "\n"))
    lines = [client.transcript(meeting.id, "txt").replace("→", "-->") for meeting in (first, again)]
    assert (
        lines
        == [
            "[2026-01-02 03:04:05] 田中: 納期は金曜です。\n[2026-01-02 03:05:00] 鈴木: 1 < 2*3*4 --> #です。\n"
        ]
        * 2
    )


def test_talk_stays_text_in_markdown(client, saved):
    client.import_file(saved(), title="<b>定例</b>")
    assert client.transcript().split("\n\n") == [
        r"# \<b\>定例\</b\>",
        "03:04:05 **田中**: 納期は金曜です。",
        "03:05:00 **鈴木**: 1 \\< 2\\*3\\*4 --\\> \\#です。\n",
    ]


def test_renaming_a_speaker_reaches_search_and_the_exported_transcript(jarvis, client, saved):
    client.import_file(saved())
    assert client.rename_speaker("last", "田中", "山田").speakers == ["山田", "鈴木"]
    assert ([hit.text for hit in client.search("山田")], client.search("田中")) == (
        ["山田: 納期は金曜です。"],
        [],
    )
    assert [line["speaker"] for line in jarvis.exported("transcripts/2026-01-02.jsonl")] == ["山田", "鈴木"]


def test_a_long_transcript_with_no_times_is_recalled_although_it_all_falls_in_one_second(room):
    filler = [
        f"発言{number}。" + "".join(chr(0x8C00 + number + at) for at in range(200)) for number in range(60)
    ]
    times = (room.now - timedelta(minutes=1) + number * APART for number in range(61))
    talk = [
        Utterance(text, at, at, "talk.txt")
        for text, at in zip(["納期は11月14日です", *filler], times, strict=True)
    ]
    room.send(events.ImportMeeting(tuple(talk), talk[0].start, "talk.txt", "digest"))
    room.ask("納期はいつ？", "last")
    assert ("11月14日" in room.prompt, "発言30。" in room.prompt) == (True, False)
