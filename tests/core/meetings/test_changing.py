from datetime import timedelta

import pytest

from jarvis_fsm.api.queries import Search
from jarvis_fsm.core import events
from jarvis_fsm.model.states import Account, Mode
from jarvis_fsm.model.talk import Utterance
from tests.support.meeting import bring_in, chat
from tests.support.room import START

OLD = timedelta(days=200)


def write_minutes(room, answer="# 予算会議\n\n## 決定事項\n- なし", meeting="last"):
    room.send(events.WriteMinutes(meeting=meeting))
    room.finish(answer)


def test_the_title_is_the_users_else_the_minutes_else_the_time(room):
    chat(room)
    write_minutes(room)
    assert (room.meetings[0].title, room.meetings[0].minutes_id) == ("予算会議", room.fire.id)
    room.send(events.RenameMeeting(1, "定例"))
    chat(room)
    assert room.meetings[0].title == "定例"
    room.send(events.RenameMeeting(1, ""))
    room.send(events.Retract())
    assert (room.meetings[0].title, room.meetings[0].minutes_id) == ("2026-05-05 10:00", None)


def test_whole_minutes_stay_the_meetings_after_partial_ones_and_a_dry_run(room):
    chat(room)
    write_minutes(room)
    whole = room.fire.id
    room.answer("ジャービス、議事録を英語で作って", answer="# Budget")
    room.restart(Account.DRY_RUN)
    write_minutes(room)
    assert (len(room.fires), room.meetings[0].minutes_id) == (3, whole)


def test_a_speakers_name_holds_for_that_meeting_alone(room):
    chat(room, speaker="Speaker 1")
    write_minutes(room)
    room.send(events.RenameSpeaker("last", "speaker 1", "田中"))
    room.send(events.RenameSpeaker("last", "田中", "田中部長"))
    chat(room, 1, speaker="Speaker 1")
    room.wait(hours=1)
    chat(room, speaker="Speaker 1")
    assert [meeting.speakers for meeting in room.meetings] == [["田中部長"], ["Speaker 1"]]
    write_minutes(room, meeting=1)
    assert ("田中部長" in room.prompt, "Speaker 1" in room.prompt) == (True, False)


@pytest.mark.parametrize(
    ("event", "said"),
    [
        (events.RenameSpeaker(1, "佐藤", "鈴木"), "Its speakers: 田中"),
        (events.RenameMeeting(9, "定例"), "no meeting 9"),
        (events.ForgetMeeting(0), "no meeting 0"),
        (events.WriteMinutes(meeting=9), "no meeting 9"),
        (events.Typed("納期は？", 9), "no meeting 9"),
    ],
)
def test_a_meeting_or_speaker_that_there_is_not_is_refused(room, event, said):
    chat(room, speaker="田中")
    assert (said in room.refusal(event), room.fires) == (True, [])


def test_an_import_never_calls_obeys_or_teaches(room):
    room.answer()
    said = ("呼んでない", "ジャービス、会議モード", "ジャービス、まとめて", "ジャービス、一時停止")
    bring_in(room, *said)
    assert (room.states, room.mode, room.paused, room.meetings[0].lines) == (
        ["posted"],
        Mode.STANDBY,
        False,
        4,
    )


def test_an_import_at_the_same_time_is_not_the_present_talk(room):
    chat(room)
    bring_in(room, "採用は三名です", "面接は来週です", ago=timedelta(seconds=35))
    for request in ("ジャービス、ここまでをまとめて", "ジャービス、議事録を作って"):
        room.answer(request)
        assert ("予算の話" in room.prompt, "面接" in room.prompt) == (True, False)


def test_meetings_at_the_same_time_are_asked_about_written_up_and_forgotten_apart(room):
    chat(room, about="納期")
    first, second = (
        bring_in(room, f"納期は{day}です", "了解です", ago=timedelta(seconds=45)) for day in ("金曜", "月曜")
    )
    write_minutes(room, meeting=first)
    room.ask("納期はいつ？", second)
    room.finish("週明けです")
    heard = [["金曜です" in prompt, "月曜です" in prompt, "納期の話" in prompt] for prompt in room.prompts]
    assert heard == [[True, False, False], [False, True, False]]
    room.send(events.ForgetMeeting(second))
    assert [(meeting.lines, meeting.minutes_id) for meeting in room.meetings] == [(5, None), (2, 1)]
    assert [fire.forgotten for fire in room.fires] == [False, True]
    assert bring_in(room, "もう一つ") == second + 1


def test_forgetting_part_of_a_meeting_shortens_it_and_takes_its_title(room):
    chat(room, 3, speaker="田中")
    chat(room, 3, speaker="鈴木")
    write_minutes(room)
    room.send(events.Forget(START + timedelta(seconds=25), room.now))
    (meeting,) = room.meetings
    assert (meeting.end, meeting.speakers, meeting.title) == (
        START + timedelta(seconds=20),
        ["田中"],
        "2026-05-05 10:00",
    )


def test_an_old_import_is_kept_and_recalled_for_as_long_as_todays_talk(room):
    chat(room)
    old = bring_in(room, "買収額は12億円です", "承知しました", ago=OLD)
    write_minutes(room, meeting=old)
    room.wait(days=30)
    room.answer("ジャービス、買収額はいくらだっけ")
    assert ("12億円" in room.prompt, [meeting.minutes_id for meeting in room.meetings]) == (True, [1, None])
    room.wait(days=1)
    assert (room.meetings, room.fires[0].forgotten, len(room.store.latest_lines(9))) == ([], True, 1)


def begin_in_batches(room):
    """Stores the first of two lines. Gives the event for the second."""
    talk = tuple(Utterance(text, room.now, room.now, "file") for text in ("納期は金曜です", "了解です"))
    room.send(events.ImportMeeting(talk, room.now, "file", "digest", first_batch=1))
    return events.ImportMore(room.store.meetings.last_id(), talk[1:], is_last=True)


def test_an_import_in_batches_appears_with_the_last_and_calls_are_answered_between(room):
    rest = begin_in_batches(room)
    room.answer()
    assert (room.meetings, Search("納期").read(room.store, room.settings)["results"]) == ([], [])
    room.send(rest)
    assert ([meeting.lines for meeting in room.meetings], room.states) == ([2], ["posted"])


def test_an_import_that_a_crash_cut_short_is_erased_and_can_be_made_again(room):
    begin_in_batches(room)
    room.restart()
    assert (room.store.latest_lines(9), room.store.meetings.unfinished()) == ([], [])
    room.send(begin_in_batches(room))
    assert [meeting.lines for meeting in room.meetings] == [2]


def test_of_two_imports_of_one_file_at_once_the_later_is_kept(room):
    first, second = begin_in_batches(room), begin_in_batches(room)
    assert "imported again" in room.refusal(first)
    room.send(second)
    assert ([meeting.lines for meeting in room.meetings], len(room.store.latest_lines(9))) == ([2], 2)
