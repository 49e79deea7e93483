import re
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from jarvis_fsm.core import events
from jarvis_fsm.core.effects import NoteLeft
from jarvis_fsm.model.note import WhyLeft
from jarvis_fsm.model.states import Account
from jarvis_fsm.model.verdict import Retraction
from jarvis_fsm.store.notes import files
from jarvis_fsm.store.notes.records import NoteRecords
from jarvis_fsm.system.home import Home
from tests.support.room import START, changed

MINUTES = "# 定例\n## 決定\n- 納期は金曜\n\n## タスク\n- 田中: 見積もりを送る"
NAME = "2026-05-05-定例.md"
DAY = events.Forget(START - timedelta(hours=10), START + timedelta(hours=14))


class Crash(BaseException):
    pass


@pytest.fixture
def vault(room, tmp_path):
    room.home = Home(tmp_path / "home")
    room.restart()
    room.set("config.notes.folder", str(tmp_path / "vault" / "会議"))
    talk(room)
    return tmp_path / "vault" / "会議"


@pytest.fixture
def note(room, vault):
    write_minutes(room)
    return vault / NAME


def talk(room, lines=6):
    for number in range(lines):
        room.hear(f"議題{number}について", speaker=("田中", "佐藤")[number % 2])
        room.wait(minutes=2)


def write_minutes(room, answer=MINUTES):
    room.send(events.WriteMinutes(meeting="last"))
    if room.fire.reservation:
        room.finish(answer)


def write_new_minutes(room):
    talk(room, 1)
    write_minutes(room, MINUTES.replace("金曜", "月曜"))


def names(vault):
    return sorted(path.name for path in vault.glob("*"))


def read(path):
    return path.read_text(encoding="utf-8")


def facts(path):
    reader = YAML(typ="safe")
    reader.version = (1, 1)
    return reader.load(read(path).split("\n---\n")[0])


def edit(path):
    path.write_text(text := read(path) + "私のメモ\n", encoding="utf-8")
    return text


def left_by(room, event):
    return [(Path(one.path), one.why) for one in room.send(event) if isinstance(one, NoteLeft)]


def stir(room):
    """Everything that looks at a note again, short of asking for minutes."""
    room.send(events.RenameSpeaker(1, "佐藤", "鈴木"))
    room.send(events.Export())
    room.restart()


def test_minutes_become_a_note(room, note):
    assert facts(note) == {
        "title": "定例",
        "date": date(2026, 5, 5),
        "time": "10:00",
        "duration": "10 min",
        "speakers": ["田中", "佐藤"],
    }
    assert read(note).endswith(
        "---\n\n# 定例\n\n## 決定\n- 納期は金曜\n\n## タスク\n- [ ] 田中: 見積もりを送る\n"
    )
    assert room.meetings[0].note == str(note)


@pytest.mark.parametrize(
    "title", ["no", "10:30", "1e3", "null", "--- a: [b] #c", "'\"\\", "<b>![[x]]", "が" * 200]
)
def test_any_title_renames_the_note_and_stays_a_string(room, vault, note, title):
    room.send(events.RenameMeeting(1, title))
    (renamed,) = vault.iterdir()
    assert (renamed != note, facts(renamed)["title"]) == (True, title)
    assert not re.search(r"(?<!\\)(<b|!\[\[)", read(renamed).split("\n---\n")[1])


def test_a_change_of_case_alone_takes_no_number(room, vault, note):
    room.send(events.RenameMeeting(1, "api"))
    room.send(events.RenameMeeting(1, "API"))
    assert names(vault) == ["2026-05-05-API.md"]


def test_an_unedited_note_follows_its_speakers_and_minutes(room, vault, note):
    room.send(events.RenameSpeaker(1, "佐藤", "鈴木"))
    assert (facts(note)["speakers"], "佐藤" in read(note)) == (["田中", "鈴木"], False)
    write_new_minutes(room)
    assert (names(vault), "月曜" in read(note)) == ([NAME], True)
    room.send(events.Retract(2, Retraction.CANCELLED))
    assert "金曜" in read(note)
    room.send(events.Retract(1, Retraction.CANCELLED))
    assert names(vault) == []
    room.send(events.Undo(1))
    assert names(vault) == [NAME]


@pytest.mark.parametrize("how", ["reload", "start", "export"])
def test_earlier_minutes_get_a_note_once_the_folder_is_set(room, vault, how):
    room.set("config.notes.folder", None)
    write_minutes(room)
    assert not vault.exists()
    room.settings = changed(room.settings, "config.notes.folder", str(vault))
    room.engine = room._new_engine()
    {
        "reload": lambda: room.send(events.SettingsChanged(room.settings)),
        "start": room.restart,
        "export": lambda: room.send(events.Export()),
    }[how]()
    assert (names(vault), len(room.started)) == ([NAME], 1)


def test_a_task_is_ticked_in_the_note_too(room, note):
    room.send(events.TickTodos(("1-1",), done=True))
    assert read(note).endswith("- [x] 田中: 見積もりを送る\n")


def test_a_dry_run_makes_no_note(room, vault):
    room.restart(Account.DRY_RUN)
    write_minutes(room)
    assert (room.fire.state, vault.exists()) == ("posted", False)


def test_an_edited_note_is_kept_and_new_minutes_go_beside_it_once(room, vault, note):
    mine = edit(note)
    write_minutes(room)
    stir(room)
    assert names(vault) == [NAME]
    write_new_minutes(room)
    write_new_minutes(room)
    room.restart()
    assert (names(vault), read(note)) == (["2026-05-05-定例-2.md", NAME], mine)
    for fire in room.fires:
        room.send(events.Retract(fire.id, Retraction.CANCELLED))
    assert (names(vault), read(note)) == ([NAME], mine)


def test_namesakes_and_a_strangers_file_each_keep_their_own(room, vault):
    vault.mkdir(parents=True)
    (stranger := vault / "2026-05-05-api.md").write_text("mine")
    write_minutes(room, "# API\n一つ目")
    room.wait(hours=1)
    talk(room)
    write_minutes(room, "# Api\n二つ目")
    stir(room)
    assert names(vault) == ["2026-05-05-API-2.md", "2026-05-05-Api-3.md", stranger.name]
    assert (left_by(room, DAY), names(vault), read(stranger)) == ([], [stranger.name], "mine")


def test_a_note_that_was_taken_away_comes_back_only_when_asked_for(room, vault, note):
    note.rename(vault.parent / NAME)
    stir(room)
    room.send(events.RenameMeeting(1, "定例"))
    assert names(vault) == []
    write_minutes(room)
    assert names(vault) == [NAME]
    assert (left_by(room, DAY), names(vault)) == ([(note, WhyLeft.MISSING)], [])


def test_an_unedited_note_moves_to_a_new_folder(room, vault, note):
    room.set("config.notes.folder", str(other := vault.with_name("別")))
    assert (names(vault), names(other)) == ([], [NAME])


@pytest.mark.parametrize("linked", [False, True])
def test_notes_are_found_again_in_a_folder_that_has_moved(room, vault, note, linked):
    edit(note)
    other = vault.with_name("別")
    other.symlink_to(vault) if linked else vault.rename(other)
    room.set("config.notes.folder", str(other))
    assert (names(other), left_by(room, DAY)) == ([NAME], [(other / NAME, WhyLeft.EDITED)])


@pytest.mark.parametrize("event", [DAY, events.ForgetMeeting(1)])
@pytest.mark.parametrize("days", [0, 40])
@pytest.mark.parametrize("edited", [False, True])
def test_a_note_outlasts_retention_and_forgetting_deletes_or_names_it(room, note, event, days, edited):
    text = edit(note) if edited else read(note)
    room.wait(days=days)
    room.restart()
    assert (len(room.meetings), read(note)) == (0 if days else 1, text)
    assert (left_by(room, event), note.exists()) == ([(note, WhyLeft.EDITED)] * edited, edited)
    assert len(room.store.notes.all()) == edited


def test_a_forget_that_also_brings_expiry_deletes_only_its_own(room, note):
    room.wait(days=30)
    room.clock.move_to(room.now + timedelta(days=1))
    room.send(events.Forget(room.now - timedelta(minutes=10), room.now))
    assert (room.meetings, note.exists()) == ([], True)


def test_a_meeting_that_has_half_expired_keeps_its_note(room, vault):
    room.wait(hours=13, minutes=42)
    talk(room)  # from 23:54 to 00:04
    write_minutes(room)
    before = read(vault / NAME)
    room.wait(days=30)
    room.restart()
    assert ([meeting.lines for meeting in room.meetings], read(vault / NAME)) == ([3], before)


def test_forgetting_talk_that_came_after_the_minutes_keeps_the_note(room, note):
    since = room.now + timedelta(minutes=1)
    talk(room, 3)
    room.restart()
    assert (left_by(room, events.Forget(since, room.now)), facts(note)["duration"]) == ([], "12 min")


def test_a_note_on_an_unplugged_disk_is_named_once_and_deleted_when_it_is_back(room, vault, note):
    away = vault.rename(vault.with_name("away"))
    assert left_by(room, DAY) == [(note, WhyLeft.UNREACHABLE)]
    assert left_by(room, events.Export()) == []
    away.rename(vault)
    room.restart()
    assert names(vault) == []


def test_an_unwritable_folder_stops_nothing_else_and_is_caught_up(room, vault):
    vault.parent.write_text("in the way")
    write_minutes(room)
    assert (room.fire.state, room.meetings[0].note) == ("posted", None)
    assert f"Cannot write notes in {vault}" in room.refusal(events.Export())
    room.hear("合言葉はすいか")
    room.send(events.Forget(room.now, room.now + timedelta(seconds=1)))
    assert "すいか" not in read(room.home.data / "transcripts/2026-05-05.jsonl")
    assert (room.engine.owes_files, room.engine.export_problem) == (True, None)
    vault.parent.unlink()
    room.engine.finish(room.now)
    assert (names(vault), room.engine.owes_files) == ([NAME], False)


CHANGES = {
    "minutes": (write_new_minutes, [NAME]),
    "rename": (lambda room: room.send(events.RenameMeeting(1, "新")), ["2026-05-05-新.md"]),
    "forget": (lambda room: room.send(DAY), []),
}
STEPS = [(NoteRecords, "save"), (files, "write_atomically"), (NoteRecords, "drop")]


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("survived", range(5))
def test_a_crash_at_any_step_is_mended_at_the_next_start(room, vault, note, monkeypatch, change, survived):
    steps = iter(range(survived))

    def mortal(step):
        def run(*arguments):
            if next(steps, None) is None:
                raise Crash
            return step(*arguments)

        return run

    act, expected = CHANGES[change]
    with monkeypatch.context() as patch, suppress(Crash):
        for owner, name in STEPS:
            patch.setattr(owner, name, mortal(getattr(owner, name)))
        act(room)
    room.restart()
    assert (names(vault), len(room.store.notes.all())) == (expected, len(expected))
    assert change != "minutes" or "月曜" in read(note)
    assert (left_by(room, DAY), names(vault)) == ([], [])


def test_a_forget_that_crashed_before_it_reached_the_file_is_finished_at_the_next_start(room, note):
    room.store.commit(room.orchestrator.handle(DAY, room.now))
    assert note.exists()
    room.restart()
    assert not note.exists()


def test_a_heard_line_costs_the_notes_nothing(room, note):
    statements = []
    room.store._connection.set_trace_callback(statements.append)
    talk(room, 3)
    assert statements
    assert [one for one in statements if "notes" in one or ("posted" in one and "'minutes'" in one)] == []
