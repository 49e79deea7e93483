from dataclasses import fields

import pytest

from jarvis_fsm.hearing.request import parse_request
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.settings.load import default_settings

RULES = default_settings().rules


def keys_of(text):
    return [key.words[0] for key in parse_request(text, RULES).keys]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("1,200円の件", "1200"),
        ("単価千二百円の件", "千二百"),
        ("3万5000円の件", "3万5000"),
        ("the 1,250,000 quote", "1250000"),
        ("the twelve hundred quote", "1200"),
        ("the 3.5 percent rise", "3.5"),
    ],
)
def test_a_number_is_one_key(text, number):
    assert [key for key in keys_of(text) if set(key) & set(number)] == [number]


def test_a_numeral_inside_a_word_stays_there():
    assert keys_of("千葉の一覧とA4") == ["千葉", "一覧", "a4"]


def test_the_words_that_name_the_meeting_are_no_keys():
    assert keys_of("12月17日の打ち合わせの単価") == ["単価"]


@pytest.mark.parametrize(
    ("text", "compares"),
    [
        ("What changed since last time?", True),
        ("Is the price different from last week?", True),
        ("What's new since Monday?", True),
        ("先週と比べてどう？", True),
        ("前回からどう変わった？", True),
        ("納期は前回と同じ？", True),
        ("ReactとVueの違いは？", False),
        ("Compare Postgres and MySQL", False),
        ("前回の会議で何が決まった？", False),
        ("What did we say about the new logo last time?", False),
        ("前回の会議で新しいロゴは何色になった？", False),
    ],
)
def test_a_request_compares_when_it_sets_then_against_now(text, compares):
    assert parse_request(text, RULES).compares is compares


def test_rules_built_from_the_released_arguments_understand_dates():
    released = Rules(*(getattr(RULES, field.name) for field in fields(Rules) if not field.kw_only))
    assert parse_request("12月17日の会議", released).when.day == 17
