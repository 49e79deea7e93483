from datetime import timedelta

import pytest

from jarvis_fsm.core import events
from jarvis_fsm.model.answer import Cause, Problem
from jarvis_fsm.model.config import FAR_AHEAD, LONG_AGO
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.states import Account, FireState
from jarvis_fsm.model.talk import Origin


def forget(room, **last):
    room.send(events.Forget(room.now - timedelta(**last), room.now + timedelta(seconds=1)))


def talk(room):
    return [line.utterance.text for line in room.store.latest_lines(100)][::-1]


def test_it_takes_the_span_and_any_line_that_reaches_into_it_and_keeps_the_spending(room):
    room.hear("前の話")
    room.wait(minutes=5)
    room.hear("またがる話", seconds=6)
    room.answer("ジャービス、秘密を教えて", answer="秘密です")
    room.wait(seconds=57)
    forget(room, minutes=1)
    assert talk(room) == ["前の話"]
    assert "秘密" not in repr(room.fires)
    assert room.spent == 1000
    room.call()
    assert ("前の話" in room.prompt, "秘密" in room.prompt) == (True, False)


def test_a_run_in_flight_is_stopped_charged_and_leaves_no_words(room):
    room.hear("ジャービス、秘密を教えて")
    room.hear("ジャービス、別の秘密を教えて")
    forget(room, minutes=1)
    room.finish("秘密です")
    assert (room.stopped, len(room.started), room.spent) == ([1], 1, 1000)
    assert room.states == [FireState.RETRACTED] * 2
    assert "秘密" not in repr(room.fires)
    assert "no fire 1" in room.refusal(events.Undo(1))


def test_speech_that_was_still_waiting_for_whisper_is_forgotten_too(room):
    forget(room, minutes=1)
    room.wait(seconds=5)
    room.hear("秘密", ago=6, seconds=2)
    room.hear("次の話", seconds=2)
    assert talk(room) == ["次の話"]


def test_later_prompts_and_answers_that_quote_it_go_too(room):
    room.restart(Account.DRY_RUN)
    start = room.now
    room.hear("暗証番号は一二三四です")
    room.wait(hours=1)
    room.answer(answer="「暗証番号は一二三四です」とのことです")
    room.answer(answer="関係のない回答")
    room.send(events.Forget(start, start + timedelta(minutes=1)))
    assert "暗証" not in repr(room.fires)
    assert room.fire.answer == "関係のない回答"


def test_a_learned_rule_keeps_its_pattern_and_count_but_not_its_evidence(room):
    for index in range(5):
        room.answer(f"ジャービス、カレーを{index}皿頼んで")
        room.hear("呼んでない")
        room.wait(seconds=20)
    forget(room, minutes=10)
    (lesson,) = room.store.lessons()
    assert (lesson.state, lesson.pattern, lesson.count, lesson.evidence) == ("active", "カレー", 5, ())


@pytest.mark.parametrize("asked_after", [{"seconds": 90}, {"days": 1}])
def test_an_answer_that_was_shown_the_talk_goes_whatever_its_words(room, asked_after):
    start = room.now
    room.hear("買収額は12億円で合意しました")
    room.wait(**asked_after)
    room.answer("ジャービス、買収額はいくらで合意した？", answer="12億円です")
    assert "12億円" in room.prompt
    room.send(events.Forget(start, start + timedelta(seconds=1)))
    assert "12億" not in repr(room.fires)
    assert room.store.find([["12億"]], TimeSpan(LONG_AGO, FAR_AHEAD), 10) == []


def test_a_failed_agents_echo_of_its_prompt_goes(room):
    start = room.now
    room.hear("暗証番号は一二三四です")
    room.wait(hours=1)
    room.answer(answer="", problem=Problem(Cause.CRASHED, "<earlier>暗証番号は一二"))
    room.send(events.Forget(start, start + timedelta(minutes=1)))
    assert room.fire.problem == Problem(Cause.CRASHED)


@pytest.mark.parametrize("hours_off", [9, -9, 5.5, -24 * 365])
def test_what_just_came_in_goes_whatever_time_it_carries_and_talk_really_said_then_stays(room, hours_off):
    def follow(text):
        room.hear(text, ago=hours_off * 3600, origin=Origin.LIVE_TEXT)

    room.hear("本当にその時の話", ago=hours_off * 3600 - 21 * 60)
    follow("前の話")
    room.wait(minutes=20)
    follow("秘密その一")
    room.wait(minutes=2)
    follow("秘密その二")
    room.send(events.Forget(room.now - timedelta(minutes=10), room.now + timedelta(hours=1), by_arrival=True))
    assert talk(room) == ["本当にその時の話", "前の話"]


@pytest.mark.parametrize(
    ("origin", "hours_old"), [(Origin.RECORDING, [2]), (Origin.LIVE_TEXT, [24]), (Origin.LIVE_TEXT, [2, 0])]
)
def test_a_record_of_earlier_talk_that_was_just_read_stays(room, origin, hours_old):
    for hours in hours_old:
        room.hear(f"{hours}時間前の話", ago=hours * 3600, origin=origin)
    room.send(events.Forget(room.now - timedelta(minutes=10), room.now + timedelta(hours=1), by_arrival=True))
    assert talk(room) == [f"{hours_old[0]}時間前の話"]


@pytest.mark.parametrize(
    "text", ["ジャービス、聞くのをやめて", "ジャービス、マイクを切ってください", "Jarvis, pause."]
)
def test_a_pause_by_voice_costs_nothing_and_outlasts_a_restart(room, text):
    room.hear(text, origin=Origin.MICROPHONE)
    room.restart()
    assert (room.orchestrator.paused, room.started) == (True, [])
