"""Reading answers aloud."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from jarvis_fsm.agents.child import run_to_end
from jarvis_fsm.agents.environment import whole_environment
from jarvis_fsm.api.markdown_dialect import plain_text
from jarvis_fsm.core.events import Speaking
from jarvis_fsm.model.config import SpeakConfig
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.text import Text


class AnswerReader:
    """Reads one answer at a time. A newer answer cuts the older one short."""

    def __init__(
        self, submit: Callable[[Speaking], object], alert: Callable[[str, Text | None], None]
    ) -> None:
        self._submit, self._alert = submit, alert
        self._fire_id: int | None = None
        self._task: asyncio.Task[None] | None = None

    def say(self, fire: Fire, config: SpeakConfig) -> None:
        self.stop()
        self._fire_id = fire.id
        self._task = asyncio.create_task(self._speak(plain_text(fire.answer), config, after=self._task))

    def stop(self, fire_id: int | None = None) -> None:
        if self._task and fire_id in (None, self._fire_id) and not self._task.cancelling():
            self._task.cancel()

    async def finish(self, *, at_once: bool) -> None:
        if at_once:
            self.stop()
        if self._task:
            await asyncio.wait([self._task])

    async def _speak(self, text: str, config: SpeakConfig, after: asyncio.Task[None] | None) -> None:
        if after:
            await asyncio.wait([after])
        self._submit(Speaking(text))
        try:
            environment = whole_environment()
            ending = await run_to_end(
                config.command, environment, Path.home(), config.timeout_seconds, text + "\n"
            )
        finally:
            self._submit(Speaking())
        problem = Text(
            f"The answer could not be spoken ({ending.complaint}). Mend speak.command.",
            f"回答を読み上げられません（{ending.complaint}）。speak.command を直してください。",
        )
        self._alert("speak", None if ending.status == 0 else problem)
