from dataclasses import replace

import pytest

from jarvis_fsm.hearing import Judge
from jarvis_fsm.hearing.examples import example_faults
from tests.support.room import changed, tokyo_settings

RULES = tokyo_settings().rules
judge = Judge(RULES)


def test_the_examples_in_the_default_rules_pass():
    assert example_faults(judge) == []


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("ジャービスって何ができるの", "tte"),
        ("ジャービスは今日も元気", "wa"),
        ("ジャービスみたいに答えて", "mitai"),
        ("ジャービスについて教えて", "nitsuite"),
        ("ジャービスってさ、どう思う?", "ttesa"),
    ],
)
def test_each_of_the_five_ng_patterns_names_itself(text, rule):
    verdict = judge(text)
    assert (verdict.kind, verdict.rule.id, verdict.rule.file) == ("ignore", f"ng.after.{rule}", "ng.yaml")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("ジャービス、x²を微分して", "x²を微分して"),
        ("ｼﾞｬｰﾋﾞｽ､ﾃﾞｰﾀを見せて", "ﾃﾞｰﾀを見せて"),
        ("ねぇーージャービスさん、「粗利」って何？", "「粗利」って何？"),
        ("要点をまとめて、ジャービス", "要点をまとめて"),
        ("OK Jarvis, what's 15% of 2,400.50?", "what's 15% of 2,400.50?"),
        ("ジャービス、ジャービスの意味を教えて", "ジャービスの意味を教えて"),
        ("ジャービス、ジャービス、まとめて", "まとめて"),
        ("Jarvis, /cost", "/cost"),
        ("ジャービス、-5度は華氏で何度？", "-5度は華氏で何度？"),
    ],
)
def test_the_request_keeps_the_speakers_own_spelling(text, wanted):
    assert judge(text).request == wanted


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("フライデー、まとめて", "fire"),
        ("プライデーまとめて", "fire"),
        ("Friday, what time is it?", "fire"),
        ("フライドポテトを頼んで", "ignore"),
        ("ジャービス、まとめて", "ignore"),
    ],
)
def test_one_line_renames_the_assistant(text, kind):
    names = replace(RULES.wake.names, words=("フライデー",))
    assert Judge(changed(RULES, "wake.names", names))(text).kind == kind
