import json
import shutil
import sqlite3
import stat
from contextlib import closing
from datetime import UTC, datetime
from zipfile import ZipFile, ZipInfo

import pytest

from jarvis_fsm import ErrorCode, Jarvis
from jarvis_fsm.api.backup import back_up, restore
from jarvis_fsm.daemon.temporary import temporary_daemon
from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.settings.defaults import install_defaults
from jarvis_fsm.store import archive
from jarvis_fsm.store.aside import set_aside
from jarvis_fsm.store.migrations import VERSION, version_of
from jarvis_fsm.store.upgrading import open_store
from jarvis_fsm.system.home import Home
from tests.support.install import DATA


@pytest.fixture
def home(jarvis):
    shutil.copytree(DATA / "homes" / str(VERSION), jarvis.home.root)
    return jarvis.home


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("backup")
    shutil.copytree(DATA / "homes" / str(VERSION), folder / "home")
    archive.write_archive(Home(folder / "home"), file := folder / "控え.zip")
    return file


@pytest.fixture
def empty(tmp_path):
    return Home(tmp_path / "empty")


def contents(home):
    def content(path):
        if path.suffix != ".db":
            return path.read_bytes()
        with closing(sqlite3.connect(path)) as connection:
            tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            return {name: connection.execute(f"SELECT * FROM {name}").fetchall() for (name,) in tables}

    return {str(name): content(home.root / name) for name in archive.files_in(home)}


def refusal(work, *arguments):
    with pytest.raises(JarvisError) as raised:
        work(*arguments)
    return raised.value.code


def test_everything_comes_back_over_untouched_defaults_and_no_token_does(home, empty, tmp_path):
    Jarvis(home).export()
    home.token.write_text("secret")
    (home.config / "agent").touch(mode=0o700)
    (tmp_path / "persona.md").write_text("私")
    (home.config / "persona.md").symlink_to(tmp_path / "persona.md")
    back_up(home, file := tmp_path / "backup.zip")
    install_defaults(empty)
    restore(empty, file)
    assert contents(empty) == contents(home)
    assert {"data/spotter.db", "data/review.db", "config/persona.md"} < contents(empty).keys()
    assert not empty.token.exists()
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (file, empty.database, empty.config / "agent")]
    assert modes == [0o600, 0o600, 0o700]


def test_talk_that_comes_in_the_middle_of_a_backup_is_in_neither_its_store_nor_its_exports(
    jarvis, empty, monkeypatch
):
    client, copy_to = Jarvis(jarvis.home), archive.copy_to
    monkeypatch.setattr(archive, "copy_to", lambda *given: (copy_to(*given), client.say("後の発言です")))
    with temporary_daemon(jarvis.home, dry_run=True):
        client.say("前の発言です")
        back_up(jarvis.home, file := jarvis.folder / "backup.zip")
    restore(empty, file)
    jarvis.home = empty
    assert (jarvis.files_holding("後の発言"), len(jarvis.files_holding("前の発言"))) == ([], 3)


def test_a_backup_replaces_nothing_unasked_and_stays_out_of_the_home(home, empty, tmp_path):
    (taken := tmp_path / "taken").write_text("mine")
    (tmp_path / "link").symlink_to(home.root)
    for file in (taken, tmp_path, home.root / "a.zip", tmp_path / "link/a.zip", tmp_path / "none/a.zip"):
        assert refusal(back_up, home, file) == ErrorCode.BAD_INPUT
    assert refusal(back_up, empty, tmp_path / "a.zip") == ErrorCode.NOT_FOUND
    assert taken.read_text() == "mine"
    back_up(home, taken, replace=True)
    restore(empty, taken)


@pytest.mark.parametrize(
    "own", ["data/jarvis.db", "config/jarvis.yaml", "rules/mine.yaml", "data/tokens.jsonl"]
)
def test_a_home_with_anything_of_its_own_is_refused_untouched(backup, empty, own):
    (path := empty.root / own).parent.mkdir(parents=True)
    path.write_text("mine")
    assert refusal(restore, empty, backup) == ErrorCode.WRONG_STATE
    assert (archive.files_in(empty), path.read_text()) == ([path.relative_to(empty.root)], "mine")


def with_member(name, data=b"x", mode=stat.S_IFREG):
    def change(members):
        (member := ZipInfo(name)).external_attr = mode << 16
        members = {old: kept for old, kept in members.items() if old != name}
        return members | {
            member: data,
            "jarvis-backup.json": json.dumps({"format": 1, "files": len(members)}),
        }

    return change


def newer(name):
    return lambda members: members | {name: members[name][:60] + (99).to_bytes(4) + members[name][64:]}


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda members: {"notes.txt": b"x"}, "bad_backup"),
        (lambda members: dict(list(members.items())[:-1]), "bad_backup"),
        (lambda members: members | {"jarvis-backup.json": "[]"}, "bad_backup"),
        (with_member("data/../../../../outside"), "bad_backup"),
        (with_member("/data/outside"), "bad_backup"),
        (with_member("run/token"), "bad_backup"),
        (with_member("data/jarvis.db/inside"), "bad_backup"),
        (with_member("data/link", b"..", stat.S_IFLNK), "bad_backup"),
        (with_member("data/jarvis.db", b"rot" * 1000), "bad_backup"),
        (newer("data/jarvis.db"), "store_too_new"),
        (newer("data/spotter.db"), "store_too_new"),
        (lambda members: members | {"jarvis-backup.json": '{"format": 2}'}, "store_too_new"),
    ],
)
def test_a_foreign_unsafe_or_newer_archive_is_refused_with_nothing_written(
    backup, empty, tmp_path, change, code
):
    with ZipFile(backup) as good, ZipFile(bad := tmp_path / "bad.zip", "w") as output:
        for name, data in change({name: good.read(name) for name in good.namelist()}).items():
            output.writestr(name, data)
    assert refusal(restore, empty, bad) == code
    assert {path for path in tmp_path.rglob("*") if path.is_file()} == {bad, empty.lock}


def test_a_cut_or_rotten_archive_is_refused_with_nothing_written(backup, empty, tmp_path):
    data, middle = backup.read_bytes(), backup.stat().st_size // 2
    rotten, method = data[:middle] + bytes(200) + data[middle + 200 :], data.rindex(b"PK\1\2") + 10
    as_bzip2 = data[:method] + b"\x0c" + data[method + 1 :]
    for damaged in (b"", data[:middle], data[middle:], rotten, as_bzip2):
        (bad := tmp_path / "bad.zip").write_bytes(damaged)
        assert refusal(restore, empty, bad) == ErrorCode.BAD_BACKUP
        assert archive.files_in(empty) == []


@pytest.fixture
def upgraded(jarvis):
    shutil.copytree(DATA / "homes/1", jarvis.home.root)
    before = contents(jarvis.home)
    open_store(jarvis.home).close()
    return before


def test_a_migration_takes_a_backup_first(jarvis, upgraded, empty):
    restore(empty, jarvis.home.upgrade_backup)
    assert contents(empty) == upgraded
    with closing(sqlite3.connect(empty.database)) as connection:
        assert version_of(connection) == 1


def test_forgetting_reaches_that_backup(jarvis, upgraded):
    assert "before-upgrade.zip" in jarvis.files_holding("11月14日です")
    Jarvis(jarvis.home).forget(datetime(2026, 5, 4, tzinfo=UTC), datetime(2026, 5, 6, tzinfo=UTC))
    assert jarvis.files_holding("11月14日です") == []


def test_so_does_retention(room, tmp_path):
    room.home = Home(tmp_path)
    room.restart()
    room.hear("予算の話です")
    room.home.upgrade_backup.touch()
    for _ in range(room.settings.config.privacy.keep_days + 1):
        assert room.home.upgrade_backup.exists()
        room.wait(days=1)
    assert not room.home.upgrade_backup.exists()


def test_that_backup_is_set_aside_with_a_damaged_store(jarvis, upgraded):
    assert (set_aside(jarvis.home, datetime.now(UTC)) / "before-upgrade.zip").exists()


@pytest.mark.real
def test_from_the_command_line_while_the_daemon_runs(jarvis):
    jarvis.start("--dry-run")
    jarvis.say("予算は300万円です")
    assert "Saved" in jarvis("backup", "控え 1.zip").stdout
    assert "--force" in jarvis.fails("backup", "控え 1.zip")
    assert "already running" in jarvis.fails("restore", "控え 1.zip")
    jarvis.env["JARVIS_HOME"] = str(jarvis.folder / "new")
    jarvis("state")
    assert "Restored" in jarvis("restore", "控え 1.zip").stdout
    assert len(jarvis.json("search", "予算")) == 1
