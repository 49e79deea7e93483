import sqlite3
from contextlib import closing

import pytest

from jarvis_fsm.model.answer import Cause
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.talk import Line
from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.store.database import open_for_reading, open_for_writing
from jarvis_fsm.store.migrations import VERSION


def test_whatever_is_stored_comes_back_equal(room):
    room.hear("前置き", speaker="田中")
    room.answer(cause=Cause.DEADLINE)
    room.call()
    room.hear("ジャービス")
    assert room.fires == list({fire.id: fire for fire in room.effects if isinstance(fire, Fire)}.values())
    assert room.store.latest_lines(10)[::-1] == [line for line in room.effects if isinstance(line, Line)]


def test_a_new_store_is_versioned_and_in_wal_mode(tmp_path):
    with closing(open_for_writing(tmp_path / "jarvis.db")) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (VERSION,)
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_a_commit_is_flushed_past_the_drives_cache_on_macos_too(tmp_path):
    with closing(open_for_writing(tmp_path / "jarvis.db")) as connection:
        assert connection.execute("PRAGMA synchronous").fetchone() == (2,)
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.parametrize("opener", [open_for_reading, open_for_writing])
def test_a_newer_or_damaged_store_is_refused_untouched(tmp_path, opener):
    newer, damaged = tmp_path / "newer.db", tmp_path / "damaged.db"
    with closing(sqlite3.connect(newer)) as connection:
        connection.execute(f"PRAGMA user_version = {VERSION + 1}")
    damaged.write_bytes(b"not a database" * 100)
    for path, cause in ((newer, "newer Jarvis"), (damaged, "sets it aside")):
        before = path.read_bytes()
        with pytest.raises(JarvisError, match=cause):
            opener(path)
        assert path.read_bytes() == before
