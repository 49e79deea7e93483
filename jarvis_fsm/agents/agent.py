"""What the daemon needs from any agent."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from jarvis_fsm.model.answer import Outcome, Question

OnText = Callable[[str], None]


class Agent(Protocol):
    async def answer(self, question: Question, on_text: OnText, stop: asyncio.Event) -> Outcome:
        """Run to an outcome, whatever goes wrong. `on_text` gets the whole answer so far each time it grows."""
