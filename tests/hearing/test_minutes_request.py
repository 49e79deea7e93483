import pytest

from jarvis_fsm.hearing.minutes_request import asks_for_minutes, has_wish
from jarvis_fsm.hearing.request import parse_request
from jarvis_fsm.settings.load import default_settings

RULES = default_settings().rules


def understood(text):
    request = parse_request(text, RULES)
    return asks_for_minutes(request, RULES), has_wish(request, RULES)


@pytest.mark.parametrize(
    "text",
    [
        "議事録",
        "議事録お願いできますか",
        "前回の会議の議事録を作って",
        "12月17日の議事録を出してください",
        "じゃあ、ここまでの議事録を作成してもらえますか？",
        "今日の打ち合わせ、議事録にしといて",
        "Minutes, please",
        "Could you write up the minutes for this meeting?",
        "Can I have the minutes from last Tuesday?",
        "I need the minutes",
    ],
)
def test_plain_minutes_have_no_wish(text):
    assert understood(text) == (True, False)


@pytest.mark.parametrize(
    "text",
    [
        "議事録を英語で作って",
        "議事録、表にして",
        "議事録は英語で",
        "議事録を簡単に",
        "決定事項だけの議事録をお願い",
        "議事録を、誰が何をするか分かるように書いて",
        "誰が何をするか分かる議事録を作ってもらえる？",
        "議事録を作って、誰が何をやるかも入れてもらえますか",
        "議事録には担当者と期限を入れて作って",
        "お客様に送れる丁寧な議事録がほしいんだけど",
        "議事録を三行で",
        "Write the minutes, only the tasks",
        "Minutes in Japanese",
        "Draft minutes that say who does what",
        "Put the minutes in a table",
        "Turn this into minutes for the board",
        "When you get a moment, write the minutes in French",
    ],
)
def test_anything_more_is_a_wish(text):
    assert understood(text) == (True, True)


@pytest.mark.parametrize(
    "text",
    [
        "議事録の書き方のコツを教えて",
        "議事録って誰が書くんだっけ",
        "議事録は誰が書くのか確認して",
        "議事録はどこに保存されてる？",
        "議事録は作らなくていいよ",
        "議事録は私が書きます",
        "議事録って英語で何て言うの",
        "前回の議事録に書いてあった金額を教えて",
        "議事録作った？",
        "いい議事録アプリを教えてください",
        "How many minutes are in a day?",
        "Give me five minutes",
        "Give me 5 minutes",
        "Summarise the last ten minutes",
        "Who is taking the minutes?",
        "How do I write good minutes?",
        "What do the minutes say about the budget?",
        "Give me tips for writing minutes",
        "Convert 3 hours to minutes please",
        "Don't write the minutes yet",
    ],
)
def test_talk_about_minutes_does_not_ask_for_them(text):
    assert not understood(text)[0]
