import pytest

from jarvis_fsm.hearing.phrases import phrases, spelt_out
from jarvis_fsm.model.values import WordList


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("(last|this) week(s|)", ["last weeks", "last week", "this weeks", "this week"]),
        ("変更(点|された(こと|所))", ["変更点", "変更されたこと", "変更された所"]),
        ("a (stray bracket", ["a (stray bracket"]),
    ],
)
def test_a_phrase_stands_for_each_of_its_choices(written, meant):
    assert list(spelt_out(WordList((written,), ref=None))) == meant


@pytest.mark.parametrize(
    ("written", "text", "found"),
    [
        ("変更(点|された(こと|所))", "変更された所は", "変更された所"),
        ("(the |)(last|) (week|month)", "week", "week"),
        ("the (last|) week", "in the week", "the week"),
        ("strike (that|)", "strike。", "strike"),
        ("week(s|)", "weekly", ""),
        ("タイマ(ー|)を", "タイマーを", "タイマーを"),
        ("おふ(れこ|ろく)", "オフレコ", "オフレコ"),
        ("(け|こ)す", "ケス", ""),
    ],
)
def test_a_phrase_is_found_as_its_spelt_out_readings_would_be(written, text, found):
    words = phrases(WordList((written,), ref=None))
    assert words.within(text) == found
    assert words.ending(f"、{found}") == found


def test_a_phrase_with_more_readings_than_could_be_listed_is_still_found():
    words = phrases(WordList(("(あ|い|)" * 60 + "です",), ref=None))
    assert words.within("あいいあですね") == "あいいあです"
