"""The fields from which the page draws its cards, reports and machines."""

from datetime import date
from types import SimpleNamespace

import pytest

from jarvis_fsm.api.actions import WriteMinutes
from jarvis_fsm.api.queries import figures_view
from jarvis_fsm.api.views import fire_view, status_view, table_view
from jarvis_fsm.core import events
from jarvis_fsm.core.machines.diagram import TABLES
from jarvis_fsm.model.answer import Cause
from jarvis_fsm.model.verdict import Retraction
from jarvis_fsm.store.reports import report_markdown
from tests.support.meeting import chat
from tests.support.teaching import CURRY, teach, verdict

MONDAY = date(2026, 5, 4)


def retries(room):
    return [card.retry_of for card in room.cards]


def fail(room):
    room.finish("", cause=Cause.CONNECTION)


def minutes(room, answer="# 予算会議\n決定: なし"):
    room.send(events.WriteMinutes())
    if room.fire.open:
        room.finish(answer)


@pytest.mark.parametrize("again", [events.AnswerThis(1), events.AnswerLine(1)])
@pytest.mark.parametrize("begin", ["hear", "ask"])
def test_each_retry_takes_the_place_of_the_last_attempt(room, begin, again):
    getattr(room, begin)("ジャービス、天気を教えて")
    for _ in range(2):
        fail(room)
        room.send(again)
    assert retries(room) == [None, 1, 2]


def test_answering_a_mention_takes_its_place(room):
    room.hear("ジャービスはどう思う")
    room.send(events.AnswerLine(1))
    assert retries(room) == [None, 1]


@pytest.mark.parametrize("again", [events.AnswerThis(2), events.LookUp(1)])
def test_a_look_up_replaces_a_failed_look_up_but_not_its_answer(room, again):
    room.answer()
    room.send(events.LookUp(1))
    assert room.cards[-1].progress.en == "Searching the web…"
    fail(room)
    room.send(again)
    assert (retries(room), room.cards[1].progress) == ([None, None, 2], None)


@pytest.mark.parametrize("again", [events.AnswerThis(1), events.WriteMinutes()])
def test_minutes_replace_failed_minutes_and_a_second_click_spends_nothing(room, again):
    chat(room)
    room.send(events.WriteMinutes())
    fail(room)
    room.send(again)
    assert "already" in room.refusal(events.AnswerThis(1))
    assert retries(room) == [None, 1]


def test_only_what_the_rules_let_through_teaches(room):
    chat(room)
    room.answer()
    room.ask("ジャービス、天気は？")
    room.finish()
    minutes(room)
    room.send(events.LookUp(1))
    room.hear("ジャービスって便利だね")
    assert [card.teaches for card in room.cards] == [True, False, False, False, False]


@pytest.mark.parametrize("words", [None, "呼んでない", "違う"])
def test_retracting_typed_requests_claims_no_learning(room, words):
    for ending in CURRY:
        room.ask("ジャービス" + ending)
        room.finish(tokens=1)
        room.hear(words) if words else room.send(events.Retract())
        room.wait(seconds=30)
    assert [fire.retraction for fire in room.fires] == [Retraction.CANCELLED] * 5
    assert (room.records("notice"), room.store.lessons(), room.store.false_fires()) == ([], [], [])
    assert figures_view(room.store, room.settings, MONDAY)["accounts"]["live"]["retracted"] == 0


@pytest.mark.parametrize("cause", [None, Cause.CONNECTION])
def test_minutes_are_copied_under_one_heading_with_their_date_even_if_they_broke_off(room, cause):
    chat(room)
    room.send(events.WriteMinutes())
    room.finish("決定: なし", cause=cause)
    copy = room.cards[-1].copy
    assert (copy[:17], copy.count("#"), copy.endswith("決定: なし")) == ("# 議事録 2026-05-05 ", 1, True)


@pytest.mark.parametrize("bad", [1, 2])
@pytest.mark.parametrize("route", ["button", "meeting", "day", "voice", "retry"])
def test_minutes_are_written_afresh_once_they_or_a_copy_are_called_bad(room, bad, route):
    chat(room)
    minutes(room)
    minutes(room)
    assert len(room.started) == 1
    room.send(events.Retract(bad, Retraction.CANCELLED))
    {
        "button": lambda: room.send(events.WriteMinutes()),
        "meeting": lambda: room.send(events.WriteMinutes(meeting="last")),
        "day": lambda: room.send(events.WriteMinutes(day=date(2026, 5, 5))),
        "voice": lambda: room.hear("ジャービス、議事録を作って"),
        "retry": lambda: room.send(events.AnswerThis(bad)),
    }[route]()
    room.finish("書き直し")
    minutes(room)
    assert (len(room.started), room.fire.answer.endswith("書き直し")) == (2, True)


def test_the_minutes_of_a_day_are_of_that_day(room):
    chat(room, about="予算")
    room.wait(days=1)
    chat(room, about="採用")
    room.send(WriteMinutes(day=date(2026, 5, 5)).event(room.now))
    assert ("予算" in room.prompt, "採用" in room.prompt) == (True, False)


def test_the_report_button_names_its_week(room):
    room.wait(days=7)
    (notice,) = status_view(room.orchestrator, SimpleNamespace(errors=[], warnings=[]), room.now)["notices"]
    assert notice["button"]["week"] == "2026-W19"


def test_a_week_has_the_tokens_of_answers_minutes_and_look_ups(room):
    chat(room)
    room.answer(tokens=1)
    minutes(room)
    room.send(events.LookUp(1))
    room.finish(tokens=20)
    accounts = figures_view(room.store, room.settings, MONDAY)["accounts"]
    assert sum(sum(account["tokens"].values()) for account in accounts.values()) == 1021


def test_neither_removing_a_rule_nor_bringing_it_back_rewrites_its_week(room):
    teach(room)
    room.wait(days=7)
    before = report_markdown(room.store, room.settings, MONDAY, "en")
    assert "🛡" in before
    for kind in (events.ForgetRule, events.RestoreRule, events.ForgetRule, events.AcceptRule):
        room.send(kind("1"))
        assert report_markdown(room.store, room.settings, MONDAY, "en") == before


@pytest.mark.parametrize(("state", "kind"), [("active", "ignore"), ("proposed", "fire")])
def test_a_removed_rule_is_restored_as_it_was(room, state, kind):
    if state == "proposed":
        room.answer("ジャービス、カレーの店を探して", tokens=1)
    teach(room)
    (before,) = room.store.lessons()
    assert "no rule" in room.refusal(events.RestoreRule("1"))
    room.send(events.ForgetRule("1"))
    notices = room.records("notice")
    room.restart()
    room.send(events.RestoreRule("1"))
    (after,) = room.store.lessons()
    assert (after.state, after.evidence, after.since) == (state, before.evidence, before.since)
    assert (verdict(room, "ジャービス、カレーを頼んで").kind, room.records("notice")) == (kind, notices)


@pytest.mark.parametrize("table", TABLES.values(), ids=list(TABLES))
def test_every_state_and_row_has_words_in_both_languages(table):
    view = table_view(table)
    assert list(view["labels"]) == view["states"]
    for text in (view["title"], *view["labels"].values(), *(row["words"] for row in view["rows"])):
        assert (text["en"].isascii(), text["ja"].isascii()) == (True, False)


def test_a_trace_says_in_words_why_each_step_was_taken(room):
    room.call()
    fail(room)
    room.send(events.Retract())
    room.send(events.Undo(1))
    words = [step["words"]["en"] for step in fire_view(room.fire, room.settings)["trace"]]
    assert (words[0], words[1], words[4]) == (
        "The name was heard.",
        room.fire.reason.en,
        room.fire.problem.text.en,
    )
    assert words[5:] == ["It was taken back.", "The retraction was undone."]
