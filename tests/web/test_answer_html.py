"""An answer as the page gets it: its characters, its emphasis, and the links on its times."""

import re
from dataclasses import replace
from html import escape

import pytest

from jarvis_fsm.api.citations import TalkShown
from jarvis_fsm.api.markdown_dialect import plain_text
from jarvis_fsm.core import events
from jarvis_fsm.model.markdown import as_text
from jarvis_fsm.model.memory import Passage
from jarvis_fsm.web.markdown import render
from jarvis_fsm.web.time_links import with_time_links
from tests.support.meeting import bring_in, chat

LITERAL = [
    "1200*3*12",
    "2 * 3 * 4",
    "a_b_c",
    "3~5日と7~8日",
    "3~~5日と7~~8日",
    r"C:\dir\* と D:\dir\*.txt",
    r"\\server\share\_old\(1)",
    "2**10 と 3**4",
    "x**2 + y**2",
    "(a+b)*(c+d)*e",
    "1200円*3個*12ヶ月",
    "単価*数量*月数",
    "１２００*３*１２",
    "src/**/*.py と lib/*/*.js",
    "*.py と *.js",
    "__init__.py",
]


@pytest.mark.parametrize("text", LITERAL)
def test_sums_and_paths_keep_their_characters(text):
    assert (render(text), plain_text(text)) == (f"<p>{escape(text)}</p>\n", text)
    assert plain_text(as_text(text)) == text


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("これは*重要*です", "これは<em>重要</em>です"),
        ("*重要*事項は*「納期」*です", "<em>重要</em>事項は<em>「納期」</em>です"),
        ("合計**1200**円", "合計<strong>1200</strong>円"),
        ("**1200*3*12**は**2**10**より大", "<strong>1200*3*12</strong>は<strong>2**10</strong>より大"),
        ("**「A」**と**「B」**", "<strong>「A」</strong>と<strong>「B」</strong>"),
        ("**Note:**text", "<strong>Note:</strong>text"),
        ("**a *b* c** _d_ ~~e~~", "<strong>a <em>b</em> c</strong> <em>d</em> <s>e</s>"),
        ("***both***", "<em><strong>both</strong></em>"),
        (r"**C:\dir** \*x\*", r"<strong>C:\dir</strong> *x*"),
        (
            "[2*3*4](https://a.example)",
            '<a href="https://a.example" target="_blank" rel="noreferrer">2*3*4</a>',
        ),
    ],
)
def test_emphasis_still_works(markdown, html):
    assert (render(markdown), plain_text(markdown)) == (f"<p>{html}</p>\n", re.sub("<.*?>", "", html))


def links(room, answer, fire=None):
    """The words of each link, with the line that it opens."""
    html = with_time_links(
        render(answer), 0, lambda _: TalkShown(room.store, fire or room.fire, room.settings)
    )
    assert re.sub("<.*?>", "", html) == re.sub("<.*?>", "", render(answer))
    found = re.findall(r'<a class="time" href="#line\?line=(\d+)">(.*?)</a>', html)
    return [(words, int(line_id)) for line_id, words in found]


def test_each_way_to_write_a_time_is_linked(room):
    chat(room, lines=18)  # six a minute from 10:00 on Tuesday 5 May
    room.send(events.WriteMinutes(meeting="last"))
    room.finish()
    expected = {
        "予算 (10:01)": [("10:01", 7)],
        "10:01:20に": [("10:01:20", 9)],
        "[10:00-10:02]": [("10:00", 1), ("10:02", 13)],
        "10時1分〜10時02分": [("10時1分", 7), ("10時02分", 13)],
        "（１０：０１）": [("１０：０１", 7)],
        "**午前10:01**と10:02 AM": [("午前10:01", 7), ("10:02 AM", 13)],
        "05-05 Tue 10:01、5月5日(火) 10:02": [("10:01", 7), ("10:02", 13)],
        "期限は5月8日 (10:01)": [("10:01", 7)],
        "- 期限は5月8日\n- 10:01 佐藤": [("10:01", 7)],
        "5月8日 10:01、5/8（金）の10時1分、May 8 at 10:01、2026-05-08T10:01": [],
        "15:00に集合、午後10:01、110:01、10:011、10:61、1時間10分": [],
        "`10:01` [10:01](https://a.example/10:01)\n\n```\n10:01\n```": [],
    }
    assert {answer: links(room, answer) for answer in expected} == expected


def test_two_meetings_at_one_time_of_day_are_told_apart(room):
    chat(room, about="倉庫移転")
    room.wait(days=7, seconds=-50)
    chat(room, about="採用計画")
    room.answer("ジャービス、前回の会議と比べて全体をまとめて")
    assert links(room, "倉庫移転 (10:00〜10:00)、採用計画 (10:00)") == [("10:00", 1)] * 2 + [("10:00", 6)]
    assert links(room, "5/5 10:00、May 12, 10:00、15:00") == [("10:00", 1), ("10:00", 6)]


def test_only_the_talk_that_was_shown_is_linked(room):
    imported = bring_in(room, "納期は金曜です", "承知しました")
    chat(room, lines=12)
    room.ask("この会議をまとめて", imported)
    room.finish()
    assert links(room, "10:00 と 10:01") == [("10:00", 1)]
    passage = Passage(room.store.line(10).utterance.start, "", (10, 11))
    recalled = replace(room.fire, covered=None, talk_shown=None, passages=(passage,))
    assert links(room, "10:00 と 10:01", recalled) == [("10:01", 10)]
