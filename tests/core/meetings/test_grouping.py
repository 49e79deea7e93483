from datetime import timedelta

import pytest

from jarvis_fsm.core import events
from jarvis_fsm.core.meetings.finding import going_on
from jarvis_fsm.model.states import Mode
from jarvis_fsm.model.talk import Origin
from tests.support.meeting import chat, finish_all, meet
from tests.support.room import START


def sizes(room):
    return [meeting.lines for meeting in room.meetings]


def present(room):
    meeting = going_on(room.store, room.settings.rules, room.now)
    return meeting and meeting.id


def test_a_meeting_begins_with_its_first_line_once_there_are_five(room):
    chat(room, 4, speaker="田中")
    assert (room.meetings, present(room)) == ([], None)
    room.hear("では始めます", seconds=3, speaker="鈴木")
    (meeting,) = room.meetings
    assert (meeting.start, meeting.end, meeting.speakers, meeting.lines) == (
        START,
        room.now,
        ["田中", "鈴木"],
        5,
    )
    assert (meeting.title, present(room)) == ("2026-05-05 10:00", meeting.id)


@pytest.mark.parametrize(("minutes", "expected"), [(14, [10]), (15, [5, 5])])
def test_a_gap_ends_it(room, minutes, expected):
    chat(room)
    room.wait(minutes=minutes)
    assert bool(present(room)) == (minutes < 15)
    chat(room)
    assert sizes(room) == expected


def test_a_stray_remark_afterwards_is_no_meeting_and_does_not_take_the_minutes(room):
    chat(room)
    room.wait(hours=1)
    room.hear("お昼どうしますか")
    room.send(events.WriteMinutes())
    assert (sizes(room), "予算" in room.prompt, "お昼" in room.prompt) == ([5], True, False)


def test_calls_start_no_meeting_and_typed_requests_do_not_prolong_one(room):
    for _ in range(6):
        room.answer()
        room.wait(minutes=1)
    assert room.meetings == []
    room.wait(hours=1)
    chat(room)
    (before,) = room.meetings
    room.ask("天気は？")
    assert room.meetings == [before]


def by_voice(room, mode):
    room.hear({Mode.MEETING: "ジャービス、会議モード", Mode.STANDBY: "ジャービス、会議モード終了"}[mode])
    room.wait(seconds=1)


def by_command(room, mode):
    room.send(events.ChooseMode(mode))
    room.wait(seconds=1)


@pytest.mark.parametrize(("choose", "expected"), [(by_voice, [5, 4, 5]), (by_command, [5, 2, 5])])
def test_meeting_mode_begins_and_ends_one_however_short(room, choose, expected):
    chat(room)
    choose(room, Mode.MEETING)
    chat(room, 2)
    choose(room, Mode.STANDBY)
    assert present(room) is None
    chat(room)
    assert sizes(room) == expected


def test_the_prompt_is_of_the_new_meeting_and_the_last_one_can_be_named(room):
    chat(room, about="採用")
    by_voice(room, Mode.MEETING)
    chat(room)
    room.answer("ジャービス、ここまでをまとめて")
    assert ("予算の話" in room.prompt, "採用の話" in room.prompt) == (True, False)
    room.hear("ジャービス、前回の会議の議事録を作って")
    assert ("予算の話" in room.prompt, "採用の話" in room.prompt) == (False, True)


def test_meeting_mode_that_is_chosen_for_its_tokens_extended_or_left_to_expire_parts_nothing(room):
    chat(room)
    room.exhaust()
    for _ in range(2):
        by_voice(room, Mode.MEETING)
        chat(room)
    while room.mode is Mode.MEETING:
        room.wait(minutes=10)
        chat(room, 1)
    assert len(room.meetings) == 1


def test_talk_that_never_stops_is_cut(room):
    for _ in range(17 * 6):
        room.hear("ラジオの声です")
        room.wait(minutes=10)
    assert sizes(room) == [97, 5]


def test_late_lines_join_the_meeting_that_they_were_spoken_in(room):
    chat(room)
    room.wait(hours=2)
    chat(room)
    room.hear("途中の発言", ago=2 * 3600 + 75, origin=Origin.RECORDING)
    room.hear("始まる前の発言", ago=2 * 3600 + 200, origin=Origin.RECORDING)
    assert (sizes(room), room.meetings[0].start) == ([7, 5], START - timedelta(seconds=100))


def test_a_restart_changes_nothing(room):
    for _ in range(6):
        chat(room, 1)
        room.restart()
    assert sizes(room) == [6]


def test_a_greeting_just_before_meeting_mode_opens_the_meeting(room):
    room.hear("お昼はどうでした")
    room.wait(minutes=5)
    chat(room, 1)
    by_command(room, Mode.MEETING)
    chat(room, 1)
    assert sizes(room) == [2]


@pytest.mark.parametrize("apart", [timedelta(days=7), timedelta(minutes=3)], ids=["a week", "back to back"])
def test_comparing_two_meetings_reads_each_part_once_whatever_was_said_between_them(room, apart):
    by_command(room, Mode.MEETING)
    meet(room, 20)
    by_command(room, Mode.STANDBY)
    room.wait(seconds=apart.total_seconds())
    room.hear("あいだの雑談です")
    room.wait(minutes=2)
    by_command(room, Mode.MEETING)
    meet(room, 20, first=20)
    room.hear("ジャービス、前回から何が変わった？")
    prompts = finish_all(room, tokens=3000)
    assert (len(prompts) <= 6, room.cards[-1].read) == (True, "notes")
