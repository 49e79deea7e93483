import asyncio
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

import jarvis_fsm
from jarvis_fsm import Cause, ErrorCode, FireState, Jarvis, JarvisError, Mode
from jarvis_fsm.daemon import control as released
from tests.support.install import ECHO_REQUEST, eventually, python


@pytest.fixture
def client(jarvis):
    """`Jarvis` in this process, on the same home as the `jarvis` command, with the daemon down."""
    jarvis.use_agent(ECHO_REQUEST)
    return Jarvis(jarvis.home.root)


def code_of(call, *arguments):
    with pytest.raises(JarvisError) as error:
        call(*arguments)
    return error.value.code


@pytest.mark.slow
@pytest.mark.parametrize("running", [True, False])
def test_it_works_alike_with_the_daemon_up_and_down(jarvis, client, running):
    if running:
        jarvis.start()
    reply = client.ask("納期はいつ？")
    assert (reply.answer, reply.card.state) == ("Re: 納期はいつ？", FireState.POSTED)
    assert client.explain("ジャービスって便利").verdict == "ignore"
    assert reply.card.id in [match.fire_id for match in client.search("納期")]
    assert client.choose_mode(Mode.MEETING).mode.state is Mode.MEETING
    assert (client.pause().paused, client.resume().paused) == (True, False)
    assert client.retract(teach=False).fires[0].state is FireState.RETRACTED
    assert client.undo(reply.card.id).fires[0].state is FireState.POSTED
    assert (client.learned_rules(), client.reload().rules.ok, client.export().fires) == ([], True, [])
    state = client.state()
    assert (state.running, state.fires) == (running, client.cards(state.day))
    assert code_of(client.undo, 999) is ErrorCode.NOT_FOUND
    assert code_of(client.answer, reply.card.id) is ErrorCode.WRONG_STATE
    assert code_of(client.ask, " ") is ErrorCode.BAD_INPUT
    client.forget(state.now - timedelta(hours=1), state.now + timedelta(hours=1))
    assert client.search("納期") == []


def test_only_say_needs_the_daemon(client):
    assert code_of(client.say, "こんにちは") is ErrorCode.NOT_RUNNING


def test_it_answers_inside_a_running_loop_and_leaves_the_signals_alone(client):
    def handlers():
        return [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)]

    async def host():
        before, during = handlers(), []
        answer = client.ask("今日は何曜日？", on_progress=lambda card: during.append(handlers())).answer
        return answer, during[0] == before == handlers()

    assert asyncio.run(host()) == ("Re: 今日は何曜日？", True)


def test_a_second_call_joins_the_first_ones_daemon_and_both_are_answered(jarvis, client):
    gate = jarvis.folder / "gate"
    wait = f"import os, time\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.02)\n"
    jarvis.use_agent(python(wait + ECHO_REQUEST[-1]))
    with ThreadPoolExecutor() as pool:
        replies = [pool.submit(client.ask, text) for text in ("一つ目は？", "二つ目は？")]
        try:
            eventually(lambda: len(client.state().fires) == 2)
            assert client.state().running
        finally:
            gate.touch()
    assert [reply.result().answer for reply in replies] == ["Re: 一つ目は？", "Re: 二つ目は？"]
    assert not client.state().running


def test_a_failed_call_raises_its_cause(jarvis, client):
    jarvis.use_agent(python("raise SystemExit(3)"))
    assert code_of(client.ask, "納期はいつ？") is Cause.CRASHED


def test_a_dry_run_asks_no_agent_and_refuses_a_daemon_that_would(jarvis, client):
    dry = Jarvis(jarvis.home, dry_run=True)
    assert dry.ask("納期はいつ？").card.dry_run
    jarvis.start()
    assert code_of(dry.ask, "予算はいくら？") is ErrorCode.WRONG_STATE


def test_a_home_that_cannot_be_made_is_an_error_with_a_code(tmp_path):
    (tmp_path / "file").touch()
    assert code_of(Jarvis(tmp_path / "file" / "home").state) is ErrorCode.SYSTEM_REFUSED


def test_the_released_functions_still_work(jarvis, client):
    now = datetime.now(UTC).isoformat()
    assert (
        released.act(jarvis.home, "say", {"text": "こんにちは", "at": now})["lines"][0]["text"]
        == "こんにちは"
    )
    fire_id = released.act_with_agent(jarvis.home, "ask", {"text": "納期は？"}, dry_run=False)
    with released.reading(jarvis.home) as (engine, _):
        assert engine.store.fire(fire_id).answer == "Re: 納期は？"


def test_it_works_when_first_imported_in_frozen_time(jarvis):
    program = """
import datetime, freezegun, jarvis_fsm
with freezegun.freeze_time("2026-05-05 10:00+09:00"):
    client, now = jarvis_fsm.Jarvis(), datetime.datetime.now(datetime.UTC)
    print(client.forget(now, now).now.isoformat(), client.cards(now.date()))
"""
    done = subprocess.run([sys.executable, "-c", program], env=jarvis.env, capture_output=True, text=True)
    assert (done.stderr, done.stdout) == ("", "2026-05-05T10:00:00+09:00 []\n")


def test_every_public_name_is_there_but_none_is_imported_until_it_is_used():
    assert [getattr(jarvis_fsm, name).__name__ for name in jarvis_fsm.__all__] == jarvis_fsm.__all__
    program = (
        "import sys, jarvis_fsm; print(*(name for name in sys.modules if name.startswith('jarvis_fsm.')))"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", program], check=True, capture_output=True, text=True
    ).stdout
    assert {name.split(".")[1] for name in loaded.split()} == {"compat"}


def test_facts_are_kept_listed_and_removed_with_the_daemon_down(jarvis, client):
    first, second = client.add_fact(" A社の担当は\n佐藤さん "), client.add_fact("Invoices go out on Friday")
    assert (first.text, client.facts()) == ("A社の担当は 佐藤さん", [second, first])
    assert client.forget_fact(second.id) == second
    assert code_of(client.forget_fact, second.id) is ErrorCode.NOT_FOUND
    assert code_of(client.add_fact, " ") is ErrorCode.BAD_INPUT
    assert code_of(client.add_fact, "x" * 251) is ErrorCode.TOO_LARGE
    assert [(one["id"], one["text"]) for one in jarvis.json("facts")] == [(1, first.text)]
