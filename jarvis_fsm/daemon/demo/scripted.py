"""The demo's agent when there is no login: answers written beforehand, and marked as such."""

import asyncio
import tomllib
from dataclasses import replace
from pathlib import Path

from jarvis_fsm.agents.agent import OnText
from jarvis_fsm.agents.dry_run import DryRunAgent
from jarvis_fsm.model.answer import Outcome, Question
from jarvis_fsm.model.config import Settings

_ANSWERS = Path(__file__).with_name("answers.toml")
_MARK = "（台本どおりの回答で、モデルは呼んでいません / Scripted: no model was asked.）"


class ScriptedAgent(DryRunAgent):
    """Any request that is not in the script is an ordinary dry run."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._minutes_instructions = settings.rules.tasks.minutes.instructions
        self._answers: dict[str, str] = tomllib.loads(_ANSWERS.read_text(encoding="utf-8"))
        self._minutes = self._answers.pop("minutes")

    async def answer(self, question: Question, on_text: OnText, stop: asyncio.Event) -> Outcome:
        _, _, request = question.prompt.rpartition("<request>")
        written = next((answer for key, answer in self._answers.items() if key in request), None)
        if self._minutes_instructions in question.whole:
            written = self._minutes
        return replace(self.outcome, answer=f"{written.strip()}\n\n{_MARK}") if written else self.outcome
