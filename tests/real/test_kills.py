"""`kill -9` at seeded random moments of each kind of work, and a disk that fills in the middle of it.

Work that was cut short is begun again, so some kills land on the recovery from the last. `make test-long` sets
`KILLS` and `FILLS`, which are shared among the kinds.
"""

import asyncio
import gc
import json
import os
import random
import shutil
import sqlite3
import time
from collections import Counter
from contextlib import closing, nullcontext
from datetime import UTC, datetime, timedelta

import pytest

from jarvis_fsm import Jarvis
from jarvis_fsm.api.backup import back_up, restore
from jarvis_fsm.daemon import health
from jarvis_fsm.daemon.daemon import Options, run_daemon
from jarvis_fsm.daemon.inputs.text import FollowedTranscript
from jarvis_fsm.daemon.temporary import temporary_daemon
from jarvis_fsm.model.states import Account, Mode
from jarvis_fsm.settings.defaults import install_defaults
from jarvis_fsm.settings.load import load
from jarvis_fsm.store import archive
from jarvis_fsm.store.aside import kept_aside
from jarvis_fsm.store.database import check, open_as_it_is, open_for_reading
from jarvis_fsm.store.migrations import VERSION, version_of
from jarvis_fsm.store.store import Store
from jarvis_fsm.store.upgrading import open_store
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.lock import holding
from tests.support import victim
from tests.support.install import DATA

pytestmark = pytest.mark.real

KILLS, FILLS = int(os.environ.get("KILLS", 50)), int(os.environ.get("FILLS", 12))
MOST_KILLS_IN_A_ROW = 6
ALWAYS = datetime(2000, 1, 1, tzinfo=UTC), datetime(2100, 1, 1, tzinfo=UTC)
# It notes each request, and its own disk never fills.
AGENT = (
    'ulimit -S -f unlimited; request=$(/usr/bin/grep -A1 "^<request>" | /usr/bin/tail -1); '
    'echo "$request" >> "$0"; echo "Re: $request"; /bin/sleep 0.03'
)


class Work:
    """`set_up` makes a home that each round begins from. `do` must carry on from wherever the last one was cut."""

    def __init__(self, jarvis):
        self.jarvis, self.home, self.client = jarvis, jarvis.home, Jarvis(jarvis.home)
        self.asked = jarvis.folder / "asked"

    def set_up(self):
        agent = {"backend": "command", "command": ["/bin/sh", "-c", AGENT, str(self.asked)]}
        noon = f"Etc/GMT{time.gmtime().tm_hour - 12:+d}"  # far from midnight
        self.jarvis.configure(agent=agent, timezone=noon, meaning={"enabled": False})
        self.jarvis.write("rules/modes.yaml", {"meeting": {"tokens_per_day": 10**8}})
        self.jarvis.write("rules/learning.yaml", {"false_fires": 1})
        install_defaults(self.home)

    def begin_round(self):
        self.asked.write_text("")

    def check_cut(self):
        """What holds at every moment."""

    def check_done(self):
        with self.store() as store:
            charged = [charge.usage.total for _, charge in store.charges_after(0)]
            spent = sum(store.spent_between(Account.LIVE, *ALWAYS).values())
            assert store.open_fires() == []
        assert [row["tokens"] for row in self.exported("tokens.jsonl")] == charged
        assert spent == sum(fire.tokens for fire in self.fires())
        before = self.exports()
        self.client.export()
        assert self.exports() == before

    def store(self):
        return closing(Store(open_for_reading(self.home.database)))

    def texts(self):
        with self.store() as store:
            return [line.utterance.text for line in store.lines_between(*ALWAYS)]

    def fires(self):
        with self.store() as store:
            return store.fires_between(*ALWAYS)

    def exported(self, name):
        return self.jarvis.exported(name) if (self.home.data / name).exists() else []

    def exports(self):
        paths = (*self.home.data.rglob("*.jsonl"), *self.home.data.glob("*.md"))
        return {path: data for path in paths if (data := path.read_bytes())}

    def write_meeting(self, lines, characters=0, name="meeting"):
        filler = "".join(chr(0x8C00 + at) for at in range(characters))
        texts = [f"{name}の発言{number}番です{filler}" for number in range(lines)]
        rows = (json.dumps({"start": number * 5, "text": text}) for number, text in enumerate(texts))
        return self.jarvis.transcript(*rows, name=f"{name}.jsonl"), texts


class Talk(Work):
    """A daemon's whole life, in which it follows a file, answers, and learns."""

    SAID = (
        "ジャービス、会議モード",
        "ジャービス、質問1を教えて",
        "予算は300万円です",
        "ジャービス、質問2を教えて",
        "ジャービス、カレーを頼んで",
        "呼んでない",
    )

    def begin_round(self):
        super().begin_round()
        self.answers, self.spent = {}, 0
        self.file = self.jarvis.transcript(
            *self.SAID
        )  # anew, since the calls in an old file are not answered

    def do(self, window):
        with holding(self.home):
            options, loaded = Options(self, 0, exit_at_end=True), load(self.home)
            with window():
                run_daemon(self.home, loaded, options)

    async def run(self, hub):
        """As the daemon's input."""
        following = asyncio.create_task(FollowedTranscript(self.file).run(hub))
        for _ in range(10_000):
            if len(hub.orchestrator.history.latest_lines(99)) < len(self.SAID):
                await asyncio.sleep(0.01)
        following.cancel()

    def check_cut(self):
        fires = self.fires()
        answers = {
            fire.id: fire.answer for fire in fires if fire.state == "posted" and "質問" in fire.request
        }
        assert answers.items() >= self.answers.items()
        spent = sum(fire.tokens for fire in fires)
        assert spent >= self.spent
        self.answers, self.spent = answers, spent

    def check_done(self):
        self.check_cut()
        fires = self.fires()
        assert self.texts() == list(self.SAID)
        assert [fire.request for fire in fires] == ["質問1を教えて", "質問2を教えて", "カレーを頼んで"]
        assert set(Counter(self.asked.read_text().split()).values()) <= {1}
        for fire in fires[:2]:
            assert fire.state == "posted" or (fire.problem.cause == "interrupted" and fire.tokens > 1500)
        assert self.client.state().mode.state is Mode.MEETING
        assert "カレー" in (self.home.rules / "learned.yaml").read_text(encoding="utf-8")
        super().check_done()


class Import(Work):
    """Through a daemon, which stores it in three batches."""

    def set_up(self):
        super().set_up()
        self.file, self.lines = self.write_meeting(420)

    def do(self, window):
        with temporary_daemon(self.home), window():
            self.client.import_file(self.file)

    def check_cut(self):
        assert [meeting.lines for meeting in self.client.meetings()] in ([], [len(self.lines)])

    def check_done(self):
        assert ([one.lines for one in self.client.meetings()], self.texts()) == (
            [len(self.lines)],
            self.lines,
        )
        super().check_done()


class Minutes(Work):
    """Of a meeting that is read in several parts."""

    def set_up(self):
        super().set_up()
        file, self.lines = self.write_meeting(50, characters=300)
        self.client.import_file(file, at=datetime.now(UTC) - timedelta(hours=1))

    def do(self, window):
        with temporary_daemon(self.home), window():
            self.client.minutes(meeting="last")

    def check_cut(self):
        assert all(fire.answer.startswith("# ") for fire in self.fires() if fire.state == "posted")

    def check_done(self):
        assert self.client.meeting().minutes.startswith("# ")
        assert self.texts() == self.lines
        assert self.asked.read_text().count("\n") > 2
        super().check_done()


class Forgetting(Work):
    """One meeting of two."""

    def set_up(self):
        super().set_up()
        for hours, name in ((3, "裏金"), (2, "予算")):
            file, self.kept = self.write_meeting(40, name=name)
            self.client.import_file(file, at=datetime.now(UTC) - timedelta(hours=hours))
        self.client.minutes(meeting=1)

    def do(self, window):
        with temporary_daemon(self.home), window():
            if len(self.client.meetings()) == 2:
                self.client.forget_meeting(1)

    def check_cut(self):
        assert len(self.texts()) in (40, 80)

    def check_done(self):
        assert (self.texts(), self.jarvis.files_holding("裏金")) == (self.kept, [])
        super().check_done()


class Migration(Work):
    """Of a released home, with the backup that comes first."""

    def set_up(self):
        shutil.copytree(DATA / "homes/1", self.home.root)
        self.lines, self.cards = self.texts(), self.fires()

    def do(self, window):
        with holding(self.home), window():
            open_store(self.home).close()

    def check_cut(self):
        assert (self.texts(), self.fires()) == (self.lines, self.cards)
        with closing(open_as_it_is(self.home.database)) as connection:
            assert version_of(connection) == 1 or self.home.upgrade_backup.exists()

    def check_done(self):
        self.check_cut()
        with archive.scratch_folder(self.asked) as folder:
            archive.unpack(self.home.upgrade_backup, copy := Home(folder))
            for path, version in ((copy.database, 1), (self.home.database, VERSION)):
                with closing(sqlite3.connect(path)) as connection:
                    assert version_of(connection) == version
                    assert connection.execute("SELECT count(*) FROM lines").fetchone() == (len(self.lines),)


class BackupAndRestore(Work):
    def set_up(self):
        shutil.copytree(DATA / "homes" / str(VERSION), self.home.root)
        self.client.export()
        self.file, self.new = (
            self.jarvis.folder / "backups/backup.zip",
            Home(self.jarvis.folder / "backups/new"),
        )

    def begin_round(self):
        shutil.rmtree(self.file.parent, ignore_errors=True)
        self.file.parent.mkdir()

    def do(self, window):
        with window():
            if not self.file.exists():
                back_up(self.home, self.file)
            if not self.new.database.exists():
                restore(self.new, self.file)

    def check_cut(self):
        if self.new.database.exists():
            self.check_done()

    def check_done(self):
        def files(home):
            names = (name for name in archive.files_in(home) if ".db" not in name.name)
            return {name: (home.root / name).read_bytes() for name in names}

        assert files(self.new) == files(self.home)
        assert Jarvis(self.new).transcript() == self.client.transcript()


# Each kind, with its share of the kills.
SHARES = {Talk: 0.2, Import: 0.2, Minutes: 0.2, Migration: 0.2, Forgetting: 0.1, BackupAndRestore: 0.1}


class Rounds:
    def __init__(self, work):
        self.work, self._first = work, work.jarvis.folder / "first"
        work.set_up()
        shutil.copytree(work.home.root, self._first)
        work.begin_round()
        work.do(nullcontext)  # once here, so that every child has all of it imported and compiled
        self.begin()
        self.seconds = self.finish().seconds

    def begin(self):
        shutil.rmtree(self.work.home.root)
        shutil.copytree(self._first, self.work.home.root)
        self.work.begin_round()

    def attempt(self, **fault):
        end = victim.run(self.work.do, **fault)
        check(self.work.home.database)
        assert kept_aside(self.work.home) == []
        self.work.check_cut()
        return end

    def finish(self):
        end = self.attempt()
        self.work.check_done()
        return end


@pytest.fixture(params=SHARES, ids=lambda kind: kind.__name__)
def rounds(request, jarvis, monkeypatch):
    for name in list(os.environ):
        monkeypatch.delenv(name)
    for name, value in jarvis.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(health, "_LOOK_SECONDS", 0.05)
    monkeypatch.setattr(health, "other_whispers", list)
    rounds = Rounds(request.param(jarvis))
    gc.freeze()  # or each child would copy every page as it looks for garbage
    yield rounds
    gc.unfreeze()


def test_kills_lose_nothing_and_ask_nothing_twice(rounds):
    chance, kills, wanted = random.Random(7), 0, round(KILLS * SHARES[type(rounds.work)])
    while kills < wanted:
        rounds.begin()
        for earlier in range(min(MOST_KILLS_IN_A_ROW, wanted - kills)):
            end = rounds.attempt(kill_after=chance.uniform(0, rounds.seconds))
            if not end.was_cut:
                rounds.seconds = rounds.seconds if earlier else end.seconds
                break
            kills += 1
        if end.is_done:
            rounds.work.check_done()
        else:
            rounds.finish()
    print(f"{type(rounds.work).__name__}: {kills} kills")


def test_a_disk_that_fills_loses_nothing(rounds):
    """The sizes are spread evenly on a log scale, since the writes that fail first are to small files."""
    fills, refusals = max(1, FILLS // len(SHARES)), 0
    for step in range(fills):
        rounds.begin()
        size = round(1_000 * 1_000 ** ((step + 0.5) / fills))
        refusals += rounds.attempt(file_bytes=size, full_seconds=rounds.seconds).was_cut
        rounds.finish()
    print(f"{type(rounds.work).__name__}: {fills} full disks, {refusals} refusals")
