"""A followed file or folder, with the real engine and store behind it."""

import asyncio
import json
import os
from datetime import timedelta

import pytest

from jarvis_fsm.core import events
from jarvis_fsm.daemon.inputs.text import FollowedFolder, FollowedTranscript
from jarvis_fsm.model.config import LONG_AGO
from jarvis_fsm.model.talk import TRAIL_PAGE
from jarvis_fsm.system import encoding

SECRET, CALL, NEW = "買収額は12億円で合意しました", "ジャービス、予定を教えて", "新しい議題に移ります"
TALK = ["おはようごさいます", "資料は配りました", CALL, SECRET]


class Following:
    """A sink on the room's engine, and an input that is polled when the test says."""

    is_held_up = False

    def __init__(self, room, path):
        self.room, self.path, self.input = room, path, None
        self.start()

    def start(self, path=None):
        if self.input:
            self.input.close()
        self.room.restart()
        path = path or self.path
        self.input = (FollowedFolder if path.is_dir() else FollowedTranscript)(path)

    def write(self, text, mode="w", path=None, codec="utf-8"):
        self.room.wait(seconds=2)
        with (path := path or self.path).open(mode + "b") as file:
            file.write(text.encode(codec) if isinstance(text, str) else text)
        os.utime(path, (self.room.now.timestamp(),) * 2)
        self.room.wait(seconds=1)

    def poll(self):
        """The alert, in English."""
        problem = asyncio.run(self.input.poll(self))
        return problem and problem.en

    def forget(self):
        self.room.send(events.Forget(LONG_AGO, self.room.now + timedelta(seconds=1)))

    @property
    def stored(self):
        lines = self.room.store.lines_between(LONG_AGO, self.room.now + timedelta(days=1))
        return [line.utterance.text for line in lines]

    @property
    def settings(self):
        return self.room.settings

    @property
    def paused(self):
        return self.room.paused

    def submit(self, event, bookmark=None):
        return self.room.engine.apply(event, self.room.now, bookmark)

    def bookmark(self, path):
        return self.room.store.bookmark(path)

    def was_paused(self, at):
        return self.room.store.saved_state().was_paused(at)


@pytest.fixture
def file(room, tmp_path):
    following = Following(room, tmp_path / "t.txt")
    yield following
    following.input.close()


@pytest.fixture
def folder(file, tmp_path):
    file.path = tmp_path
    file.start()
    return file


def plain(texts):
    return "".join(f"{text}\n" for text in texts)


def document(texts):
    return json.dumps([{"text": text} for text in texts])


@pytest.mark.parametrize(("layout", "restarts"), [(plain, False), (plain, True), (document, True)])
@pytest.mark.parametrize(
    "edited",
    [
        ["おはようございます。", *TALK[1:]],
        [*TALK[:3], "買収額は120億円で合意しました"],
        ["題名", *TALK],
        TALK[1:],
        TALK[:3],
    ],
    ids=["first mended", "last mended", "one put above", "first deleted", "last deleted"],
)
def test_after_an_edit_only_new_lines_are_heard(file, edited, layout, restarts):
    file.write(layout(TALK))
    file.poll()
    file.forget()
    if restarts:
        file.start()
    file.write(layout([*edited, NEW]))
    file.poll()
    assert (file.stored, len(file.room.fires)) == ([NEW], 1)


def test_an_edit_is_seen_through_after_any_number_of_lines_and_the_store_holds_none_of_their_words(file):
    talk = [f"議題{number}の予算です" for number in range(TRAIL_PAGE + 3)]
    file.write(plain(talk))
    file.poll()
    file.forget()
    file.start()
    file.write(plain([*talk[:5], NEW]))
    file.poll()
    assert file.stored == [NEW]
    assert not any(
        "予算" in data for (data,) in file.room.store._connection.execute("SELECT data FROM state")
    )


def test_a_file_that_is_caught_half_saved_repeats_nothing(file):
    for texts in (TALK, TALK[:2], [*TALK, NEW]):
        file.write(plain(texts))
        file.poll()
    assert file.stored == [*TALK, NEW]


def test_a_new_meeting_in_the_same_file_is_heard_though_it_repeats_a_call(file):
    for texts in (TALK, [CALL]):
        file.write(plain(texts))
        file.poll()
    assert file.stored == [*TALK, CALL]


@pytest.mark.parametrize("other_path", ["x/../t.txt", "link.txt"])
def test_a_file_is_the_same_by_any_path(file, tmp_path, other_path):
    (tmp_path / "x").mkdir()
    (tmp_path / "link.txt").symlink_to(file.path)
    file.write(plain(TALK))
    file.poll()
    file.forget()
    file.start(tmp_path / other_path)
    file.write(plain([NEW]), "a")
    file.poll()
    assert file.stored == [NEW]


def test_what_is_written_during_a_pause_is_skipped_though_no_daemon_saw_it(file):
    file.write("最初です\n")
    file.poll()
    file.write("止める前です\n", "a")
    file.room.send(events.Pause(True))
    file.write(plain([SECRET]), "a")
    file.room.send(events.Pause(False))
    file.write(plain([NEW]), "a")
    file.start()
    file.poll()
    assert file.stored == ["最初です", "止める前です", NEW]


def test_a_file_that_was_begun_during_a_pause_is_skipped_too(file):
    file.room.send(events.Pause(True))
    file.write(plain([SECRET]))
    file.room.send(events.Pause(False))
    file.start()
    file.poll()
    file.write(plain([NEW]), "a")
    file.poll()
    assert file.stored == [NEW]


def test_lines_that_are_all_skipped_are_an_alert_until_one_is_heard(file):
    bad = '{"ts": "noon", "text": "はい"}\n'
    file.write(bad)
    assert "t.txt:1: “ts” is" in file.poll()
    file.write(plain([NEW]) + bad, "a")
    assert file.poll() is None
    file.write(bad * 2, "a")
    assert "Every line is being skipped" in file.poll()


def test_a_file_that_is_gone_is_an_alert_until_it_returns(file):
    file.write("最初です\n")
    file.poll()
    file.write("最後です\n", "a")
    file.path.unlink()
    assert all("t.txt is gone. Put it back" in file.poll() for _ in range(2))
    file.write(plain([NEW]))
    assert (file.poll(), file.stored) == (None, ["最初です", "最後です", NEW])


def test_a_folder_says_when_it_has_nothing_for_today_and_when_the_talk_goes_to_another_file(folder):
    assert "no file for today" in folder.poll()
    folder.write(plain([NEW]), path=folder.path / "2026-05-05.txt")
    assert (folder.poll(), folder.stored) == (None, [NEW])
    folder.write("はい\n", path=folder.path / "meeting.txt")
    assert "meeting.txt is being written but not heard. Put today's date, 2026-05-05," in folder.poll()


@pytest.mark.parametrize("codec", ["utf-8", "cp932", "utf-16-le"])
def test_an_ascii_start_may_go_on_in_japanese_that_is_cut_anywhere(file, codec):
    file.write("Good morning\n", codec=codec)
    for byte in plain([NEW, "はい"]).encode(codec):
        file.poll()
        file.write(bytes([byte]), "a")
    assert (file.poll(), file.stored) == (None, ["Good morning", NEW, "はい"])


def test_a_followed_file_in_another_encoding_is_an_alert_and_is_heard_once_it_is_saved_again(file):
    file.write(plain(TALK), codec="euc-jp")
    assert all("its encoding is not" in file.poll() for _ in range(2))
    file.write(plain(TALK))
    assert (file.poll(), file.stored) == (None, TALK)


def test_the_encoding_is_not_told_again_as_the_file_grows(file, monkeypatch):
    file.write(plain(TALK), codec="cp932")
    file.poll()
    file.start()
    monkeypatch.setattr(encoding, "_CANDIDATES", ["which chardet would refuse"])
    file.write(b"\xff\xff\x81\n" + "了解\n".encode("cp932"), "a")
    assert (file.poll(), file.stored) == (None, [*TALK, "了解"])
