"""The wordings are model-written and model-labelled. J stands for the name."""

import pytest

from jarvis_fsm.hearing import Judge
from tests.support.room import tokyo_settings
from tests.support.wordings import each

judge = Judge(tokyo_settings().rules)

INVITATIONS = """
Jならどうする？|Jならどうする|Jだったらどう思う？|Jならどっちを選ぶ|Jさんならどうしますか|Jなら何て答える？
Jならどっちがいいと思う|この件、Jならどう進める？|Jだったら、どれにする？|Jなら？|Jならどうするか教えて|Jなら何から始める？
Jが担当だったらどうする|Jとしてはどう？|Jとしてはどう思いますか|Jとしては？|J的には？|J的には|J的にはあり？|J的にどうなの
Jから見てどう？|Jの意見は？|Jの意見は|Jのご意見はいかがですか|Jの考えを聞かせて|Jの意見も聞きたいな|じゃあJのおすすめは？
Jの見解をお願いします|Jの感想は？|A案とB案、Jの意見は？|Jからも一言|Jからもひとことお願いします|最後にJから一言
Jから何かある？|Jからは？|Jからもコメントちょうだい|Jも何か意見ある？|チャービスならどうする
What would J do?|what would J do|So what does J think?|What does J think about plan B?|How would J handle this?
What's J's opinion?|What is J's take on this?|Anything from J?|Let's hear from J.|Does J agree?|Does J have any thoughts?
J's thoughts?
"""
MENTIONS = """
Jってどう思う？|Jはどう思う？|Jみたいなのはどう？|Jについてどう思う？|Jってさ、どうする？|Jの意見は参考になった|Jならできるよ
Jならできるんじゃない？|Jなら何でもできる|Jならどうするかな|Jならどうするんだろう|Jならどうすると思う？
Jならどうするか聞いてみよう|Jだったら楽なのに|Jならどこでも使える|Jなら何回でも聞ける|Jの意見は、あくまで参考です
Jの意見は正しいの？|Jの意見を採用しよう|Jの意見も聞いてみよう|Jの意見|さっきのJの意見は？|田中さん、Jの意見はどう？
Jの意見どう思う？|Jからも一言あった|Jから一言もない|Jだったら何て言うかな|Jから通知が来た|Jから何か来てた？
Jとしては上出来だね|Jとして登録して|J的には正解らしい|J的なものが欲しい|Jの調子はどう？|「Jならどうする」って聞けばいい
I wonder what J would do.|That's what J would do.|J's opinion was useful.|What does J cost?|I got a word from J.
We never hear from J.
"""


def others_than(kind, wordings):
    lines = [line.replace("J", "Jarvis" if line.isascii() else "ジャービス") for line in each(wordings)]
    return [line for line in lines if judge(line).kind != kind]


def test_asking_for_its_view_is_a_call():
    assert others_than("fire", INVITATIONS) == []


def test_talking_about_its_view_is_a_mention():
    assert others_than("ignore", MENTIONS) == []


@pytest.mark.parametrize(
    ("text", "lead", "wanted"),
    [
        ("ジャービスさんならどうする？", "", "あなたならどうする？"),
        ("A案とB案、チャービスの意見は？", "A案とB案", "あなたの意見は？"),
        ("What would Jarvis do?", "", "What would Jarvis do?"),
    ],
)
def test_the_request_is_a_whole_sentence(text, lead, wanted):
    assert (judge(text).lead, judge(text).request) == (lead, wanted)
