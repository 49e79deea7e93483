"""A full disk, at each write in turn, and a damaged store."""

import errno
import json
import os
import resource
import sqlite3
import sys
from collections import Counter
from contextlib import closing
from datetime import timedelta
from itertools import count

import pytest

from jarvis_fsm.api.engine import Engine
from jarvis_fsm.core import events
from jarvis_fsm.core.effects import StartAgent
from jarvis_fsm.daemon.event_buffer import EventBuffer
from jarvis_fsm.model.answer import Outcome, Usage
from jarvis_fsm.model.states import Account, Mode
from jarvis_fsm.model.talk import Origin, Utterance
from jarvis_fsm.settings.defaults import install_defaults
from jarvis_fsm.store.database import FileConnection, open_for_writing
from jarvis_fsm.store.store import Store
from jarvis_fsm.system.home import Home
from tests.support.install import ECHO_REQUEST
from tests.support.room import START, changed, tokyo_settings

SETTINGS = changed(tokyo_settings(), "rules.learning.false_fires", 1)
TALK = ("ジャービス、会議モード", "ジャービス、予定を教えて", "ジャービス、カレーを頼んで", "呼んでない")

EARLIER = START - timedelta(hours=2)
IMPORTED = tuple(
    Utterance(f"内緒の話その{number}です", at, at, "file", Origin.RECORDING)
    for number, at in enumerate(EARLIER + timedelta(seconds=seconds) for seconds in range(0, 60, 10))
)
IMPORT_MINUTES_AND_FORGET = (
    events.ImportMeeting(IMPORTED, EARLIER, "file", "digest", first_batch=3),
    events.ImportMore(1, IMPORTED[3:], is_last=True),
    events.WriteMinutes(meeting=1),
    events.ForgetMeeting(1),
)


class Disk:
    """It fills up at one chosen write, of the store or of a file, and stays full until it is freed."""

    def __init__(self, fills_at):
        self._writes_left, self.full, self.filled = fills_at, False, False

    def write(self, error):
        self._writes_left -= 1
        if self._writes_left == 0:
            self.full = self.filled = True
        if self.full:
            raise error


class FailingConnection(FileConnection):
    disk = None

    def __exit__(self, kind, *rest):
        if kind is None and self.in_transaction and self.disk:
            error = sqlite3.OperationalError("database or disk is full")
            error.sqlite_errorcode = sqlite3.SQLITE_FULL
            try:
                self.disk.write(error)
            except sqlite3.Error:
                self.rollback()
                raise
        return super().__exit__(kind, *rest)


def hold_a_meeting(home, disk, monkeypatch, afterwards):
    """Returns the fires that an agent was started for, and every file's content."""
    install_defaults(home)
    asked, os_open = [], os.open

    def failing_open(path, flags, *rest):
        descriptor = os_open(path, flags, *rest)
        try:
            disk.write(OSError(errno.ENOSPC, "No space left on device"))
        except OSError:
            os.close(descriptor)
            if flags & os.O_EXCL:
                os.unlink(path)  # noqa: PTH108
            raise
        return descriptor

    def run(effects):
        for start in (effect for effect in effects if isinstance(effect, StartAgent)):
            assert store.fire(start.fire_id).reservation, "paid work that the store does not know of"
            asked.append(start.fire_id)
            replies.append(events.AgentFinished(start.fire_id, Outcome("回答", Usage(input_tokens=100))))

    with monkeypatch.context() as patch:
        patch.setattr("jarvis_fsm.store.database.FileConnection", FailingConnection)
        with closing(connection := open_for_writing(home.database)):
            connection.execute("PRAGMA synchronous = OFF")
            connection.disk, store, replies = disk, Store(connection), []
            patch.setattr(os, "open", failing_open)
            intake = EventBuffer(Engine(SETTINGS, store, START, home), run)
            for event in (
                events.Started(Account.LIVE),
                *(events.Heard(Utterance(text, START, START, "test")) for text in TALK),
                *afterwards,
            ):
                replies.append(event)
                while replies:
                    intake.submit(replies.pop(0), None)
                    intake.retry()
                    disk.full = False
                    intake.retry()
            assert intake.problem is None
            assert store.saved_state().mode is Mode.MEETING
    files = (*home.data.rglob("*.jsonl"), *home.data.rglob("*.md"), home.rules / "learned.yaml")
    return asked, {path.name: path.read_text(encoding="utf-8") for path in files}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("afterwards", "fires"),
    [((), [1, 2]), pytest.param(IMPORT_MINUTES_AND_FORGET, [1, 2, 3], marks=pytest.mark.real)],
    ids=["talk", "import, minutes and forget"],
)
def test_whichever_write_fails_the_end_is_the_same(tmp_path, frozen, monkeypatch, afterwards, fires):
    asked, files = hold_a_meeting(Home(tmp_path / "0"), Disk(0), monkeypatch, afterwards)
    assert (asked, files["tokens.jsonl"].count("\n")) == (fires, len(fires))
    assert "カレー" in files["learned.yaml"]
    assert "内緒" not in "".join(files.values())
    for write in count(1):
        disk = Disk(write)
        assert hold_a_meeting(Home(tmp_path / str(write)), disk, monkeypatch, afterwards) == (
            asked,
            files,
        ), write
        if not disk.filled:
            break
    assert write > 30
    print(f"The disk filled at each of {write - 1} writes")


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_with_a_full_disk_the_real_daemon_pays_for_nothing_says_why_and_recovers(jarvis):
    runs = jarvis.stand_in("agent", "print('回答')")
    jarvis.use_agent([str(jarvis.bin / "agent")])
    pid, unlimited = jarvis.start().process.pid, resource.RLIM_INFINITY
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, unlimited))
    assert "free some space" in jarvis.fails("say", "ジャービス、予定を教えて")
    jarvis.fails("pause")
    state = jarvis.state()
    assert ([alert["topic"] for alert in state["alerts"]], state["paused"], runs()) == (["store"], True, [])
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    assert [fire["state"] for fire in jarvis.settled(1)] == ["posted"]
    assert (len(runs()), jarvis.state()["alerts"]) == (1, [])
    assert Counter(record["event"] for record in jarvis.exported("action_log.jsonl"))["utterance"] == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage",
    [lambda data: b"rot" * 1000, lambda data: data[:8192] + b"\xff" * (len(data) - 8192), lambda data: b""],
)
def test_a_damaged_store_is_set_aside_with_its_exports(jarvis, damage):
    jarvis.use_agent(ECHO_REQUEST)
    jarvis("run", "--port", 0, "--exit-at-end", "--input", jarvis.transcript("ジャービス、前の質問を教えて"))
    jarvis.home.database.write_bytes(damaged := damage(jarvis.home.database.read_bytes()))
    jarvis("export", status=1)
    jarvis.start()
    (aside,) = jarvis.home.data.glob("damaged-*")
    assert (aside / "jarvis.db").read_bytes() == damaged
    assert "前の質問" in (aside / "action_log.jsonl").read_text(encoding="utf-8")
    assert str(aside) in json.dumps(jarvis.state()["alerts"], ensure_ascii=False)
    jarvis.say("ジャービス、次の質問を教えて")
    assert jarvis.settled(1)[0]["answer"] == "Re: 次の質問を教えて"
