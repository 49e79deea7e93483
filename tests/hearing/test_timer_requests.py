"""What requests about timers are taken to mean, on Tuesday 5 May 2026 at 10:00."""

from datetime import timedelta

import pytest

from jarvis_fsm.core.task_examples import taker
from jarvis_fsm.core.timers.due import instant_of
from jarvis_fsm.hearing import Judge
from jarvis_fsm.hearing.timers.request import Asking, Cancelling, timer_request
from tests.support.room import START, TOKYO, tokyo_settings
from tests.support.wordings import called, each

# Each request, then when it rings (a length, or the day and time), then its subject.
SETTINGS = """
10分たったら教えて=0:10:00=|十分経ったら教えて=0:10:00=|１０分後に知らせて=0:10:00=|タイマー5分=0:05:00=|5分のタイマーをセットして=0:05:00=
1時間半のタイマーかけて=1:30:00=|1時間20分後に声かけて=1:20:00=|3分計って=0:03:00=|90秒測ってくれる？=0:01:30=|1.5時間後にリマインドして=1:30:00=
パスタのタイマーを8分でお願い=0:08:00=パスタ|あと15分したら休憩って教えて=0:15:00=休憩|30分後に見積もりの件を教えて=0:30:00=見積もりの件
3時に見積もりの件をリマインドして=05 15:00=見積もりの件|三時半になったら教えて=05 15:30=|午後4時15分にアラームをセット=05 16:15=
15:45にA社へ電話するようにリマインドして=05 15:45=A社へ電話する|明日の朝9時に資料送付をリマインドして=06 09:00=資料送付|明日の3時に知らせて=06 15:00=
3時に明日の会議の件をリマインドして=05 15:00=明日の会議の件|10分後に3時の会議の件をリマインドして=0:10:00=3時の会議の件|正午に教えて=05 12:00=
3時の10分前に教えて=05 14:50=|3時5分前に知らせて=05 14:55=|金曜の10時に週報をリマインドして=08 10:00=週報|夜12時に起こして=06 00:00=
見積もりの件、3時に教えて=05 15:00=見積もりの件|11時に議事録を作るようリマインドして=05 11:00=議事録を作る|午前9時に教えて=06 09:00=
set a timer for an hour and a half=1:30:00=|set a ten minute timer=0:10:00=|timer for twenty-five minutes, please=0:25:00=
start a 90-second timer=0:01:30=|remind me in half an hour to call Bob=0:30:00=call Bob|let me know in 5 minutes=0:05:00=
tell me when ten minutes are up=0:10:00=|set a pasta timer for 8 minutes=0:08:00=pasta|set a timer for 1 hour and 15 minutes=1:15:00=
remind me at 3pm to send the estimate=05 15:00=send the estimate|remind me to call Ann at 4:30 p.m.=05 16:30=call Ann
can you remind me tomorrow at nine to book a room for Friday?=06 09:00=book a room for Friday|wake me up at half past two=05 14:30=
set an alarm for 7 tomorrow=06 07:00=|at noon, remind us about lunch=05 12:00=lunch|remind me at three forty five to leave=05 15:45=leave
set a timer for two and a half minutes=0:02:30=|remind me to pay on May 12 at 10am=12 10:00=pay
remind me about the closing at 10am tomorrow.=06 10:00=closing|remind me at 3 to call 佐藤さん=05 15:00=call 佐藤さん
2時間後に洗濯物のことリマインドして=2:00:00=洗濯物のこと|25分の休憩タイマースタート=0:25:00=休憩|20分後にアラーム鳴らして=0:20:00=
3時になったら休憩って言って=05 15:00=休憩|1時間たったら休憩しようって声かけて=1:00:00=休憩しよう
3日後の10時に見積もりをリマインドして=08 10:00=見積もり|3日後に見積もりをリマインドして=3 days, 0:00:00=見積もり
remind me in two days at ten to pay=07 10:00=pay|remind me at 3.30 pm to go=05 15:30=go|1.25時間後に教えて=1:15:00=
"""
CANCELS = """
タイマー止めて|タイマーキャンセル|タイマーをキャンセルして|タイマー全部消して|10分のタイマーを解除して|見積もりのリマインド取り消して|さっきのタイマーやっぱりいらない
タイマーストップ|今のタイマー消して|cancel the timer|stop the timer|cancel all timers|delete the pasta timer
turn off the alarm|cancel my 3pm reminder|forget that timer
"""
QUESTIONS = """
あと何分？|タイマーあと何分？|残り時間は？|タイマーの残りを教えて|リマインダーの一覧を見せて|タイマー動いてる？|パスタのタイマーあとどれくらい？
how long is left?|how much time is left on the timer?|what timers are running?|list my reminders|how long is left on the pasta timer?
"""
LOOK_ALIKES = """
タイマーの実装方法を教えて|10分でできる料理を教えて|3時の会議の議題は？|3時に始まる会議を教えて|10分後の天気を教えて|この資料を3分で教えて|10分たったらどうなるか教えて
タイマーを止める方法を教えて|Pythonで10分のタイマーを作って|おすすめのタイマーを教えて|リマインドの意味は？|3時に何があるか教えて|駅まであと何分？|タイマーのコードを消して
setTimeoutでタイマーを止めるには？|会議の残り5分になったら教えて
30分後に出る電車を教えて|リマインドメールの文面を考えて|how do I set a timer in JavaScript?|remind me what we decided at 3pm|remind me of the deadline
tell me about the plan in 30 seconds|write a 10 minute timer|how long is left until Christmas?|what is a timer?
delete the timer code|what happens at 3pm?
"""


@pytest.fixture(scope="module")
def judge():
    return Judge(tokyo_settings().rules)


def read(judge, words):
    if taker(judge, called(words)) != "timer":
        return None
    return timer_request(judge(called(words)).request, judge.rules, START.astimezone(TOKYO).date())


def understood(judge, words):
    setting = read(judge, words)
    if not (time := getattr(setting, "time", None)):
        return f"{words}={setting}"
    if not isinstance(time, timedelta):
        time = f"{instant_of(time, START, TOKYO, judge.rules.timers.times).astimezone(TOKYO):%d %H:%M}"
    return f"{words}={time}={setting.subject}"


def test_a_request_gives_its_time_and_subject(judge):
    got = [understood(judge, row.partition("=")[0]) for row in each(SETTINGS)]
    assert [one for one in got if one not in each(SETTINGS)] == []


@pytest.mark.parametrize(
    ("wordings", "kind"), [(CANCELS, Cancelling), (QUESTIONS, Asking)], ids=["cancel", "ask"]
)
def test_cancelling_and_asking_are_neither_retractions_nor_pauses(judge, wordings, kind):
    assert [one for one in each(wordings) if not isinstance(read(judge, one), kind)] == []


def test_look_alikes_go_to_the_agent(judge):
    assert [one for one in each(LOOK_ALIKES) if taker(judge, called(one)) not in ("answer", "summary")] == []


@pytest.mark.parametrize(
    "talk",
    ["10分たったら教えてって言って", "3時になったら休憩って言ってた", "3時に休憩って言えば教えてくれるよ"],
)
def test_talk_about_setting_one_is_no_call(judge, talk):
    assert taker(judge, called(talk)) == "ignore"
