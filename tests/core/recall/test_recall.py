from datetime import timedelta

import pytest

from jarvis_fsm.core import events
from jarvis_fsm.core.tasks import task_for
from jarvis_fsm.model.fire import TaskName
from tests.support.room import tokyo_settings


def talk_on(room, lines=20, gap_minutes=20):
    """Another meeting, so that what came before it has to be recalled."""
    room.wait(minutes=gap_minutes)
    for index in range(lines):
        room.hear(f"それでは続きを順番に見ていきましょうか、{index}番目からです")
        room.wait(seconds=5)


def recalled(room, request):
    room.answer(f"ジャービス、{request}")
    return room.prompt.partition("<recalled>")[2].partition("</recalled>")[0]


@pytest.mark.parametrize(
    ("fact", "question"),
    [
        ("納期は11月14日です", "納期はいつだっけ"),
        ("広告の予算は320万円です", "広告予算を教えて"),
        ("おにぎりは二十個頼みました", "おにぎりの注文内容を教えて"),
        ("鍵は受付にあります", "鍵はどこ?"),
        ("サーバは東京に置きます", "サーバーはどこに置くの?"),
        ("クーベネティスは延期します", "クーベルネティスはどうなった?"),
        ("見積もりは88万円です", "さっきの金額いくらだっけ"),
        ("単価は千二百円です", "1200円って何の値段?"),
        ("The invoices go to Rotterdam.", "where do I send an invoice?"),
    ],
)
def test_a_fact_comes_back_with_its_time_and_the_card_shows_it(room, fact, question):
    room.hear(fact)
    talk_on(room)
    assert recalled(room, question).strip() == f"[05-05 Tue 10:00] {fact}"
    assert [passage.text for passage in room.fire.passages] == [fact]


@pytest.mark.parametrize("question", ["富士山の高さを教えて", "今日の天気を教えて", "それを教えて"])
def test_nothing_is_added_when_nothing_is_relevant(room, question):
    room.hear("今日は納期について教えてください")
    talk_on(room)
    assert recalled(room, question) == ""


def test_the_reply_in_the_next_line_comes_too_and_asking_twice_does_not_crowd_it_out(room):
    room.hear("予算はどのくらいですか")
    room.hear("ええと、どうでしたっけ")
    room.hear("300万です")
    for _ in range(5):
        talk_on(room)
        assert "300万です" in recalled(room, "予算はいくらだっけ")


@pytest.mark.parametrize(
    ("when", "found"), [("先週", "京都"), ("昨日", "札幌"), ("今日", "福岡"), ("直近10分で", "那覇")]
)
def test_a_time_in_the_request_narrows_the_search(room, when, found):
    for place, wait in (
        ("京都", {"days": 6}),
        ("札幌", {"days": 1}),
        ("福岡", {"hours": 1}),
        ("那覇", {"minutes": 1}),
    ):
        room.hear(f"会場は{place}にします")
        room.wait(**wait)
    talk_on(room, gap_minutes=1)
    passages = recalled(room, f"{when}会場はどこに決めた?") + room.prompt.partition("<talk>")[2]
    assert [place for place in ("京都", "札幌", "福岡") if place in passages] == [found][: found != "那覇"]
    assert found in passages


@pytest.mark.parametrize(
    ("scope", "found"), [("all", [True, True]), ("today", [False, True]), ("off", [False, False])]
)
def test_a_setting_limits_it(room, scope, found):
    room.set("rules.recall.scope", scope)
    room.hear("納期は金曜です")
    room.wait(days=1)
    room.hear("予算は300万です")
    talk_on(room)
    assert [bool(recalled(room, f"{word}を教えて")) for word in ("納期", "予算")] == found


def test_an_answer_is_recalled_until_it_is_retracted(room):
    room.answer("ジャービス、候補を挙げて", answer="屋久島がよいでしょう")
    room.answer()
    talk_on(room)
    assert "屋久島がよい" in recalled(room, "屋久島ってなんだっけ")
    room.send(events.Retract(1))
    talk_on(room)
    assert "屋久島がよい" not in recalled(room, "屋久島の話は何だった?")


@pytest.mark.parametrize("expires", [False, True])
def test_forgotten_or_expired_talk_is_neither_recalled_nor_left_on_a_card(room, expires):
    start = room.now
    room.hear("暗証番号は7341です")
    room.wait(days=20)
    talk_on(room)
    assert "7341" in recalled(room, "暗証番号を教えて")
    room.wait(days=11) if expires else room.send(events.Forget(start, start + timedelta(seconds=1)))
    assert "7341" not in recalled(room, "暗証番号は何番だっけ") + repr(room.fires)


@pytest.mark.parametrize(
    ("request_", "task"),
    [
        ("まとめて", TaskName.SUMMARY),
        ("ここまでの議論を要約して", TaskName.SUMMARY),
        ("昨日は何を話した?", TaskName.SUMMARY),
        ("recap the last ten minutes", TaskName.SUMMARY),
        ("Pythonの特徴をまとめて", TaskName.ANSWER),
        ("議事録を作って", TaskName.MINUTES),
        ("議事録", TaskName.MINUTES),
        ("今日の会議の議事録をお願い", TaskName.MINUTES),
        ("write the minutes, please", TaskName.MINUTES),
        ("議事録の書き方のコツを教えて", TaskName.ANSWER),
        ("how many minutes are in a day?", TaskName.ANSWER),
        ("ウェブで調べて", TaskName.ANSWER),
    ],
)
def test_what_a_request_is_for(request_, task):
    assert task_for(request_, tokyo_settings().rules).name is task
