"""Files that are deleted, replaced or held open under a running daemon."""

import shutil
import signal
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from jarvis_fsm import Jarvis
from jarvis_fsm.api.address import Address
from jarvis_fsm.daemon import eraser, home_keeper
from jarvis_fsm.daemon.temporary import temporary_daemon
from jarvis_fsm.spotter.store import SpotterStore
from jarvis_fsm.store import index
from jarvis_fsm.store.database import open_for_reading
from jarvis_fsm.store.store import Store
from tests.support.install import eventually

pytestmark = pytest.mark.real

ALONE = {"warn_at_other_processes": 1000}  # whatever else this machine runs


@pytest.fixture
def client(jarvis, monkeypatch):
    """Of a daemon in this process, which has heard one line."""
    monkeypatch.setattr(home_keeper, "_LOOK_SECONDS", 0.05)
    monkeypatch.setattr(eraser, "_LOOK_SECONDS", 0.05)
    monkeypatch.setattr(eraser, "_FIRST_WAIT_MILLISECONDS", 10)
    jarvis.configure(meaning={"enabled": False}, speech=ALONE)
    with temporary_daemon(jarvis.home, dry_run=True):
        client = Jarvis(jarvis.home)
        client.say("買収額は九億円です")
        yield client


def stored(home):
    with closing(Store(open_for_reading(home.database))) as store:
        return [line.utterance.text for line in store.latest_lines(9)][::-1]


def alerts(jarvis):
    return [alert["topic"] for alert in Address.find(jarvis.home).call("state")["alerts"]]


def forget_all(client):
    now = datetime.now(UTC)
    return client.forget(now - timedelta(hours=1), now)


def replace_the_store(home):
    (other := home.data / "other").write_text("another store")
    other.replace(home.database)


@pytest.mark.parametrize(
    "loss",
    [
        lambda home: home.data.rename(home.root / "elsewhere"),
        lambda home: home.database.unlink(),
        lambda home: (home.data / "jarvis.db-wal").unlink(),
        replace_the_store,
    ],
    ids=["folder", "store", "log", "replaced"],
)
def test_a_store_that_goes_is_written_back_whole_with_an_alert(jarvis, client, loss):
    loss(jarvis.home)
    client.say("消えた直後の発言です")
    eventually(lambda: "data" in alerts(jarvis))
    client.say("その後の発言です")
    talk = ["買収額は九億円です", "消えた直後の発言です", "その後の発言です"]
    assert stored(jarvis.home) == talk
    assert [row["text"] for row in jarvis.exported(f"transcripts/{client.state().day}.jsonl")] == talk
    kept = [path.read_text() for path in jarvis.home.data.glob("damaged-*/jarvis.db")]
    assert kept == ["another store"] * (loss is replace_the_store)


def test_a_store_that_cannot_be_written_back_counts_as_deafness_until_it_is(jarvis, client):
    jarvis.home.data.rename(jarvis.folder / "elsewhere")
    jarvis.home.data.write_text("in the way")
    eventually(lambda: "home" in alerts(jarvis))
    jarvis.home.data.unlink()
    eventually(lambda: "home" not in alerts(jarvis))
    assert stored(jarvis.home) == ["買収額は九億円です"]


def test_a_jobs_store_is_written_back_too(jarvis, client):
    SpotterStore(jarvis.home).close()
    Address.find(jarvis.home).call("spotter/unmute", {"project": "/project", "tool": "one"})
    (path := SpotterStore.path(jarvis.home)).unlink()
    eventually(path.exists)


def test_a_reader_in_the_way_of_forgetting_stops_nothing_and_the_traces_go_when_it_does(jarvis, client):
    with closing(sqlite3.connect(jarvis.home.database)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM lines").fetchall()
        assert [alert.topic for alert in forget_all(client).alerts] == ["remnants"]
        client.say("その後の発言です")
        assert stored(jarvis.home) == ["その後の発言です"]
    eventually(lambda: alerts(jarvis) == [])
    assert jarvis.files_holding("九億") == []


def test_while_the_store_is_rewritten_the_daemon_replies_and_pauses_and_loses_nothing(
    jarvis, client, monkeypatch
):
    begun, may_end, purge = threading.Event(), threading.Event(), index.purge
    monkeypatch.setattr(index, "purge", lambda connection: (begun.set(), may_end.wait(60), purge(connection)))
    with ThreadPoolExecutor() as pool:
        forgetting = pool.submit(forget_all, client)
        try:
            assert begun.wait(30)
            assert client.pause().paused
            assert client.state().running
            assert not forgetting.done()
        finally:
            may_end.set()
        forgetting.result()
    with closing(Store(open_for_reading(jarvis.home.database))) as store:
        assert store.saved_state().paused
    assert jarvis.files_holding("九億") == []


def test_with_run_deleted_pause_reaches_the_daemon_and_a_second_one_is_refused(jarvis):
    jarvis.configure(speech=ALONE)
    daemon = jarvis.start("--dry-run")
    before = Address.find(jarvis.home)
    daemon.process.send_signal(signal.SIGSTOP)  # so that it has not noticed yet
    shutil.rmtree(jarvis.home.lock.parent)
    try:
        assert "already running" in jarvis.fails("run", "--dry-run", "--input", "none", "--port", 0)
    finally:
        daemon.process.send_signal(signal.SIGCONT)
    jarvis("pause")
    assert Address.find(jarvis.home) == before
    assert (before.call("state")["paused"], alerts(jarvis)) == (True, ["run"])
    assert jarvis.home.token.read_text() == before.token
