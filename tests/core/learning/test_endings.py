from dataclasses import replace

import pytest

from jarvis_fsm.core import events
from jarvis_fsm.hearing import Judge
from jarvis_fsm.hearing.endings import learnable_endings
from jarvis_fsm.hearing.examples import failing_examples
from jarvis_fsm.model.lesson import LessonKind
from jarvis_fsm.model.rules import LearnedRule, LearnedRules
from jarvis_fsm.model.week import monday_of
from jarvis_fsm.settings.adding import add_mention
from jarvis_fsm.store.reports import report_markdown
from tests.support.teaching import REMARKS, lessons, teach, verdict

LATER = "ジャービス、今朝も寝てたんじゃない？"
TOPICS = ["sales", "figma", "zoom", "slack", "excel"]


def test_five_remarks_that_end_alike_teach_their_ending_even_over_days(room):
    for remark in REMARKS:
        assert lessons(room) == []
        room.wait(days=1)
        teach(room, [remark])
    assert lessons(room) == [("ignore_ending", "んじゃない", "active")]
    room.restart()
    for later in (LATER, "また固まったんじゃない？ジャービス"):
        room.hear(later)
        assert (room.fire.state, room.fire.rule[0]) == ("ignored", "🛡")
    assert room.store.lessons()[0].applied == 2
    assert "「んじゃない」で終わる" in report_markdown(
        room.store, room.settings, monday_of(room.now.date()), "ja"
    )


@pytest.mark.parametrize(
    ("form", "ending", "spared"),
    [
        ("、{}に強いよね？", "よね", "、明日は何曜日だよね？"),
        ("、{}の話で止まってた", "てた", "、昨日は止まってた？"),
        (", {} was slow, right?", "right", ", was that right?"),
    ],
)
def test_the_form_counts_as_well_as_the_ending(room, form, ending, spared):
    teach(room, map(form.format, TOPICS))
    assert lessons(room) == [("ignore_ending", ending, "active")]
    assert [verdict(room, "ジャービス" + text).kind for text in (form.format("notion"), spared)] == [
        "ignore",
        "fire",
    ]


@pytest.mark.parametrize(
    "ending", ["を見せて", "をください", "？", "はありますか", "を設定する", "を出してくれない？"]
)
def test_the_ending_of_an_ordinary_request_is_never_learned(room, ending):
    teach(room, [f"、{topic}{ending}" for topic in TOPICS])
    assert lessons(room) == []


def test_with_every_ending_learned_and_some_that_cannot_be_requests_still_fire(room):
    rules = room.settings.rules
    patterns = {*learnable_endings(rules.learning.endings), "て", "ください", "?", "か"}
    learned = tuple(LearnedRule(rules.wake.names.ref, LessonKind.IGNORE_ENDING, one) for one in patterns)
    judge = Judge(replace(rules, learned=LearnedRules(learned)))
    assert failing_examples(judge) == []
    requests = [
        "窓を開けて",
        "資料をください",
        "明日は雨？",
        "訳してくれないかな",
        "どれがいいと思う",
        "turn right",
        "写真がみたい",
    ]
    assert {judge(f"ジャービス、{text}").kind for text in requests} == {"fire"}


def test_a_call_that_stood_makes_it_a_proposal(room):
    room.answer("ジャービス、この合計は多いんじゃない？")
    teach(room, REMARKS)
    (lesson,) = room.store.lessons()
    assert (lesson.state, lesson.conflict) == ("proposed", "ジャービス、この合計は多いんじゃない？")
    assert verdict(room, LATER).kind == "fire"


def test_undo_withdraws_it_and_once_removed_no_shorter_ending_takes_its_place(room):
    teach(room, REMARKS)
    room.send(events.Undo(5))
    assert verdict(room, LATER).kind == "fire"
    room.send(events.Retract(5))
    room.send(events.ForgetRule("んじゃない？"))
    teach(room, REMARKS)
    assert lessons(room) == [("ignore_ending", "んじゃない", "removed")]


def test_retention_erases_the_evidence_and_keeps_the_rule(room):
    teach(room, REMARKS)
    for _ in range(20):
        room.wait(days=5)
    (lesson,) = room.store.lessons()
    assert (lesson.evidence, lesson.count, verdict(room, LATER).kind) == ((), 5, "ignore")


def test_adding_a_remark_teaches_its_ending_and_shows_the_past_lines_that_change(room, home):
    teach(room, REMARKS[:1])
    room.answer("ジャービス、今朝の売上を教えて")
    said = add_mention(home, room.settings, LATER, room.store).en
    assert "ends in “んじゃない”" in said
    assert said.splitlines()[2:] == ["  fire → ignore: ジャービス" + REMARKS[0]]


def test_adding_a_remark_teaches_its_first_word_if_a_real_call_ended_so(room, home):
    room.answer("ジャービス、この合計は多いんじゃない？")
    said = add_mention(home, room.settings, LATER, room.store).en
    assert "followed by “今朝" in said
    assert "no past line" in said
