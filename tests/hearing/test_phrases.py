import pytest

from jarvis_fsm.hearing.phrases import spelt_out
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
