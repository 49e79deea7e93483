"""Answering about a long meeting, with the real meaning model and the real `claude`."""

import json

import pytest

from benchmarks.answerable import OWN_MEETINGS, play, rows_of
from jarvis_fsm.model.marker import NOT_IN_TALK
from tests.support.install import python
from tests.support.model_api import TOTAL_TOKENS
from tests.support.room import tokyo_settings

pytestmark = pytest.mark.real


def test_questions_in_other_words_find_their_lines():
    results = list(play([rows_of(OWN_MEETINGS / "en-1.jsonl")], tokyo_settings(), by_meaning=True))
    reworded = [result for result in results if result.call["kind"] == "reworded"]
    assert all(result.answered for result in reworded)
    assert sum(len(result.runs) == 1 for result in reworded) > len(reworded) / 2
    assert max(run for result in results for run in result.runs) <= 8000


def test_a_second_reading_ends_as_one_card_charged_once_for_each_run(jarvis, api, dashboard):
    def reply(body):
        sent = json.dumps(body, ensure_ascii=False)
        if "has been read for this request" in sent:
            return "It is behind the clock."
        return "Ann: behind the clock" if "behind the clock" in sent else NOT_IN_TALK

    api.reply = reply
    jarvis.configure(agent=api.agent, meaning={"enabled": False})
    filler = (
        f"Item {number} on the list was gone through at some length, and nobody objected."
        for number in range(600)
    )
    talk = jarvis.transcript("I left it behind the clock.", *filler)
    jarvis("run", "--input", talk, "--port", 0, "--exit-at-end", "--mode", "meeting")
    jarvis.start()
    page = dashboard()
    assert jarvis("ask", "where did the spare key end up?").stdout == "It is behind the clock.\n"
    (card,) = jarvis.state()["fires"]
    charges = [record["tokens"] for record in jarvis.exported("tokens.jsonl")]
    assert (len(api.requests) > 3, charges, card["tokens"]) == (
        True,
        [TOTAL_TOKENS] * len(api.requests),
        sum(charges),
    )
    page.get_by_text("Read the whole meeting again for this.").wait_for()
    assert page.locator(".card").count() == 1


def test_the_card_offers_the_whole_meeting_in_standby_and_the_reading_can_be_stopped(jarvis, dashboard):
    jarvis.use_agent(
        python(
            "import sys, time; time.sleep(600 * ('You take notes' in sys.stdin.read())); print('So far.')"
        ),
        timeout_seconds=600,
    )
    talk = jarvis.transcript(
        *(f"Item {number} was gone through at some length, and passed." for number in range(900))
    )
    jarvis("run", "--input", talk, "--port", 0, "--exit-at-end")
    jarvis.start()
    page = dashboard()
    jarvis("ask", "catch me up")
    page.get_by_role("button", name="Read the whole meeting (about").click()
    page.get_by_text("Reading the meeting: 0 of").wait_for()
    page.get_by_role("button", name="Stop", exact=True).click()
    assert jarvis.settled(2)[-1]["problem"]["cause"] == "stopped"
