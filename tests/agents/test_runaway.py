"""Real programs that never stop printing, as each kind of agent."""

import asyncio
import json
import shutil
from dataclasses import replace

import pytest
from freezegun import freeze_time

from jarvis_fsm.daemon.agent_runs import AgentRuns
from jarvis_fsm.jobs.agent import JobAgent
from jarvis_fsm.model.answer import Cause, Question
from jarvis_fsm.model.config import JobAgentConfig
from jarvis_fsm.model.states import Account, FireState
from tests.support.room import tokyo_settings

YES, CAT = shutil.which("yes"), shutil.which("cat")
DELTA = {"type": "content_block_delta", "delta": {"text": "はい" * 20}}
START = {"type": "message_start", "message": {"usage": {"input_tokens": 700}}}


def shell(script):
    """It ignores the options that are given to `claude` or `codex`."""
    return ("/bin/sh", "-c", script, "agent")


def event(body):
    return "'" + json.dumps({"type": "stream_event", "event": body}) + "'"


def call(room, backend, command):
    room.set("config.agent", replace(room.settings.config.agent, backend=backend, command=command))
    room.call()
    finished = []

    async def run():
        runs = AgentRuns(room.settings, lambda: Account.LIVE, lambda fire_id: None, finished.append)
        await runs.start(room.started[-1], room.settings)

    with freeze_time(room.now, tick=True):  # the event loop needs a clock that moves
        asyncio.run(run())
    room.send(*finished)
    return room.fire


def ask_for_a_job(backend, script):
    own = JobAgentConfig(
        backend=backend, command=shell(script), env={}, timeout_seconds=60, model="", effort="low"
    )
    agent = JobAgent(own, tokyo_settings(), "haiku")
    return asyncio.run(agent.ask(Question("system", "質問", 1000), {}))


@pytest.mark.parametrize(
    ("backend", "command"),
    [
        ("command", (YES, "はい")),
        ("command", (YES, "yes")),
        ("claude", shell(f"echo {event(START)}; exec {YES} {event(DELTA)}")),
    ],
    ids=["japanese", "english", "claude"],
)
def test_an_endless_answer_is_cut_and_charged_at_the_cap_of_its_fire(room, backend, command):
    fire = call(room, backend, command)
    assert (fire.state, fire.problem.cause, room.spent) == (FireState.POSTED, Cause.OUTPUT_CAP, fire.tokens)
    assert 7500 < fire.tokens < 8500


def test_a_long_answer_within_that_cap_is_whole(room):
    fire = call(room, "command", shell(f"printf %s {'長' * 3000}"))
    assert (len(fire.answer), fire.problem) == (3000, None)


def test_a_jobs_command_is_cut_at_its_longest_reply():
    outcome, tokens = ask_for_a_job("command", f"exec {YES} はい")
    assert outcome.problem.cause is Cause.OUTPUT_CAP
    assert 1000 <= tokens < 1020


@pytest.mark.parametrize(
    ("backend", "script", "limit"),
    [
        ("command", f"{YES} >&2 & wait", "stderr > 32 MiB"),
        ("claude", f"{YES} >&2 & wait", "stderr > 32 MiB"),
        ("codex", f"{YES} >&2 & wait", "stderr > 32 MiB"),
        ("claude", f"exec {CAT} /dev/zero", "a line > 8 MiB"),
        ("codex", f"exec {CAT} /dev/zero", "a line > 8 MiB"),
        ("claude", f"exec {YES} {'x' * 50_000}", "stdout > 32 MiB"),
        ("codex", f"exec {YES} はい", "stdout > 200,000 lines"),
    ],
    ids=lambda value: value[-20:],
)
def test_any_other_endless_output_is_refused_with_its_limit(backend, script, limit):
    outcome, _ = ask_for_a_job(backend, script)
    assert (outcome.problem.cause, outcome.problem.detail) == (Cause.RUNAWAY, limit)
