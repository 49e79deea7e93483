"""Doing the work of each state of the review machine, until it stops."""

import asyncio
import os
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from jarvis_fsm.agents.child import run_to_end
from jarvis_fsm.core.machines.table import Machine
from jarvis_fsm.jobs.agent import JobAgent, Schema, checked_reply
from jarvis_fsm.jobs.repository import Repository
from jarvis_fsm.model.answer import Outcome, Question
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.review import prompt
from jarvis_fsm.review.finding import Finding, schema, storable
from jarvis_fsm.review.fixing import fix
from jarvis_fsm.review.machine import TABLE, Trigger
from jarvis_fsm.review.run import ReviewState, Run, Stop
from jarvis_fsm.review.screening import screened
from jarvis_fsm.review.settings import config_of, rules_of
from jarvis_fsm.review.stops import stop_after_review
from jarvis_fsm.review.store import ReviewStore

_KEPT_TEST_CHARACTERS = 2000
_SPENT = Text(
    "Today's tokens for reviews are spent. Raise tokens_per_day in review.yaml, or wait for midnight.",
    "今日のレビュー用トークンを使い切りました。review.yaml の tokens_per_day を上げるか、日付が変わるのを待ってください。",
)


class Loop:
    def __init__(
        self,
        run: Run,
        repository: Repository,
        store: ReviewStore,
        settings: Settings,
        on_progress: Callable[[Run], None],
    ) -> None:
        self.run, self._repository, self._store, self._settings = run, repository, store, settings
        self._on_progress, self._rules, self._machine = on_progress, rules_of(settings), Machine(TABLE)
        config = config_of(settings)
        self._reviewer = JobAgent(config.reviewer, settings, "sonnet", repository.root)
        self._fixer = JobAgent(config.fixer, settings, "sonnet", repository.root, edits=True)
        # claude would give up the repository's files for the web
        self._searches = config.web_search and config.reviewer.backend == "codex"

    async def check_agents(self) -> None:
        agents = {"review.reviewer": self._reviewer} | (
            {} if self.run.review_only else {"review.fixer": self._fixer}
        )
        for key, agent in agents.items():
            if problem := await agent.problem():
                raise JarvisError(f"{key}: " + problem, ErrorCode.AGENT_FAILED)

    def override_stop(self) -> None:
        """A run that was killed never recorded its stop, and counts as interrupted."""
        if self.run.is_open:
            self._step(Trigger.INTERRUPT, stop=Stop.INTERRUPTED)
        run = self.run
        overridden = (*run.overridden, run.stop)
        self._step(
            Trigger.CONTINUE,
            overridden=overridden,
            first_round=len(run.rounds),
            stop=None,
            problem=None,
            test_output="",
            bad_reply="",
        )

    async def finish(self) -> None:
        """Cancelling it stops the review as `interrupted`."""
        work = {
            ReviewState.REVIEWING: self._review,
            ReviewState.FIXING: self._fix,
            ReviewState.TESTING: self._test,
        }
        self._keep(replace(self.run, pid=os.getpid()))
        try:
            while self.run.is_open:
                self._on_progress(self.run)
                await work[self.run.state]()
        except JarvisError as error:
            self._step(Trigger.FAIL, stop=Stop.ERROR, problem=error.text)
        except asyncio.CancelledError:
            self._step(Trigger.INTERRUPT, stop=Stop.INTERRUPTED)

    async def _review(self) -> None:
        rules = self._rules
        change = prompt.change(self.run, self._repository.diff(self.run.base), rules)
        question = Question(
            prompt.instructions(rules), change, rules.longest_reply_tokens, web_turns=int(self._searches)
        )
        outcome = await self._ask(self._reviewer, question, schema(strict=True, rules=rules))
        try:
            reply = checked_reply(outcome, schema(strict=False))
        except JarvisError:
            self.run = replace(self.run, bad_reply=storable(outcome.answer))
            raise
        prose = storable(text) if isinstance(text := reply.get("prose"), str) else ""
        latest = screened(map(Finding.of, reply["findings"]), prose, rules)
        self.run = replace(self.run, rounds=(*self.run.rounds, latest))
        self._step(Trigger.REVIEWED, stop=stop_after_review(self.run, rules))

    async def _fix(self) -> None:
        """One finding each time, so that progress is shown between them."""
        if finding := next(iter(self.run.open_findings), None):
            done = await fix(self._repository, finding, len(self.run.rounds), self._ask_fixer)
            self._keep(self.run.with_last_round(fixes=(*self.run.rounds[-1].fixes, done)))
        if not self.run.open_findings:
            self._step(Trigger.FIXED)

    async def _test(self) -> None:
        """The command is the user's or the rules', never a model's."""
        command = ("/bin/sh", "-c", f"exec 2>&1\n{self.run.test_command}")
        ending = await run_to_end(
            command, os.environ, self._repository.root, self._rules.test_timeout_seconds
        )
        self.run = self.run.with_last_round(tests="passed" if ending.status == 0 else "failed")
        if ending.status == 0:
            self._step(Trigger.TESTED)
        else:
            self._step(
                Trigger.TESTED,
                stop=Stop.TESTS_FAIL,
                test_output=f"{ending.output[-_KEPT_TEST_CHARACTERS:]}{ending.complaint}",
            )

    async def _ask_fixer(self, task: str) -> Outcome:
        return await self._ask(
            self._fixer, Question(self._rules.fixer, task, self._rules.longest_reply_tokens), {}
        )

    async def _ask(self, agent: JobAgent, question: Question, shape: Schema) -> Outcome:
        account = self._store.account(self._settings)
        if (charge := account.reserve(self._rules.tokens_per_run)) is None:
            raise JarvisError(_SPENT, ErrorCode.NO_BUDGET)
        outcome, tokens = await agent.ask(question, shape)
        account.settle(charge, tokens)
        self.run = replace(self.run, tokens=self.run.tokens + tokens)
        return outcome

    def _step(self, trigger: Trigger, **changes: Any) -> None:
        run = replace(self.run, **changes)
        state = self._machine.next(run.state, trigger, run)
        assert state, f"a review cannot {trigger} while {run.state}"
        self._keep(replace(run, state=state, stopped_in=run.state if run.stop else None))

    def _keep(self, run: Run) -> None:
        self.run = self._store.keep(run)
