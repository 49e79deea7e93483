"""The four steps of answering about a meeting, with recall by words."""

from datetime import timedelta

import pytest

from jarvis_fsm.api.views import fire_view
from jarvis_fsm.core import events
from jarvis_fsm.model.answer import Cause
from jarvis_fsm.model.marker import NOT_IN_TALK, without_marker
from jarvis_fsm.model.states import FireState, Mode
from jarvis_fsm.model.talk import Origin
from tests.support.meeting import finish_all, meet, within_cap

DECISIONS = "ジャービス、今日決まったことを全部教えて"


@pytest.fixture
def meeting(room):
    room.send(events.ChooseMode(Mode.MEETING))
    return room


def card(room):
    return fire_view(room.fire, room.settings)


def actions(room):
    return [button["action"] for button in card(room)["buttons"]]


def chat(room, lines=150):
    for index in range(lines):
        room.hear(f"それでは次の資料の{index}ページ目を順番に見ていきたいと思います", speaker="司会")
        room.wait(seconds=5)


def test_a_meeting_that_fits_is_sent_whole(room):
    meet(room, 8)
    room.answer("ジャービス、どう思う？")
    assert all(f"発言{minute}番" in room.prompt for minute in range(8))
    assert (NOT_IN_TALK in room.prompt, card(room)["read"]) == (False, "meeting")
    assert "[10:07] 発言7番" in room.prompt


def test_back_channels_go_before_content_unless_they_answer_a_question(room):
    room.hear("これで進めていいですか？", speaker="田中")
    room.hear("はい", speaker="鈴木")
    meet(room, 7)
    for _ in range(150):
        room.hear("うん、なるほど。", speaker="佐藤")
    room.answer("ジャービス、どう思う？")
    assert ("鈴木: はい" in room.prompt, "なるほど" in room.prompt, card(room)["read"]) == (
        True,
        False,
        "meeting",
    )


@pytest.mark.parametrize("correction", ["京都はやめて大阪にします", "すみません、訂正です。大阪にします"])
def test_a_passage_brings_its_exchange_and_its_later_correction(room, correction):
    room.hear("会場はどこがいいですか", speaker="田中")
    room.hear("会場は京都がいいですね", speaker="鈴木")
    room.hear("駅から歩けるところです", speaker="鈴木")
    chat(room)
    room.hear(correction, speaker="佐藤")
    chat(room)
    room.answer("ジャービス、会場はどこだっけ")
    assert (
        "[05-05 Tue 10:00] 田中: 会場はどこがいいですか\n鈴木: 会場は京都がいいですね\n鈴木: 駅から"
        in room.prompt
    )
    assert f"佐藤: {correction}" in room.prompt
    assert (card(room)["read"], "by their words alone" in card(room)["notes"][1]["en"]) == ("passages", True)


def test_a_request_that_is_not_about_the_talk_is_not_padded(room):
    meet(room, 40)
    room.hear("ジャービス、富士山の高さを教えて")
    assert room.fire.reservation.prompt_tokens < 1500


def test_standby_answers_twenty_plain_requests_in_a_quiet_room(room):
    meet(room, 40)
    room.wait(days=1)
    for _ in range(20):
        room.call()
        room.finish(tokens=room.fire.reservation.prompt_tokens + 150)
        room.wait(minutes=20)
    assert room.states == [FireState.POSTED] * 20
    assert room.fires[0].tokens < 1500


def test_a_long_persona_shares_the_room_and_keeps_its_shield_lines(room):
    room.set(
        "persona", "私は小さな会社を経営していて、結論から先に聞くのが好きです。\n" * 90 + "🛡 大事な教訓"
    )
    room.hear("納期は11月14日です")
    chat(room, 300)
    room.answer("ジャービス、資料の納期はいつだっけ")
    assert all(text in room.prompt for text in ("<persona>\n🛡 大事な教訓\n私は小さな", "11月14日"))
    assert card(room)["notes"][-1]["en"] == "The persona was shortened to fit."


def test_a_summary_is_of_this_meeting_and_not_the_one_before(room):
    room.hear("前の会議の話です")
    room.wait(minutes=15)
    start = room.now
    meet(room, 10)
    room.hear("ジャービス、ここまでをまとめて")
    assert ("発言0番" in room.prompt, "前の会議" in room.prompt) == (True, False)
    assert (room.fire.covered.start, room.fire.partial) == (start, False)


def test_a_summary_stays_within_recalls_scope(room):
    room.set("rules.recall.scope", "today")
    meet(room, 5)
    room.wait(days=1)
    room.hear("ジャービス、まとめて")
    assert "発言0番" not in room.prompt


def test_a_whole_meeting_request_takes_notes_and_the_next_pays_only_for_what_is_new(meeting):
    meet(meeting, 60)
    meeting.hear(DECISIONS)
    assert (len(meeting.started), actions(meeting)) == (4, ["stop"])
    *notes, last = finish_all(meeting)
    assert [sum(f"発言{minute}番" in prompt for prompt in notes) for minute in range(60)] == [1] * 60
    assert all(f"\nメモ{number}\n" in last for number in range(1, len(notes) + 1))
    assert (meeting.states, card(meeting)["read"]) == ([FireState.POSTED], "notes")
    meet(meeting, 5, first=60)
    meeting.hear("ジャービス、宿題を全部教えて")
    (prompt,) = finish_all(meeting)
    assert [minute for minute in range(65) if f"発言{minute}番" in prompt] == list(range(60, 65))
    assert all(within_cap(meeting, start) for start in meeting.started)


def test_a_line_that_arrives_late_is_not_hidden_by_the_notes_on_its_time(meeting):
    meet(meeting, 40)
    meeting.hear(DECISIONS)
    finish_all(meeting)
    meeting.hear("遅れて届いた話です", ago=35 * 60 + 30, origin=Origin.LIVE_TEXT)
    meeting.hear("ジャービス、宿題を全部教えて")
    assert "遅れて届いた話" in "".join(finish_all(meeting))


def test_standby_answers_from_the_end_and_offers_the_whole_with_its_price(room):
    meet(room, 40)
    room.answer(DECISIONS)
    assert (len(room.started), room.fire.partial, "発言39番" in room.prompt) == (1, True, True)
    assert "tokens)" in card(room)["offer"]["en"]
    room.send(events.AcceptOffer(1))
    assert "already" in room.refusal(events.AcceptOffer(1))
    assert "発言0番" in "".join(finish_all(room))
    assert (card(room)["read"], room.fire.partial, room.spent) == ("notes", False, 1000)
    assert "offers nothing" in room.refusal(events.AcceptOffer(2))


def test_not_in_talk_has_the_rest_read_and_ends_as_one_card(meeting):
    meet(meeting, 40)
    meeting.hear("ジャービス、鍵の置き場所はどこだっけ")
    assert NOT_IN_TALK in meeting.prompt
    meeting.finish(NOT_IN_TALK)
    readers = meeting.started[1:]
    assert all("鍵の置き場所" in start.question.prompt and not start.shown for start in readers)
    assert card(meeting)["notes"][0]["en"] == f"Reading the meeting: 0 of {len(readers)} parts done"
    meeting.finish("受付の引き出し")
    for _ in readers[1:]:
        meeting.finish(NOT_IN_TALK)
    assert ("受付の引き出し" in meeting.prompt, NOT_IN_TALK in meeting.prompt) == (True, False)
    meeting.finish("受付です (10:02)")
    assert [(fire.answer, fire.tokens) for fire in meeting.fires] == [
        ("受付です (10:02)", 1000 * (len(readers) + 2))
    ]
    assert "引き出し" not in repr(meeting.fire)


def test_in_standby_not_in_talk_becomes_an_offer(room):
    meet(room, 40)
    room.answer("ジャービス、鍵の置き場所はどこだっけ", answer=NOT_IN_TALK)
    assert (len(room.started), bool(card(room)["offer"]), NOT_IN_TALK in room.fire.answer) == (
        1,
        True,
        False,
    )
    room.send(events.AcceptOffer(1))
    assert "発言0番" in "".join(finish_all(room, NOT_IN_TALK))
    assert room.fire.answer == "会話の中には見つかりませんでした。"


@pytest.mark.parametrize(
    ("reply", "shown"),
    [
        ("**[NOT IN TALK]**", ""),
        ("[not in talk]。", ""),
        ("答えです [NOT IN", "答えです"),
        ("[1] と [注", "[1] と [注"),
    ],
)
def test_the_marker_is_never_shown_even_in_part(reply, shown):
    assert without_marker(reply) == shown


def test_a_reading_can_be_stopped_and_is_charged_for_what_it_spent(meeting):
    meet(meeting, 90)
    meeting.hear(DECISIONS)
    meeting.send(events.StopFire(1))
    assert (len(finish_all(meeting)), meeting.stopped) == (4, [1])
    assert (meeting.fire.state, meeting.fire.problem.cause, meeting.spent) == (
        FireState.FAILED,
        Cause.STOPPED,
        24_000,
    )
    assert "not under way" in meeting.refusal(events.StopFire(1))


def test_a_crash_between_runs_side_by_side_charges_each_once(meeting):
    meet(meeting, 40)
    meeting.hear(DECISIONS)
    meeting.finish(tokens=100)
    reserved = meeting.fire.reservation.tokens
    meeting.restart()
    assert (meeting.fire.problem.cause, meeting.spent) == (Cause.INTERRUPTED, 100 + reserved)


def test_a_reading_that_the_day_cannot_pay_for_is_not_begun(meeting):
    meeting.set("rules.modes.meeting.tokens_per_day", 20_000)
    meet(meeting, 60)
    meeting.answer(DECISIONS)
    meeting.send(events.AcceptOffer(1))
    assert (len(meeting.started), meeting.fire.problem.cause) == (1, Cause.NO_ROOM_FOR_READING)


def test_forgetting_during_a_reading_leaves_no_notes_or_findings(meeting):
    start = meeting.now
    meet(meeting, 40)
    meeting.hear(DECISIONS)
    meeting.finish("秘密のメモ")
    meeting.send(events.Forget(start, start + timedelta(minutes=39)))
    finish_all(meeting, "秘密のメモ")
    assert "秘密" not in "".join(meeting.store._connection.iterdump())


@pytest.mark.parametrize(
    ("request_", "meetings"),
    [
        ("前回の会議をまとめて", [100]),
        ("前々回の会議をまとめて", [0]),
        ("5月5日の会議をまとめて", [0]),
        ("先週の金曜の会議で決まったことは？", [100]),
        ("what changed since last time?", [100, 200]),
        ("4月1日の会議をまとめて", []),
    ],
)
def test_a_request_reaches_the_meeting_that_is_meant(room, request_, meetings):
    for first, days in ((0, 3), (100, 4)):
        meet(room, 5, first)
        room.wait(days=days - 1)
        room.hear("ただの独り言です")
        room.wait(days=1)
    meet(room, 5, 200)
    room.hear(f"ジャービス、{request_}")
    earlier = [first for first in (0, 100) if f"発言{first}番" in room.prompt]
    assert earlier + [200] * (200 in meetings and "発言200番" in room.prompt) == meetings
    assert ("No talk is kept" in room.prompt) is (not meetings)


@pytest.mark.parametrize("mode", [Mode.STANDBY, Mode.MEETING])
@pytest.mark.parametrize("request_", ["まとめて", "鍵の置き場所はどこだっけ"])
def test_a_long_meeting_can_be_asked_about_after_it_has_ended(room, mode, request_):
    meet(room, 40)
    room.wait(hours=2)
    room.hear("お疲れさまでした")
    room.wait(hours=1)
    room.send(events.ChooseMode(mode))
    room.hear(f"ジャービス、{request_}")
    if request_ != "まとめて":
        room.finish(NOT_IN_TALK)
    finish_all(room)
    assert (room.fire.state, "発言0番" in "".join(room.prompts)) == (FireState.POSTED, mode is Mode.MEETING)
    assert bool(card(room)["offer"]) is (mode is Mode.STANDBY)
    assert all(within_cap(room, start) for start in room.started)


def test_a_meeting_that_has_just_begun_is_not_mistaken_for_last_weeks(room):
    meet(room, 5)
    room.wait(days=7)
    room.hear("今日は予算の話です")
    room.hear("ジャービス、まとめて")
    assert ("予算の話" in room.prompt, "発言0番" in room.prompt) == (True, False)


def test_words_before_a_call_in_the_middle_of_a_stretch_do_not_spoil_its_notes(meeting):
    meet(meeting, 40)
    meeting.call()
    meeting.hear(f"予算は300万円です。{DECISIONS}")
    meeting.hear("続きの話です")
    meeting.finish()
    assert len(finish_all(meeting)) <= 5
    assert meeting.fire.state is FireState.POSTED
