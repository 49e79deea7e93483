"""After 「今のはオフレコで」, a real daemon and its open page hold nothing of the secret."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.install import eventually

pytestmark = pytest.mark.real

expect.set_options(timeout=20_000)

SECRET = "九億円"
TALK = f"買収額は{SECRET}で決まりました"
STRIKE = "ジャービス、今のはオフレコで"


def vectors(jarvis):
    with closing(sqlite3.connect(jarvis.home.data / "jarvis.db")) as database:
        return [vector for (vector,) in database.execute("SELECT vector FROM line_vectors")]


def answered(jarvis, page, request):
    """Gives the card, which is the newest."""
    count = len(jarvis.state()["fires"])
    jarvis.say(f"ジャービス、{request}")
    jarvis.settled(count + 1)
    expect(page.locator(".card")).to_have_count(count + 1)
    return page.locator(".card").first


@pytest.fixture
def runs(jarvis):
    """The runs of an agent that repeats the secret whenever it is sent it."""
    last_run = f"open({str(jarvis.folder / 'agent.jsonl')!r}).readlines()[-1]"
    is_told = f"{SECRET!r} in json.loads({last_run})['stdin']"
    runs = jarvis.stand_in("agent", f"print('金額は{SECRET}です' if {is_told} else '不明です')")
    jarvis.use_shared_models()
    jarvis.use_agent([str(jarvis.bin / "agent")])
    return runs


def assert_gone(jarvis, page, runs, sent_before=0):
    expect(page.locator("body")).to_contain_text("消去し")
    expect(page.locator("body")).not_to_contain_text(SECRET)
    eventually(lambda: not jarvis.files_holding(SECRET))
    expect(answered(jarvis, page, "結局いくらになったんだっけ")).to_contain_text("不明です")
    assert SECRET not in str(runs()[sent_before:])
    assert SECRET not in page.content() + page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert SECRET not in jarvis.daemons[0].output
    assert jarvis.files_holding(SECRET) == []


@pytest.mark.parametrize("asking", [f"{TALK}。{STRIKE}", f"ジャービス、{SECRET}の件はオフレコで"])
def test_a_secret_in_the_request_itself_goes_nowhere(jarvis, dashboard, runs, asking):
    jarvis.start()
    page = dashboard()
    jarvis.say(asking)
    assert_gone(jarvis, page, runs)


def test_it_goes_from_the_talk_its_vector_a_search_and_the_cards_that_quoted_it(jarvis, dashboard, runs):
    jarvis("models", "fetch")
    jarvis.start()
    page = dashboard()
    jarvis.say(TALK)
    (vector,) = eventually(lambda: vectors(jarvis), 120)
    for request in ("買収額はいくらだっけ", "議事録を作って"):
        expect(answered(jarvis, page, request)).to_contain_text(SECRET)
    page.get_by_role("searchbox").fill("買収額は")
    page.keyboard.press("Enter")
    expect(page.locator("#results")).to_contain_text(SECRET)
    eventually(lambda: any(name.endswith(".md") for name in jarvis.files_holding(SECRET)))
    sent_before = len(runs())

    jarvis.say(STRIKE)

    assert_gone(jarvis, page, runs, sent_before)
    assert not any(vector[:64] in path.read_bytes() for path in jarvis.home.data.glob("jarvis.db*"))
