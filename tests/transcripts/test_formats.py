"""Transcripts as other tools save them."""

import json
import os
from datetime import timedelta

import pytest

from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.transcripts.files import LARGEST_BYTES, parse_whole, read_entries
from jarvis_fsm.transcripts.follower import Follower
from tests.support.room import TOKYO

SAID = [("会議を始めます", 1.5, 3), ("ジャービス、予定を教えて", 3661, 3664.25)]
SRT = "1\n00:00:01,500 --> 00:00:03,000\n会議を\n<i>始めます</i>\n\n2\n01:01:01,000 --> 01:01:04,250\n田中: ジャービス、予定を教えて\n"
VTT = """WEBVTT - 定例
Kind: captions

NOTE
ジャービス、これは読まないで

STYLE
::cue { color: red }

intro
00:01.500 --> 00:03.000 align:start
会議を<00:02.000><c>始めます</c>

01:01:01.000 --> 01:01:04.250
<v.loud 田中>ジャービス、予定を教えて</v>
"""
WHISPER_CPP = {
    "systeminfo": "AVX = 1",
    "transcription": [
        {"offsets": {"from": start * 1000, "to": end * 1000}, "text": f" {text}"} for text, start, end in SAID
    ],
}
OPENAI = {"text": "…", "segments": [{"start": start, "end": end, "text": text} for text, start, end in SAID]}
FILES = {
    "talk.SRT": SRT,
    "tight.srt": SRT.replace("\n\n", "\n"),
    "cues.txt": SRT,
    "talk.Vtt": VTT,
    "whisper.txt": "\n[00:00:01.500 --> 00:00:03.000]  会議を始めます\n[01:01:01.000 --> 01:01:04.250]   ジャービス、予定を教えて\n",
    "whisper.JSON": json.dumps(WHISPER_CPP, indent="\t", ensure_ascii=False),
    "openai.json": json.dumps(OPENAI),
    "list.json": json.dumps(OPENAI["segments"]),
}


def summary(entries):
    return [(entry.text, *(offset / timedelta(seconds=1) for offset in entry.offsets)) for entry in entries]


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp932", "\r\n")]
)
@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_talk_read_whole_or_followed(tmp_path, name, encoding, line_end):
    path = tmp_path / name
    path.write_text(FILES[name], encoding=encoding, newline=line_end)
    os.utime(path, (0, 0))
    assert summary(read_entries(path, TOKYO)) == SAID
    followed = list(Follower(path, TOKYO, None).poll())
    assert summary(entry for entry, _ in followed) == SAID
    for done, (_, bookmark) in enumerate(followed, 1):
        assert summary(entry for entry, _ in Follower(path, TOKYO, bookmark).poll()) == SAID[done:]


@pytest.mark.parametrize("name", ["talk.SRT", "talk.Vtt"])
def test_a_cue_names_its_speaker(tmp_path, name):
    (tmp_path / name).write_text(FILES[name], encoding="utf-8")
    assert [entry.speaker for entry in read_entries(tmp_path / name, TOKYO)] == [None, "田中"]


@pytest.mark.parametrize("name", [name for name in FILES if name != "cues.txt"])  # its first line is just "1"
def test_a_file_written_a_byte_at_a_time_gives_each_entry_once_and_whole(tmp_path, name):
    path, entries = tmp_path / name, []
    follower = Follower(path, TOKYO, None)
    with path.open("wb", buffering=0) as file:
        for byte in FILES[name].encode():
            file.write(bytes([byte]))
            entries += [entry for entry, _ in follower.poll()]
    os.utime(path, (0, 0))
    assert summary(entries + [entry for entry, _ in follower.poll()]) == SAID


def test_lines_written_just_before_a_rotation_are_not_lost(tmp_path):
    path = tmp_path / "talk.txt"
    path.write_text("one\n")
    follower = Follower(path, TOKYO, None)
    assert len(list(follower.poll())) == 1
    with path.open("a") as file:
        file.write("two\n")
    path.rename(tmp_path / "talk.txt.1")
    path.write_text("three\n")
    assert [entry.text for entry, _ in follower.poll()] == ["two", "three"]


def test_a_file_saved_in_place_with_one_more_line_repeats_nothing(tmp_path):
    path, texts = tmp_path / "talk.txt", []
    follower = Follower(path, TOKYO, None)
    for content in ("one\n", "", "one\ntwo\n"):
        path.write_text(content)
        texts += [entry.text for entry, _ in follower.poll()]
    assert texts == ["one", "two"]


def test_a_bad_cue_is_reported_by_number_and_the_rest_is_read(jarvis):
    (jarvis.folder / "talk.srt").write_text(SRT.replace("00:00:01,500", "0x"), encoding="utf-8")
    done = jarvis("replay", "talk.srt")
    assert "talk.srt:2: expected times" in done.stderr
    assert "answered" in done.stdout


def test_a_recordings_offsets_decide_what_is_joined(jarvis):
    cues = "00:00:01,000 --> 00:00:02,000\nジャービス\n\n00:00:{0},000 --> 00:00:{0},900\n予定を教えて\n"
    for second, fired in (("05", True), ("30", False)):
        (jarvis.folder / "talk.srt").write_text(cues.format(second), encoding="utf-8")
        assert ("answered" in jarvis("replay", "talk.srt").stdout) is fired


def test_a_broken_document_or_an_oversized_file_is_refused(tmp_path):
    path = tmp_path / "talk.json"
    path.write_text(FILES["whisper.JSON"][:-20], encoding="utf-8")
    with pytest.raises(JarvisError, match=r"talk.json:\d+: not valid JSON"):
        read_entries(path, TOKYO)
    os.truncate(path, LARGEST_BYTES + 1)
    with pytest.raises(JarvisError, match="larger than 64 MiB"):
        read_entries(path, TOKYO)


@pytest.mark.parametrize("name", ["talk.json", "talk.txt", "stdin"])
@pytest.mark.parametrize("characters", [10_900, 10_921, 10_950, 30_000])
def test_whispers_segments_are_found_however_much_text_comes_before_them(name, characters):
    data = json.dumps(OPENAI | {"text": "あ" * characters}).encode()
    assert summary(parse_whole(name, data, TOKYO)) == SAID
