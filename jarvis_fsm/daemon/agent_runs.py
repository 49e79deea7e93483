"""Choosing the agent, and running it for each `StartAgent`."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, field, replace

from loguru import logger

from jarvis_fsm.agents.agent import Agent
from jarvis_fsm.agents.capped import CappedAgent
from jarvis_fsm.agents.claude import ClaudeAgent, Launch, Waiting, start_ahead
from jarvis_fsm.agents.command import CommandAgent
from jarvis_fsm.agents.dry_run import DryRunAgent
from jarvis_fsm.core.effects import StartAgent
from jarvis_fsm.core.events import AgentFinished
from jarvis_fsm.core.machines.process import ProcessState
from jarvis_fsm.daemon.restarting import Restarter
from jarvis_fsm.model.answer import Cause, Outcome, Problem
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.marker import without_marker
from jarvis_fsm.model.states import Account
from jarvis_fsm.model.text import Text
from jarvis_fsm.settings.needs import Need

_STALLED = Text(
    "The answer has stopped arriving. Waiting for the rest…",
    "回答が途中で止まっています。続きを待っています…",
)
_STALL_SHARE = 1 / 6  # of agent.timeout_seconds, with no new word


@dataclass
class AgentRun:
    fire_id: int
    text: str = ""
    stop: asyncio.Event = field(default_factory=asyncio.Event)
    slept: bool = False
    progress: Text | None = None  # what it is waiting for, when that is more than the agent's thinking
    stalling: asyncio.TimerHandle | None = None


class AgentRuns:
    def __init__(
        self,
        settings: Settings,
        account: Callable[[], Account],
        on_text: Callable[[int], None],
        on_finished: Callable[[AgentFinished], object],
    ) -> None:
        self._account, self._on_text, self._on_finished = account, on_text, on_finished
        # Keeps one `claude` started and waiting, so that an answer need not wait for it to load.
        self.restarter: Restarter[Waiting] = Restarter(Need.AGENT, self._start_ahead, settings)
        self.dry_run_agent: Callable[[Settings], Agent] = DryRunAgent
        self._runs: dict[int, AgentRun] = {}  # all of one fire, by `StartAgent.run`

    @property
    def current(self) -> AgentRun | None:
        return next(iter(self._runs.values()), None)

    def text_so_far(self, fire_id: int) -> str:
        return self.current.text if self.current and self.current.fire_id == fire_id else ""

    def progress(self, fire_id: int) -> Text | None:
        return next(
            (run.progress for run in self._runs.values() if run.fire_id == fire_id and run.progress), None
        )

    def stop(self, fire_id: int) -> None:
        for run in self._runs.values():
            if run.fire_id == fire_id:
                run.stop.set()

    def woke_from_sleep(self) -> None:
        """Neither a connection nor a login token can be trusted after sleep."""
        for run in self._runs.values():
            run.slept = True
            run.stop.set()
        self.restarter.renew()

    def start(self, start: StartAgent, settings: Settings) -> Coroutine[None, None, None]:
        """The run can be stopped from now on. The caller schedules what is returned."""
        run = self._runs[start.run] = AgentRun(start.fire_id)
        return self._run(run, start, settings, self._account())

    async def _run(self, run: AgentRun, start: StartAgent, settings: Settings, account: Account) -> None:
        def on_text(text: str) -> None:
            if start.shown:
                run.text = without_marker(text)
                self._show(run, None)
                if text and not start.question.web_turns:  # a search is a pause of its own
                    seconds = settings.config.agent.timeout_seconds * _STALL_SHARE
                    run.stalling = asyncio.get_running_loop().call_later(seconds, self._show, run, _STALLED)

        def on_retry(reason: Problem | None) -> None:
            self._show(run, reason.while_retrying if reason else None)

        is_first = start.run == 0  # the others beside it start a process of their own
        async with self.restarter.use() if is_first else nullcontext() as waiting:
            try:
                agent = (
                    self.dry_run_agent(settings)
                    if account is Account.DRY_RUN
                    else _agent(settings, waiting, on_retry)
                )
                outcome = await agent.answer(start.question, on_text, run.stop)
            except Exception as error:  # a fire must settle, or no later call would ever run
                logger.opt(exception=True).debug("The agent failed")
                problem = Problem(Cause.CRASHED, repr(error))
                outcome = Outcome(run.text, problem=problem, uncounted_input=True, uncounted_output=True)
        if is_first and self.restarter.state is not ProcessState.STARTING and self._waits(settings):
            self.restarter.renew()
        if run.slept and outcome.problem:
            outcome = replace(outcome, problem=Problem(Cause.INTERRUPTED))
        if run.stalling:
            run.stalling.cancel()
        del self._runs[start.run]
        self._on_finished(AgentFinished(run.fire_id, outcome, start.run))

    def _show(self, run: AgentRun, progress: Text | None) -> None:
        if run.stalling:
            run.stalling.cancel()
        run.progress = progress
        self._on_text(run.fire_id)

    def _waits(self, settings: Settings) -> bool:
        return self._account() is Account.LIVE and settings.config.agent.backend == "claude"

    @asynccontextmanager
    async def _start_ahead(self, settings: Settings) -> AsyncIterator[Waiting | None]:
        if not self._waits(settings):
            yield None
            return
        launch = Launch.of(
            settings.config.agent, settings.system_prompt, settings.rules.modes.prompt.longest_answer_tokens
        )
        async with start_ahead(launch) as waiting:
            yield waiting


def _agent(settings: Settings, waiting: Waiting | None, on_retry: Callable[[Problem | None], None]) -> Agent:
    config, rules = settings.config.agent, settings.rules.modes.prompt
    if config.backend == "claude":
        return CappedAgent(ClaudeAgent(config, waiting, on_retry=on_retry), rules, counts_tokens=True)
    return CappedAgent(CommandAgent(config), rules)
