"""Facts, corrections, invitations and their look-alikes, as people say them. They are model-written and model-labelled.

Each row of `wordings.tsv` has what should come of a line, the line, and any fact that it states.
"""

from pathlib import Path

from jarvis_fsm.core.task_examples import taker
from jarvis_fsm.hearing import Judge
from jarvis_fsm.hearing.facts import Wish, fact_request
from jarvis_fsm.model.verdict import Kind
from tests.support.room import tokyo_settings

WORDINGS = Path(__file__).parents[1] / "data" / "wordings.tsv"


def row_for(line, judge):
    verdict = judge(line)
    asked = fact_request(verdict.request, judge.rules) if verdict.kind is Kind.FIRE else None
    if asked is None or taker(judge, line) != "facts":
        return [verdict.retraction or verdict.kind, line]
    return [asked.wish.name.lower(), line, *([asked.words] if asked.wish is Wish.KEEP else [])]


def test_each_is_understood():
    judge = Judge(tokyo_settings().rules)
    rows = [row.split("\t") for row in WORDINGS.read_text(encoding="utf-8").splitlines()]
    assert [row_for(row[1], judge) for row in rows] == rows
