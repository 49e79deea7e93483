"""The wordings are model-written and model-labelled."""

from jarvis_fsm.hearing import Judge
from tests.support.room import tokyo_settings
from tests.support.wordings import called, each

judge = Judge(tokyo_settings().rules)

CORRECTIONS = """
それ違うよ。1,200円だよ|それ違うよ1200円だよ|それ違う|それは違います|間違ってるよ|間違ってます|今の間違ってる
違う、正しくは1,200円|違う正しくは金曜日です|違うよ、担当は佐藤さんだよ|違います、来週の火曜です|いや違う、1200円ね
その金額は違うよ|日付が間違ってる|答え違うよ|それ間違いだよ|それは間違い。3月5日|そうじゃなくて、そこ違うよ|正しくは1200円です
それ正しくないよ|合ってないよ、12人だよ|違う違う、本当は5時|それ違うよ、正しくは|計算間違ってるよ、合計は480
訂正、締め切りは20日です|それ嘘だよ|違う1200円だよ|ちょっとそれは違うね|それ古い情報だよ|1000円じゃなくて1200円だよ
それ違うと思う|それ違います担当は鈴木です
that's false|that's the wrong number|correction: it's 5 million|that's wrong, it's 1,200|that's wrong it's 1200
that's not right|that is incorrect|you're wrong|no, it's Tuesday|wrong answer|you got it wrong, the deadline is Friday
the date is wrong|no, the price is 1,200 yen|the correct answer is 12|that's not true.|that isn't correct, Sato is in charge
"""
CALLS = """
違う、B案でまとめて|違う違う、税抜きで|違う、B案|それ違うよ。1,200円で計算して|それ違うよ、もう一回|違う、B案のことです
それ違う？|これ間違ってるかな|間違ってる箇所を教えて|間違ってるところある？|違う言い方を3つ考えて|正しくは何て言うの
正しくはいくら？|訂正して|嘘の見抜き方|計算|答えは|日本語じゃなくて英語で|逆から読んで|それ違うんじゃない？
that's wrong, try again|is that wrong?|is the date wrong|what's wrong with this plan|no, I meant plan B
that's wrong, what about March?|wrong answers only please
"""
FALSE_FIRES = """
誤反応|呼んでない|違う|違うよ|今のは違う|違う、呼んでないよ|それ違うよ、呼んでない|違う、田中さんに言ったんだよ
違うよ、名前を出しただけ
no, I was talking to Tom
"""
TALK = """
それ違うよ。1,200円だよ|間違ってるよ|違う、正しくは1,200円|ジャービスは間違ってる|ジャービスが間違ってるよ
ジャービスの答え間違ってたね
Jarvis is wrong.|Jarvis got it wrong.|Jarvis isn't right.|That's wrong, it's 1,200.
「ジャービス、それ違うよ」って言えばいい
"""


def outcome(text):
    verdict = judge(text)
    return verdict.retraction or verdict.kind


def others_than(expected, lines):
    return {line: outcome(line) for line in lines if outcome(line) != expected}


def test_a_correction_marks_the_answer_as_wrong_with_or_without_a_comma():
    lines = [called(words) for words in each(CORRECTIONS)]
    lines += [line.replace("、", "", 1) for line in lines if not line.isascii()]
    lines += ["それ違うよ、ジャービス", "違うよジャービス、1200円だよ", "That's wrong, Jarvis. It's 1,200."]
    assert others_than("wrong", lines) == {}


def test_a_request_or_a_question_beside_the_same_words_is_a_call():
    assert others_than("fire", [*map(called, each(CALLS)), "それ違うよ。ジャービス、議事録"]) == {}


def test_saying_that_nobody_called_still_teaches():
    assert others_than("false_fire", map(called, each(FALSE_FIRES))) == {}


def test_people_may_correct_each_other_and_talk_about_mistakes():
    assert others_than("ignore", each(TALK)) == {}
