"""Holding an agent's answer to its tokens, whether or not its program knows of any cap."""

import asyncio
from bisect import bisect_right
from dataclasses import dataclass, replace

from jarvis_fsm.agents.agent import Agent, OnText
from jarvis_fsm.core.recall.prompt import estimate_tokens
from jarvis_fsm.model.answer import Cause, Outcome, Problem, Question
from jarvis_fsm.model.rules import PromptRules

_ESTIMATE_MARGIN = 2


@dataclass(frozen=True)
class CappedAgent:
    """One that `counts_tokens` has a true count, so an estimate must not cut an answer that is within its cap."""

    agent: Agent
    rules: PromptRules
    counts_tokens: bool = False

    async def answer(self, question: Question, on_text: OnText, stop: asyncio.Event) -> Outcome:
        longest = question.longest_answer_tokens
        most = max(longest + question.spare_tokens, longest * _ESTIMATE_MARGIN if self.counts_tokens else 0)

        def watch(text: str) -> None:
            if stop.is_set():
                return
            on_text(kept := self._start_of(text, most))
            if kept != text:
                stop.set()

        outcome = await self.agent.answer(question, watch, stop)
        if (kept := self._start_of(outcome.answer, most)) == outcome.answer:
            return outcome
        return replace(outcome, answer=kept, problem=Problem(Cause.OUTPUT_CAP))

    def _start_of(self, text: str, most: int) -> str:
        def tokens(length: int) -> int:
            return estimate_tokens(text[:length], self.rules)

        if tokens(len(text)) <= most:
            return text
        return text[: bisect_right(range(len(text)), most, key=tokens) - 1]
