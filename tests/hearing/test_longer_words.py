"""The wordings are model-written and model-labelled."""

from jarvis_fsm.hearing import Judge
from tests.support.room import changed, tokyo_settings
from tests.support.wordings import each

RULES = changed(tokyo_settings().rules, "wake.names.words", ("フライデー", "Friday", "アレクサ", "シリ"))
judge = Judge(changed(RULES, "wake.never.words", ("シリアル",)))

LONGER_WORDS = """
ブラックフライデーいつだっけ|ブラックフライデー、何買う？|ブラックフライデー|プレミアムフライデー何する
来週のカジュアルフライデー教えて|ねえブラックフライデーいつ？|フライデーナイトどうする？|フライデーナイトの予定を教えて
フライデーセールいつだっけ|フライデーズ行かない？|フライデーパーティー何時から|アレクサンダー大王って誰|シリーズ全部教えて
シリアルどこにある？
When is Black Friday?|black friday, what should we buy?|BlackFriday when is it|casual friday what do I wear
Friday night what are we doing?|Fridays are quiet, aren't they?|fridaynight what's on
"""
CALLS = """
ねえフライデー、まとめて|ねえフライデーまとめて|おいフライデー今何時|フライデーメール書いて|フライデーメモして
フライデースケジュールどうなってる|ヘイフライデー今何時|オッケーフライデー、議事録|ヘーイフライデー、今何時
フライデーフライデー、今何時|フラフライデー、今何時|ブラック、フライデー、どっちがいい？
フライデー、ブラックフライデーいつだっけ|フライデーセールの文案を書いて|フライデーセールスの数字は？
フライデー、ナイトモードって何|アレクサズームの使い方教えて
Hey Friday, when is Black Friday?|Friday what time is it
"""


def test_a_name_inside_a_longer_word_is_no_call():
    assert [line for line in each(LONGER_WORDS) if judge(line).kind != "ignore"] == []


def test_a_name_beside_another_word_still_is():
    assert [line for line in each(CALLS) if judge(line).kind != "fire"] == []
    assert judge("ねえフライデー").kind == "await"
