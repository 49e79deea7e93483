"""Verdicts that miss their prompt, and the record of how each audit ended."""

import asyncio
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from jarvis_fsm.model.answer import Outcome as Answer
from jarvis_fsm.spotter.auditor import Auditor
from jarvis_fsm.spotter.host import Host
from jarvis_fsm.spotter.machine import Audit, AuditState, CheckedTurn
from jarvis_fsm.spotter.sessions import Sessions
from jarvis_fsm.spotter.settings import rules_of
from jarvis_fsm.spotter.sources import Tool
from jarvis_fsm.spotter.stats import summarise
from jarvis_fsm.spotter.store import Catalogue, Outcome, SpotterStore
from jarvis_fsm.system.home import Home
from tests.support.project import LONG_PROMPT
from tests.support.room import tokyo_settings

THIS_TURN = (
    "[Spotter] This check finished late. These available tools may fit the request you are working on: "
)
EARLIER = "could have helped in an earlier turn; use them only if they still do: "


class Talk:
    """A Codex session whose auditor answers only when it is let."""

    def __init__(self, store, runner):
        self.store, self._runner, self._tasks, self.may_answer = store, runner, [], asyncio.Event()
        self.settings = tokyo_settings()
        self.change(deadline_seconds=0.01)
        tools = tuple(Tool(name, f"Looks up the {name}", "skill", "") for name in ("weather", "news"))
        store.keep_catalogue(Path("/project"), Catalogue(tools), Host.CODEX)
        self.restart()

    def restart(self):
        self.sessions = Sessions(self.store, Auditor(self.store), self._spawn)

    def change(self, **changes):
        rules = replace(self.settings.rules, spotter=replace(rules_of(self.settings), **changes))
        self.settings = replace(self.settings, rules=rules)

    def prompt(self, text="はい", waited=0, called=()):
        asking = self.sessions.prompt("/project", "one", text, self.settings, waited, Host.CODEX, called)
        return self._runner.run(asking)

    def reply(self):
        async def stop():
            self.sessions.reply("/project", "one", "晴れです。" * 40, self.settings, Host.CODEX)

        self._runner.run(stop())

    def call(self, tool="Bash", waited=0):
        self.sessions.use("one", tool)
        return self.sessions.catch_up("one", self.settings, waited)

    def finish_audits(self):
        async def finish():
            self.may_answer.set()
            await asyncio.gather(*self._tasks)

        self._runner.run(finish())
        self.change(deadline_seconds=25)

    def states(self):
        return [outcome.state for outcome in self.store.outcomes() if outcome.state != "skipped"]

    def _spawn(self, work):
        self._tasks.append(task := asyncio.create_task(work))
        return task


@pytest.fixture
def store(tmp_path):
    with closing(SpotterStore(Home(tmp_path))) as store:
        yield store


@pytest.fixture
def talk(store, monkeypatch):
    async def ask(*_):
        await talk.may_answer.wait()
        return Answer('{"tools": ["weather", "news"]}'), 1

    monkeypatch.setattr("jarvis_fsm.jobs.agent.JobAgent.ask", ask)
    with asyncio.Runner() as runner:
        yield (talk := Talk(store, runner))


@pytest.fixture
def late(talk):
    assert talk.prompt(LONG_PROMPT) == talk.call() == ""
    talk.finish_audits()
    assert talk.states() == ["late"]
    return talk


def test_it_goes_once_with_the_turns_next_tool_call(late):
    assert (late.call(), late.call(), late.prompt()) == (THIS_TURN + "weather, news.", "", "")
    assert late.states() == ["delivered_late"]


def test_or_with_the_next_prompt_even_after_a_resume(late):
    late.sessions.end("one")
    assert late.sessions.catch_up("another", late.settings) == ""
    assert late.prompt().endswith(EARLIER + "weather, news.")


def test_a_tool_used_since_is_left_out(late):
    assert late.call("weather") == THIS_TURN + "news."


def test_nothing_is_said_when_all_have_been_used(late):
    assert (late.prompt(called=["weather", "news"]), late.states()) == ("", ["needless"])


def test_nor_when_all_have_been_dismissed(late):
    late.store.keep_finding(replace(late.store.late()[0], tools=()))
    assert (late.call(), late.states(), late.store.late()) == ("", ["needless"], [])


def test_it_does_not_repeat_a_fresh_verdict(late):
    assert late.prompt(LONG_PROMPT) == "[Spotter] These available tools may fit this request: weather, news."
    assert late.states() == ["needless", "delivered"]


def test_a_hook_that_has_given_up_is_told_nothing_and_the_verdict_waits(late):
    assert (late.call(waited=5), late.prompt(waited=30), late.states()) == ("", "", ["late"])
    assert late.call().endswith(EARLIER + "weather, news.")


@pytest.mark.parametrize("limit", [{"late_minutes": 0}, {"late_prompts": 0}])
def test_it_is_dropped_when_stale(late, limit):
    late.change(**limit)
    assert (late.prompt(), late.states()) == ("", ["stale"])


def test_and_after_a_restart_which_forgets_what_was_used(late):
    late.restart()
    assert (late.call(), late.states()) == ("", ["stale"])


def test_a_replys_verdict_that_misses_the_next_prompt_goes_with_the_one_after(talk):
    talk.reply()
    assert talk.prompt() == ""
    talk.sessions.use("one", "news")
    talk.finish_audits()
    assert talk.prompt().endswith(EARLIER + "weather.")


def test_the_record_is_bounded_and_has_no_text(late):
    late.change(kept_outcomes=3)
    for _ in range(5):
        late.prompt()
    assert len(late.store.outcomes()) == 3
    assert LONG_PROMPT not in "".join(late.store.connection.iterdump())


def test_the_record_is_read_by_age_and_an_audit_cut_short_counts_as_failed(store):
    for year in (2020, 2024):
        at = datetime(year, 1, 1, tzinfo=UTC)
        store.keep_outcome(Audit("/project", "one", CheckedTurn.REPLY, at, AuditState.RUNNING))
    store.fail_unfinished()
    assert store.outcomes(at.timestamp()) == [
        Outcome(Host.CLAUDE, CheckedTurn.REPLY, AuditState.FAILED, None)
    ]


def test_latency_is_of_verdicts_by_host_and_check():
    judged = [Outcome(Host.CODEX, CheckedTurn.PROMPT, AuditState.CLEAR, n) for n in range(100, 0, -1)]
    skipped = [Outcome(host, CheckedTurn.PROMPT, AuditState.SKIPPED, None) for host in Host]
    claude, codex = summarise([*judged, *skipped])
    assert (claude.audits, claude.median_seconds, claude.p95_seconds) == (1, None, None)
    assert (codex.audits, codex.median_seconds, codex.p95_seconds) == (101, 50.5, 95)
    assert (codex.outcomes["clear"], codex.outcomes["skipped"], codex.outcomes["stale"]) == (100, 1, 0)
