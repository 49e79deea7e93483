"""Choosing the agent, and running it for each `StartAgent`."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field

from loguru import logger

from jarvis_fsm.agents.agent import Agent
from jarvis_fsm.agents.claude import OLDEST_VERSION, ClaudeAgent
from jarvis_fsm.agents.command import CommandAgent
from jarvis_fsm.agents.dry_run import DryRunAgent
from jarvis_fsm.agents.environment import is_installed
from jarvis_fsm.core.effects import StartAgent
from jarvis_fsm.core.events import AgentFinished
from jarvis_fsm.model.answer import INSTALL_CLAUDE, Cause, Outcome, Problem
from jarvis_fsm.model.config import AgentConfig, Settings
from jarvis_fsm.model.states import Account
from jarvis_fsm.model.text import Text


def missing_claude(config: AgentConfig) -> Text | None:
    if config.backend != "claude" or is_installed(config):
        return None
    program = config.command[0]
    return Text(
        f"`{program}` is not installed, so this is a dry run. Run `{INSTALL_CLAUDE}`, log in, and start Jarvis again.",
        f"`{program}` が見つからないため、ドライランで動きます。`{INSTALL_CLAUDE}` を実行してログインし、Jarvis を起動し直してください。",
    )


async def outdated_claude(config: AgentConfig) -> Text | None:
    version = await ClaudeAgent(config).version() if config.backend == "claude" else None
    if version is None or version >= OLDEST_VERSION:
        return None
    found, needed = (".".join(map(str, numbers)) for numbers in (version, OLDEST_VERSION))
    return Problem(Cause.OUTDATED, f"{found} < {needed}").text


@dataclass
class Run:
    fire_id: int
    text: str = ""
    stop: asyncio.Event = field(default_factory=asyncio.Event)


class Runs:
    def __init__(
        self, on_text: Callable[[int], None], on_finished: Callable[[AgentFinished], object]
    ) -> None:
        self._on_text, self._on_finished = on_text, on_finished
        self.current: Run | None = None

    def text_so_far(self, fire_id: int) -> str:
        return self.current.text if self.current and self.current.fire_id == fire_id else ""

    def stop(self, fire_id: int) -> None:
        if self.current and self.current.fire_id == fire_id:
            self.current.stop.set()

    def start(self, start: StartAgent, settings: Settings, account: Account) -> Coroutine[None, None, None]:
        """The run can be stopped from now on. The caller schedules what is returned."""
        self.current = Run(start.fire_id)
        return self._run(self.current, start, _agent(settings, account))

    async def _run(self, run: Run, start: StartAgent, agent: Agent) -> None:
        def on_text(text: str) -> None:
            run.text = text
            self._on_text(run.fire_id)

        try:
            outcome = await agent.answer(start.question, on_text, run.stop)
        except Exception as error:  # a fire must settle, or no later call would ever run
            logger.opt(exception=True).debug("The agent failed")
            outcome = Outcome(
                run.text,
                problem=Problem(Cause.CRASHED, repr(error)),
                uncounted_input=True,
                uncounted_output=True,
            )
        self.current = None
        self._on_finished(AgentFinished(run.fire_id, outcome))


def _agent(settings: Settings, account: Account) -> Agent:
    if account is Account.DRY_RUN:
        return DryRunAgent(settings)
    config = settings.config.agent
    return ClaudeAgent(config) if config.backend == "claude" else CommandAgent(config)
