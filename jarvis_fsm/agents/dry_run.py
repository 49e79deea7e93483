"""No agent at all. The fire is charged its prompt and a typical answer, so that the caps can be rehearsed."""

import asyncio

from jarvis_fsm.agents.agent import OnText
from jarvis_fsm.model.answer import Outcome, Question, Usage
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.text import Text

_ANSWER = Text("(Dry run: no agent was asked.)", "（ドライラン: エージェントは呼んでいません）")


class DryRunAgent:
    def __init__(self, settings: Settings) -> None:
        rules = settings.rules.modes.prompt
        usage = Usage(
            output_tokens=min(rules.typical_answer_tokens, rules.longest_answer_tokens), estimated=True
        )
        self.outcome = Outcome(_ANSWER[settings.config.language], usage, uncounted_input=True)

    async def answer(self, question: Question, on_text: OnText, stop: asyncio.Event) -> Outcome:
        return self.outcome
