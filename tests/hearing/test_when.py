from datetime import date, timedelta

import pytest

from jarvis_fsm.hearing.request import parse_request
from jarvis_fsm.hearing.when import MeetingsBack, OnDate, days_of
from jarvis_fsm.settings.load import default_settings

RULES = default_settings().rules
THURSDAY = date(2026, 12, 24)

DAYS = {
    "2026-12-17": [
        "12月17日の会議で何が決まった？",
        "十二月十七日の打ち合わせをまとめて",
        "１２月１７日に話した予算は？",
        "12/17の定例の議事録",
        "12月17日木曜日の会議の宿題は？",
        "12月17日(木)の会議の宿題は？",
        "17日の会議で単価はいくらだった？",
        "17日の営業会議で単価はいくらだった？",
        "今月の17日に決めたことは？",
        "木曜の会議の結論は？",
        "What did we decide on December 17th?",
        "On December 17th, what did we say the price was?",
        "In the December 17 meeting, who took the survey?",
        "Summarise the meeting on the 17th of December",
        "What did Ken say on the seventeenth?",
        "What price did we agree on 17 December?",
        "What was the December 17th meeting about?",
        "Recap the 2026-12-17 meeting",
        "What did we discuss on Thursday, December 17th?",
        "What was the budget in the 12/17 design review?",
    ],
    "2025-12-25": ["12月25日の会議をまとめて"],
    "2025-03-03": ["2025年3月3日の会議", "the meeting on March 3rd, 2025"],
    "2026-11-30": ["30日の会議", "先月の三十日の会議", "What did we agree on the 30th of last month?"],
    "2026-10-31": ["三十一日の会議", "the meeting on the thirty-first"],
    "2024-02-29": ["2月29日の会議"],
    "2026-12-15": [
        "先週の火曜の話",
        "先週火曜日に決めた値段",
        "Tuesday last week",
        "last week's Tuesday meeting",
    ],
    "2026-12-08": ["先々週の火曜の会議"],
    "2026-12-22": [
        "火曜の会議",
        "この前の火曜日、何を話した？",
        "田中さんは火曜に何て言ってた？",
        "What did we say last Tuesday?",
        "What changed since Tuesday?",
        "Give me the minutes for Tuesday's meeting",
        "おとといの会議",
    ],
    "2026-12-21": [
        "今週の月曜に決めたこと",
        "月曜日の朝礼で言ってた件",
        "3日前の会議",
        "三日前に話した納期は？",
        "What did we decide on Monday?",
        "What did Ken say on Monday about the freezer?",
        "What did we discuss three days ago?",
    ],
}


def when_in(text):
    return parse_request(text, RULES).when


@pytest.mark.parametrize(("day", "text"), [(day, text) for day, texts in DAYS.items() for text in texts])
def test_a_named_day_is_the_latest_such_day(day, text):
    first = date.fromisoformat(day)
    assert days_of(when_in(text), THURSDAY) == (first, first + timedelta(1))


@pytest.mark.parametrize(
    ("text", "first", "after"),
    [
        ("先週と比べて今日はどう？", "2026-12-14", "2026-12-21"),
        ("先々週の会議", "2026-12-07", "2026-12-14"),
        ("2週間前の打ち合わせ", "2026-12-07", "2026-12-14"),
        ("What did we agree two weeks ago?", "2026-12-07", "2026-12-14"),
        ("先月の会議で決めたこと", "2026-11-01", "2026-12-01"),
        ("What did we decide last month?", "2026-11-01", "2026-12-01"),
        ("10月の定例で出た案", "2026-10-01", "2026-11-01"),
        ("今月の会議", "2026-12-01", "2027-01-01"),
    ],
)
def test_a_week_or_a_month_is_all_its_days(text, first, after):
    assert days_of(when_in(text), THURSDAY) == (date.fromisoformat(first), date.fromisoformat(after))


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("前回の会議で何が決まった？", 1),
        ("この前の打ち合わせの宿題は？", 1),
        ("こないだの営業会議で言ってた件", 1),
        ("前回と比べて今日はどう？", 1),
        ("前回までに決まったことは？", 1),
        ("What did we say last time?", 1),
        ("What was the price in the previous meeting?", 1),
        ("What was the last meeting about?", 1),
        ("前々回の結論は？", 2),
        ("二つ前の会議", 2),
        ("the meeting before last", 2),
        ("3回前の定例", 3),
        ("three meetings ago", 3),
    ],
)
def test_earlier_meetings_are_counted_back(text, count):
    assert when_in(text) == MeetingsBack(count)


@pytest.mark.parametrize(
    "text",
    [
        "10月6日の発売に間に合う？",
        "来週の火曜の会議は何時から？",
        "来月の17日の会議は何時から？",
        "金曜の会議までに何をすればいい？",
        "金曜に出荷するって言ってた？",
        "納期は17日に決まったんだっけ",
        "17日に決まったんだっけ、納期",
        "3日で終わるって言ってた？",
        "1日何個作れるって言ってた？",
        "発売の3日前に告知するって言った？",
        "先月の売上はいくらって言ってた？",
        "3月の予算はいくらに決めた？",
        "名前の会議",
        "Is the 24th a Friday?",
        "Did we agree to ship on Friday?",
        "Did we say Monday or Tuesday?",
        "Did we say Friday?",
        "Who said they were off on Friday?",
        "What did we decide about the March 3rd launch?",
        "What do I need for next Tuesday's meeting?",
        "What time is the meeting on Friday?",
        "What did she say about last month's sales?",
        "What did he say on the second slide?",
        "Who said we may first need a permit?",
        "When was the last time Japan won?",
        "Did we say 1/3 of the budget?",
    ],
)
def test_a_date_that_is_only_the_subject_names_no_meeting(text):
    assert when_in(text) is None


@pytest.mark.parametrize(
    "when",
    [OnDate(2, 30), OnDate(13, 1), OnDate(None, 0), OnDate(1, 1, 0), MeetingsBack(1), timedelta(hours=1)],
)
def test_some_times_have_no_days(when):
    assert days_of(when, THURSDAY) is None
