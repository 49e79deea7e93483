import json
import random
from dataclasses import replace

import pytest
from freezegun import freeze_time
from hypothesis import given, settings
from hypothesis import strategies as st

from jarvis_fsm.core import events
from jarvis_fsm.core.machines.lesson import TABLE, Trigger
from jarvis_fsm.core.machines.table import Machine
from jarvis_fsm.hearing import Judge
from jarvis_fsm.hearing.examples import failing_examples
from jarvis_fsm.model.lesson import Lesson, LessonState
from jarvis_fsm.model.states import Mode
from jarvis_fsm.model.verdict import Retraction
from jarvis_fsm.model.week import WEEK, monday_of
from jarvis_fsm.settings.load import load
from jarvis_fsm.store.reports import week_figures
from tests.support.meeting import finish_all
from tests.support.room import START, TOKYO, Room
from tests.support.teaching import CURRY, false_fire, lessons, teach, verdict


def test_four_of_a_kind_teach_nothing_and_five_do(room):
    teach(room, CURRY[:4])
    assert lessons(room) == []
    teach(room, CURRY[4:])
    (record,) = room.records("rule_learned")
    assert (record["pattern"], record["count"]) == ("カレー", 5)
    for later in ("ジャービス、カレーを注文して", "チャービスカレーの残りある?"):
        room.hear(later)
        assert room.fire.state == "ignored"
        assert room.fire.rule.startswith("🛡")
    assert room.store.lessons()[0].applied == 2
    assert verdict(room, "ジャービス、カレンダーを見せて").kind == "fire"


@pytest.mark.parametrize(
    ("word", "endings", "blocked", "spared"),
    [
        (
            "予算",
            ["案を出して", "はいくら", "の件教えて", "表を見せて", "って何"],
            "予算を増やして",
            "予定を教えて",
        ),
        ("株", ["を買って", "の値段は", "はどう?", "って何", "に詳しい?"], "株を売って", "株式会社って何"),
        (
            "おすすめ",
            ["の店教えて", "の本は", "の映画は", "の曲教えて", "の宿は"],
            "おすすめは何",
            "おしえて",
        ),
        ("play", [" jazz", " the news", " a song", " it again", " chess"], "play rock", "playback speed?"),
    ],
)
def test_the_word_may_be_in_any_script(room, word, endings, blocked, spared):
    teach(room, [f"、{word}{ending}" for ending in endings])
    assert lessons(room) == [("ignore_after", word, "active")]
    assert [verdict(room, f"ジャービス、{text}").kind for text in (blocked, spared)] == ["ignore", "fire"]


def test_five_of_different_kinds_teach_nothing(room):
    teach(
        room,
        [
            "、アラジンのあらすじは",
            "、アラスカの時刻は",
            "、アラビア語で言って",
            "、アラートを出して",
            "、アラカルトって何",
        ],
    )
    assert lessons(room) == []


def test_the_same_mishearing_five_times_is_no_longer_the_name(room):
    teach(
        room, ["、資料を送って", "、電話して", "、鍵を閉めて", "、こっち来て", "、今どこ?"], name="ジャーミス"
    )
    assert lessons(room) == [("ignore_name", "じゃみす", "active")]
    assert [
        verdict(room, f"{name}、窓を開けて").kind for name in ("ジャーミス", "ジャービス", "チャービス")
    ] == ["ignore", "fire", "fire"]


def test_a_mishearing_that_real_calls_use_is_spared_and_the_word_is_learned(room):
    room.answer("チャービス、まとめて")
    teach(room, name="チャービス")
    assert lessons(room) == [("ignore_after", "カレー", "active")]


def test_a_call_split_after_the_name_teaches_and_is_then_ignored_too(room):
    for ending in CURRY:
        room.hear("ジャービス")
        false_fire(room, ending.lstrip("、 "))
    room.hear("ジャービス")
    room.hear("カレーを注文して")
    assert room.fire.state == "ignored"


@pytest.mark.parametrize("earlier_call", [True, False])
def test_a_rule_that_would_block_a_good_call_or_an_example_is_only_proposed(room, earlier_call):
    word = "カレー" if earlier_call else "議事録"
    if earlier_call:
        room.answer("ジャービス、カレーの原価を計算して")
    teach(room, [ending.replace("カレー", word) for ending in CURRY])
    (lesson,) = room.store.lessons()
    assert (lesson.state, room.records("rule_learned")) == ("proposed", [])
    assert word in lesson.conflict
    assert verdict(room, f"ジャービス、{word}を見せて").kind == "fire"
    room.send(events.AcceptRule(str(lesson.id)))
    assert verdict(room, f"ジャービス、{word}を見せて").kind == "ignore"


def test_undo_withdraws_the_lesson_and_one_fire_never_counts_twice(room):
    teach(room)
    room.send(events.Undo(5))
    assert verdict(room, "ジャービス、カレーを注文して").kind == "fire"
    room.send(events.Undo(4))
    for _ in range(3):
        room.send(events.Retract(4))
        room.send(events.Undo(4))
    room.send(events.Retract(4))
    assert lessons(room) == [("ignore_after", "カレー", "gathering")]
    room.send(events.Retract(5))
    assert (room.store.lessons()[0].state, room.store.lessons()[0].count) == ("active", 5)


def test_a_bare_no_teaches_only_once_it_is_confirmed_and_a_bad_answer_never_does(room):
    teach(room, CURRY[:4])
    room.answer("ジャービス" + CURRY[4])
    room.hear("違う")
    assert (room.fire.state, lessons(room)) == ("retracted", [])
    room.send(events.Retract(5))
    assert lessons(room) == [("ignore_after", "カレー", "active")]
    for index in range(5):
        room.answer(f"ジャービス、天気を{index}日分教えて", tokens=1)
        room.send(events.Retract(None, Retraction.CANCELLED))
    assert len(lessons(room)) == 1


def test_a_removed_rule_is_not_learned_again(room):
    teach(room)
    room.send(events.ForgetRule("カレー"))
    teach(room)
    assert lessons(room) == [("ignore_after", "カレー", "removed")]
    assert "no rule" in room.refusal(events.ForgetRule("カレー"))


def test_repeated_misses_add_an_exception(room):
    for text in ("ジャービスはどう思う", "ジャービスはどう思いますか", "ジャービスはどう思う、この案"):
        room.hear(text)
        assert room.fire.state == "ignored"
        room.hear("今呼んだよ")
        assert (room.fire.state, room.fire.request) == ("running", text)
        room.finish()
    assert lessons(room) == [("call_after", "はどう思", "active")]
    assert [verdict(room, text).kind for text in ("ジャービスはどう思った?", "ジャービスは便利")] == [
        "fire",
        "ignore",
    ]


def test_repeated_misses_add_a_spelling_unless_other_talk_uses_it(room):
    room.hear("トラビス、鍵を閉めて")
    for name in ("ダーリス", "トラビス"):
        for request in ("まとめて", "予定を教えて", "計算して"):
            room.hear(f"{name}、{request}")
            room.send(events.AnswerLine(room.store.latest_lines(1)[0].id))
            room.finish()
    assert lessons(room) == [("add_name", "だりす", "active"), ("add_name", "とらびす", "proposed")]
    assert [verdict(room, f"{name}、訳して").kind for name in ("ダーリス", "トラビス", "デービス")] == [
        "fire",
        "ignore",
        "ignore",
    ]


def test_i_just_called_is_not_about_jarvis_when_nothing_sounded_like_the_name(room):
    room.hear("タクシー呼んだ?")
    room.hear("今呼んだよ")
    assert room.fires == []


def test_a_rule_is_written_to_its_files_with_no_talk_in_the_persona(room, home):
    room.hear("昼はどうしようか", ago=8)
    room.hear("昔の話", ago=11)
    teach(room)
    learned = (home.rules / "learned.yaml").read_text()
    line = verdict(room, "ジャービス、カレーを注文して").rule.line
    assert (
        learned.splitlines()[line - 1]
        == '  - {kind: ignore_after, pattern: "カレー", count: 5, since: "2026-05-05"}  # 🛡'
    )
    assert (
        home.config / "dna.md"
    ).read_text() == "私は社長です。\n- 🛡 2026-05-05 名前の後が「カレー」なら呼びかけではありません。 (5)\n"
    assert "- 🛡 名前の後が「カレー」" in (home.data / "wake_word_learning/ng_patterns.md").read_text()
    records = [
        json.loads(row)
        for row in (home.data / "wake_word_learning/false_positives.jsonl").read_text().splitlines()
    ]
    assert [record["text"] for record in records] == ["ジャービス" + ending for ending in CURRY]
    assert ".yaml:" in records[0]["rule"]
    assert [[line["text"] for line in records[0][side]] for side in ("before", "after")] == [
        ["昼はどうしようか"],
        ["呼んでない"],
    ]


def test_deleting_an_entry_removes_its_rule_for_good(room, home):
    teach(room)
    path = home.rules / "learned.yaml"
    path.write_text("".join(line for line in path.read_text().splitlines(True) if "カレー" not in line))
    room.reload()
    teach(room)
    assert lessons(room) == [("ignore_after", "カレー", "removed")]


@pytest.mark.parametrize(
    "text",
    [
        "learned:\n# first\n- kind: ignore_after\n  pattern: 株\n# second\n- {kind: add_name, pattern: ダービス}\n",
        "learned: [{kind: ignore_after, pattern: 株}, {kind: add_name, pattern: ダービス}]\n",
    ],
)
def test_the_users_own_entries_apply_and_survive_learning(room, home, text):
    path = home.rules / "learned.yaml"
    path.write_text(text)
    room.reload()
    assert verdict(room, "ジャービス、株を買って").kind == "ignore"
    teach(room)
    room.send(events.ForgetRule("株"))
    assert [rule.pattern for rule in load(home).settings.rules.learned.learned] == ["ダービス", "カレー"]
    assert ("# second" in path.read_text()) == ("# second" in text)


def test_a_rule_that_cannot_be_written_applies_and_is_written_after_a_restart(room, home):
    path = home.rules / "learned.yaml"
    path.write_text("learned: [")
    teach(room)
    assert path.read_text() == "learned: ["
    room.restart()
    assert verdict(room, "ジャービス、カレーを注文して").kind == "ignore"
    path.write_text("learned:\n")
    room.settings = load(home).settings
    room.restart()
    assert "カレー" in path.read_text()
    assert not room.store.lessons()[0].owed


@pytest.mark.parametrize("encoding", ["utf-16", "cp932"])
def test_the_persona_keeps_its_encoding_and_its_lesson_reaches_the_prompt(room, home, encoding):
    (home.config / "dna.md").write_bytes("私は社長です。\r\n".encode(encoding))
    teach(room)
    room.reload()
    room.call()
    assert "<persona>\n- 🛡 2026-05-05 名前の後が「カレー」" in room.prompt
    assert "私は社長です。" in room.prompt


def test_the_report_is_written_when_the_week_ends_or_at_the_next_start(room, home, frozen):
    teach(room)
    room.answer(tokens=500)
    room.send(events.TimeListened(7200, 1800))
    room.wait(days=6)
    report = (home.data / "wake_word_learning/weekly_reports/2026-W19_report.md").read_text()
    for row in (
        "呼びかけ | 6 | 0 | +6",
        "取り消し率（%） | 83.3",
        "トークン（待機） | 505",
        "聞いていた時間 | 2.0",
        "なかった時間 | 0.5",
        "ルール | 1",
    ):
        assert row in report
    room.answer()
    frozen.tick(5 * WEEK)
    room.restart()
    assert (
        "呼びかけ | 1 | 6 | -5"
        in (home.data / "wake_word_learning/weekly_reports/2026-W20_report.md").read_text()
    )
    assert [record["notice"] for record in room.records("notice")].count("weekly_report") == 2


@pytest.mark.slow
def test_over_a_month_false_fires_fall_week_by_week_while_real_calls_keep_firing(room):
    chance = random.Random(1)
    each_week = {"テレビ": 7, "宿題": 4, "ごはん": 2, "散歩": 2, "お風呂": 1}
    room.wait(days=6)
    first_monday = monday_of(room.now.astimezone(TOKYO).date())
    for day in range(28):
        room.send(events.ChooseMode(Mode.LEARNING))
        talk = [(f"ジャービス、{topic}を{day}件まとめて", True) for topic in ("予定", "課題", "売上")]
        ending = chance.choice(["の時間だよ来て", "はどうする?", "を見せて", "って何"])
        talk += [
            (f"ジャービス、{word}{ending}", False) for word, times in each_week.items() if day % 7 < times
        ]
        chance.shuffle(talk)
        for text, real in talk:
            room.hear(text)
            assert room.fire.state == "running" or not real
            if room.fire.state == "running":
                room.finish()
                room.hear("はい" if real else "呼んでないよ")
            room.wait(minutes=1)
        room.wait(minutes=24 * 60 - len(talk))
    weeks = [
        week_figures(room.store, room.settings, first_monday + index * WEEK).accounts["live"]
        for index in range(4)
    ]
    assert [week.retracted for week in weeks] == [14, 6, 3, 1]
    assert [week.calls - week.retracted for week in weeks] == [21] * 4


WORDS = ["今の話", "明日", "議事録", "これ", "はやく", "違う", "what", "is", "A案", "会議モード", "カレー"]


@pytest.mark.slow
@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from(["ジャービス", "チャービス", "Jarvis"]), st.sampled_from(WORDS)),
        min_size=1,
        max_size=5,
    )
)
def test_no_run_of_retractions_makes_an_example_fail(kinds):
    with freeze_time(START) as clock, Room(clock) as room:
        for name, word in kinds:
            for index in range(5):
                room.hear(f"{name}、{word} {index}番をまとめて")
                finish_all(room, tokens=1)
                room.hear("呼んでない")
        assert failing_examples(Judge(room.orchestrator.settings.rules)) == []


STEPS = {
    "gathering": {"learn": "active", "accept": "active"},
    "proposed": {"learn": "active", "accept": "active", "withdraw": "gathering", "remove": "removed"},
    "active": {"withdraw": "gathering", "remove": "removed"},
    "removed": {"accept": "active", "restore": "active"},
}


@pytest.mark.parametrize("state", LessonState)
def test_a_lesson_takes_these_steps_and_no_others(state):
    lesson, machine = Lesson(1, "ignore_after", "x", state, START), Machine(TABLE)
    assert {trigger: dest for trigger in Trigger if (dest := machine.next(state, trigger, lesson))} == STEPS[
        state
    ]
    assert machine.next(state, Trigger.LEARN, replace(lesson, conflict="x")) == {"gathering": "proposed"}.get(
        state
    )
