from contextlib import closing

import pytest

from jarvis_fsm.core.recall.breadth import is_about_whole_meeting
from jarvis_fsm.hearing.request import parse_request
from jarvis_fsm.meaning.at_once import index_now
from jarvis_fsm.settings.load import default_settings
from jarvis_fsm.store.database import open_scratch
from jarvis_fsm.store.store import Store

RULES = default_settings().rules


def needs_whole_meeting(text, meanings=None):
    return is_about_whole_meeting(parse_request(text, RULES), RULES, meanings)


@pytest.mark.parametrize(
    "text",
    [
        "ここまでで何が決まった？",
        "佐々木さんのタスクを教えて",
        "まだ決まってないことある？",
        "名前が出た業者を全部挙げて",
        "電話で抜けてたんだけど、何かあった？",
        "欠席した山本さんに今日の会議を説明して",
        "前回から何が変わった？",
        "What have we decided?",
        "What are Ken's tasks?",
        "I was on the train, catch me up",
        "What are we still waiting for?",
        "Tell me everything we decided about the product",
        "Summarise this meeting for the auditors",
        "What changed since last time?",
    ],
)
def test_a_request_to_gather_needs_the_whole_meeting(text):
    assert needs_whole_meeting(text)


@pytest.mark.parametrize(
    "text",
    [
        "予算の話をまとめて",
        "採用の件、結論は？",
        "締め切りはいつだっけ",
        "田中さんは何て言ってた？",
        "発売日は前回から変わった？",
        "Pythonの特徴をまとめて",
        "何かいいアイデアない？",
        "Summarise the discussion about the battery",
        "What did we decide about the price?",
        "On hiring, what was the conclusion?",
        "What was that number again?",
        "List the planets",
        "What are the risks of smoking?",
        "What time is it?",
    ],
)
def test_one_fact_one_topic_or_general_knowledge_does_not(text):
    assert not needs_whole_meeting(text)


@pytest.mark.real
def test_meaning_finds_a_wording_that_the_lists_lack():
    text = "What did the parents ask for, all of it"
    with closing(Store(open_scratch())) as store:
        index_now(store)
        assert not needs_whole_meeting(text, store.meanings)  # the examples are not indexed yet
        index_now(store, [example for kind in RULES.requests.meaning_examples for example in kind])
        assert needs_whole_meeting(text, store.meanings)
        assert not needs_whole_meeting("What did the caterer quote?", store.meanings)
