"""`data/lines.jsonl` is model-written and model-labelled."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jarvis_fsm.hearing import Judge
from jarvis_fsm.hearing.examples import label
from jarvis_fsm.settings.labelled import read_labelled
from tests.support.install import DATA
from tests.support.room import tokyo_settings

judge = Judge(tokyo_settings().rules)

# Each is a call that reads, to rules without a dictionary, exactly like a mention.
KNOWN_MISSES = {
    "ジャービスはなから説明し直して",
    "ジャービスからの箱の捨て方教えて",
    "僕はAがいいと思うけどジャービス君はどう思う",
}


def test_the_labelled_lines_get_their_verdicts():
    lines = read_labelled(DATA / "lines.jsonl")
    assert {line.text for line in lines if label(judge(line.text)) != line.expect} == KNOWN_MISSES


PIECES = [
    "ジャービス",
    "Jarvis",
    "じゃあビス",
    "、",
    "。",
    "?",
    " ",
    "「",
    "」",
    '"',
    "ー",
    "っ",
    "ﾞ",
    "…",
    "İ",
    "㍿",
    "\n",
]
PIECES += [
    "って",
    "は",
    "さん",
    "呼んでない",
    "違う",
    "モード",
    "会議",
    "まとめて",
    "えーと",
    "is",
    "'s",
    ".",
    "ありがとう",
]


@pytest.mark.slow
@settings(max_examples=2000)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=12).map("".join))
def test_no_text_crashes_the_judge_and_every_verdict_names_its_rule(text):
    for verdict in (judge(text), judge.typed(text), judge.carry_on("", text, cut=False)):
        assert verdict.rule.file.endswith(".yaml")
        assert verdict.rule.line > 0
    assert judge(text).request in text
