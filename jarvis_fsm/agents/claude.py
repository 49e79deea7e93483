"""The Claude Code CLI, cut off from everything but the question.

A plain `claude -p` loads the user's hooks, MCP servers, CLAUDE.md and memory, and spends more than
a fire's whole cap before the question is read. Context piles up within a process, so each question gets its own.
"""

import asyncio
import json
import re
import tempfile
from contextlib import suppress
from pathlib import Path

from jarvis_fsm.agents.agent import OnText
from jarvis_fsm.agents.child import Child, spawn
from jarvis_fsm.agents.claude_stream import ClaudeStream
from jarvis_fsm.agents.environment import agent_environment
from jarvis_fsm.model.answer import Cause, Outcome, Problem, Question
from jarvis_fsm.model.config import AgentConfig

# The first version in which `client_composed` keeps `@path` and `/cost` as text.
OLDEST_VERSION = (2, 1, 248)

_FLAGS = (
    *("-p", "--safe-mode", "--setting-sources", "", "--strict-mcp-config", "--tools", ""),
    *("--disable-slash-commands", "--no-session-persistence", "--max-turns", "1"),
    *(
        "--input-format",
        "stream-json",
        "--output-format",
        "stream-json",
        "--verbose",
        "--include-partial-messages",
    ),
)
_ENVIRONMENT = {
    "CLAUDE_CODE_MAX_RETRIES": "1",  # the default keeps trying for three minutes
    "API_TIMEOUT_MS": "30000",
    "CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK": "1",
    "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",
    "CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1",
    "CLAUDE_CODE_DISABLE_CLAUDE_MDS": "1",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "DISABLE_PROMPT_CACHING": "1",
}
_EXIT_SECONDS = 1
_VERSION_SECONDS = 10


class ClaudeAgent:
    def __init__(self, config: AgentConfig) -> None:
        self._config = config

    async def answer(self, question: Question, on_text: OnText, stop: asyncio.Event) -> Outcome:
        config, stream = self._config, ClaudeStream()
        own = _ENVIRONMENT | {"CLAUDE_CODE_MAX_OUTPUT_TOKENS": str(question.longest_answer_tokens)}
        environment = agent_environment(config, own, inherit=("CLAUDE_CODE_OAUTH_TOKEN",))
        # On stdin, since a prompt in argv could be read as an option.
        message = {
            "type": "user",
            "message": {"role": "user", "content": question.prompt},
            "client_composed": True,
        }

        async def read(stdout: asyncio.StreamReader) -> None:
            with suppress(ValueError):  # a line beyond the limit
                while not stream.over and (line := await stdout.readline()):
                    before = stream.text
                    stream.feed(line)
                    if stream.problem and not stream.finished:
                        child.kill()
                    if stream.text != before:
                        on_text(stream.text)

        try:
            with tempfile.TemporaryDirectory(prefix="jarvis-agent-") as scratch:
                system_prompt, empty = Path(scratch, "system_prompt.md"), Path(scratch, "empty")
                system_prompt.write_text(question.system_prompt, encoding="utf-8")
                empty.mkdir()
                choices = (
                    "--system-prompt-file",
                    str(system_prompt),
                    "--model",
                    config.model,
                    "--effort",
                    config.effort,
                )
                async with spawn((*config.command, *_FLAGS, *choices), environment, empty) as child:
                    cause = await child.converse(
                        json.dumps(message) + "\n", read, config.timeout_seconds, stop
                    )
                    if cause is None:  # let it finish writing its own files
                        with suppress(TimeoutError):
                            async with asyncio.timeout(_EXIT_SECONDS):
                                await child.exited()
        except OSError as error:
            return Outcome(problem=Problem(Cause.NOT_INSTALLED, str(error)))
        return stream.outcome(Problem(cause) if cause else _crash(child))

    async def version(self) -> tuple[int, ...] | None:
        """None when it does not say."""
        printed = bytearray()

        async def read(stdout: asyncio.StreamReader) -> None:
            printed.extend(await stdout.read(200))

        with suppress(OSError), tempfile.TemporaryDirectory(prefix="jarvis-agent-") as scratch:
            environment = agent_environment(self._config, _ENVIRONMENT)
            async with spawn((*self._config.command, "--version"), environment, Path(scratch)) as child:
                await child.converse("", read, _VERSION_SECONDS, asyncio.Event())
        match = re.match(rb"(\d+)\.(\d+)\.(\d+)", printed)
        return tuple(map(int, match.groups())) if match else None


def _crash(child: Child) -> Problem:
    return Problem(Cause.OUTDATED if "unknown option" in child.complaint else Cause.CRASHED, child.complaint)
