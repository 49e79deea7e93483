import os

import pytest

from jarvis_fsm.model.talk import Opinion
from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.transcripts.entry import Entry
from jarvis_fsm.transcripts.follower import Follower
from jarvis_fsm.transcripts.formats.one_per_line import parse_line
from jarvis_fsm.transcripts.lines import LineReader
from tests.support.room import START, TOKYO


@pytest.mark.parametrize(
    "ts",
    [
        '"2026-05-05T10:00:00+09:00"',
        '"2026-05-05T01:00:00Z"',
        '"2026-05-05 10:00:00"',
        '"2026/05/05 10:00:00"',
        "1777942800",
        "1777942800000",
    ],
)
def test_times_in_these_forms_mean_the_same(ts):
    assert parse_line(f'{{"ts": {ts}, "text": " はい ", "speaker": "田中"}}', TOKYO) == Entry(
        "はい", START, None, "田中"
    )


@pytest.mark.parametrize(
    "line",
    [
        '{"text": "途中',
        '{"ts": "x", "text": "a"}',
        '{"ts": 12.5, "text": "a"}',
        '{"ts": 1777942800000000, "text": "a"}',
        '{"text": 1}',
    ],
)
def test_a_bad_line_is_refused_rather_than_guessed_at(line):
    with pytest.raises(JarvisError):
        parse_line(line, TOKYO)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("size", [4, 7, 1000])
def test_lines_come_out_the_same_in_any_encoding_and_any_pieces(encoding, size):
    data, reader = '{"text": "上の表"}\r\n\r\n{broken\n最後の行'.encode(encoding), LineReader("talk", TOKYO)
    entries = [entry for at in range(0, len(data), size) for entry in reader.feed(data[at : at + size])]
    assert [entry.text for entry in (*entries, *reader.finish())] == ["上の表", "最後の行"]
    assert (reader.skipped, reader.line_number, reader.offset) == (1, 4, len(data))


def test_an_endless_line_is_skipped_without_being_held():
    reader = LineReader("talk", TOKYO)
    for _ in range(100):
        assert list(reader.feed(b"x" * 65536)) == []
    assert len(reader.unfinished) < 400_000
    assert [entry.text for entry in reader.feed(b"x\nnext\n")] == ["next"]


def texts(follower):
    return [entry.text for entry, _ in follower.poll()]


def test_a_followed_file_gives_each_line_once_and_waits_for_half_a_line(tmp_path):
    path = tmp_path / "talk.jsonl"
    path.write_text('one\n{"text": "t')
    follower = Follower(path, TOKYO, None)
    assert texts(follower) == ["one"]
    with path.open("a") as file:
        file.write('wo"}\nthree')
    assert texts(follower) == ["two"]
    os.utime(path, (0, 0))
    assert texts(follower) == ["three"]
    assert texts(follower) == []


def test_a_bookmark_carries_on_and_a_replaced_file_starts_again(tmp_path):
    path = tmp_path / "talk.txt"
    path.write_text("one\ntwo\n")
    (_, bookmark), _ = Follower(path, TOKYO, None).poll()
    follower = Follower(path, TOKYO, bookmark)
    assert texts(follower) == ["two"]
    path.unlink()
    assert texts(follower) == []
    path.write_text("a longer first line\n")
    assert texts(follower) == ["a longer first line"]


def test_colour_codes_and_padding_are_no_part_of_the_talk():
    assert parse_line("\x1b[38;5;196mジャー\x1b[0m\x1b[38;5;82mビス\x1b[0m\x00", TOKYO) == Entry("ジャービス")


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ('[{"start": 0, "spelling": "ダービス", "score": -1}]', (Opinion(0, "ダービス", -1.0),)),
        ('[{"start": 0, "spelling": "\\ud800", "score": -1, "new": 1}]', (Opinion(0, "\ufffd", -1.0),)),
        ('[{"start": 0, "spelling": null, "score": -1}]', ()),
        ('[{"\\ud800": 0}]', ()),
        ('["agree"]', ()),
        ("3", ()),
    ],
)
def test_scores_for_the_name_are_read_back_and_another_tools_opinions_are_ignored(written, read):
    assert parse_line(f'{{"text": "はい", "opinions": {written}}}', TOKYO) == Entry("はい", opinions=read)
