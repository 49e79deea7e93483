"""Any program that reads a prompt on stdin and prints an answer, such as a local model."""

import asyncio
import codecs
import tempfile
from pathlib import Path

from jarvis_fsm.agents.agent import OnText
from jarvis_fsm.agents.child import spawn
from jarvis_fsm.agents.environment import agent_environment
from jarvis_fsm.model.answer import Cause, Outcome, Problem, Question
from jarvis_fsm.model.config import AgentConfig

_LONGEST_ANSWER_CHARACTERS = 100_000  # however high the cap on its tokens is set


class CommandAgent:
    def __init__(self, config: AgentConfig, folder: Path | None = None) -> None:
        self._config, self._folder = config, folder

    async def answer(self, question: Question, on_text: OnText, stop: asyncio.Event) -> Outcome:
        config, text = self._config, ""

        async def read(stdout: asyncio.StreamReader) -> None:
            nonlocal text
            decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
            while chunk := await stdout.read(4096):
                text = (text + decoder.decode(chunk))[:_LONGEST_ANSWER_CHARACTERS]
                on_text(text)
                if len(text) == _LONGEST_ANSWER_CHARACTERS:
                    return
            await child.exited()

        try:
            with tempfile.TemporaryDirectory(prefix="jarvis-agent-") as scratch:
                async with spawn(
                    config.command, agent_environment(config), self._folder or Path(scratch)
                ) as child:
                    cause = await child.converse(question.whole + "\n", read, config.timeout_seconds, stop)
        except OSError as error:
            return Outcome(problem=Problem(Cause.NOT_INSTALLED, str(error)))
        if len(text) == _LONGEST_ANSWER_CHARACTERS:
            cause = Cause.OUTPUT_CAP
        problem = (
            Problem(cause, child.excess)
            if cause
            else Problem(Cause.CRASHED, child.complaint)
            if child.status
            else None
        )
        worked = bool(text.strip()) or cause is not None
        return Outcome(text, problem=problem, uncounted_input=worked, uncounted_output=worked)
