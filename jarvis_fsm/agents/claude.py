"""The Claude Code CLI, cut off from everything but the question.

A plain `claude -p` loads the user's hooks, MCP servers, CLAUDE.md and memory, and spends more than
a fire's whole cap before the question is read. Context piles up within a process, so each question gets its own.
"""

import asyncio
import json
import re
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from jarvis_fsm.agents.agent import OnText
from jarvis_fsm.agents.child import Child, Ending, run_to_end, spawn
from jarvis_fsm.agents.claude_stream import ClaudeStream
from jarvis_fsm.agents.environment import agent_environment
from jarvis_fsm.model.answer import Cause, Outcome, Problem, Question
from jarvis_fsm.model.config import AgentConfig

# The first version in which `client_composed` keeps `@path` and `/cost` as text.
OLDEST_VERSION = (2, 1, 248)

# These also hide a key or a helper that is kept in Claude Code's own settings.json.
_WITHOUT_SETTINGS = ("--safe-mode", "--setting-sources", "")
_FLAGS = (
    *("-p", *_WITHOUT_SETTINGS, "--strict-mcp-config"),
    *("--disable-slash-commands", "--no-session-persistence"),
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
_INITIALIZE = (
    json.dumps({"type": "control_request", "request_id": "ready", "request": {"subtype": "initialize"}})
    + "\n"
)
_READY_SECONDS = 20
_EXIT_SECONDS = 1
_PROBE_SECONDS = 8
_LOGIN = ("CLAUDE_CODE_OAUTH_TOKEN",)


@dataclass(frozen=True)
class Access:
    """What it may do besides answer. Whatever else would need permission is refused, since nobody is there to give it."""

    flags: tuple[str, ...] = ("--tools", "")
    turns: int = 1
    folder: Path | None = None  # None is an empty one

    @classmethod
    def to_the_web(cls, turns: int) -> "Access":
        return cls(("--tools", "WebSearch", "--allowedTools", "WebSearch"), turns)

    @classmethod
    def to_files(cls, folder: Path, turns: int, *, edit: bool) -> "Access":
        tools = (
            ("Read,Glob,Grep,Edit,Write", "--permission-mode", "acceptEdits")
            if edit
            else ("Read,Glob,Grep", "--permission-mode", "dontAsk")
        )
        return cls(("--tools", *tools), turns, folder)


_NO_TOOLS = Access()


@dataclass(frozen=True)
class Launch:
    """Everything that `claude` reads as it starts. A waiting process serves only a question with the same launch."""

    command: tuple[str, ...]
    environment: dict[str, str]
    system_prompt: str
    folder: Path | None = None

    @classmethod
    def of(
        cls, config: AgentConfig, system_prompt: str, longest_answer_tokens: int, access: Access = _NO_TOOLS
    ) -> "Launch":
        own = _ENVIRONMENT | {"CLAUDE_CODE_MAX_OUTPUT_TOKENS": str(longest_answer_tokens)}
        choices = ("--max-turns", str(access.turns), "--model", config.model, "--effort", config.effort)
        command = (*config.command, *_FLAGS, *access.flags, *choices)
        return cls(command, agent_environment(config, own, inherit=_LOGIN), system_prompt, access.folder)

    @asynccontextmanager
    async def start(self) -> AsyncIterator[Child]:
        with tempfile.TemporaryDirectory(prefix="jarvis-agent-") as scratch:
            system_prompt, empty = Path(scratch, "system_prompt.md"), Path(scratch, "empty")
            system_prompt.write_text(self.system_prompt, encoding="utf-8")
            empty.mkdir()
            async with spawn(
                (*self.command, "--system-prompt-file", str(system_prompt)),
                self.environment,
                self.folder or empty,
            ) as child:
                yield child


@dataclass
class Waiting:
    """A process started ahead of its one question. It makes no request until it is asked."""

    launch: Launch
    child: Child
    used: bool = False


@asynccontextmanager
async def start_ahead(launch: Launch) -> AsyncIterator[Waiting | None]:
    """None if it does not come up. The next call then starts its own, and its card tells what is wrong."""
    async with AsyncExitStack() as stack:
        waiting = None
        with suppress(OSError, ValueError):  # a timeout is an OSError too
            child = await stack.enter_async_context(launch.start())
            async with asyncio.timeout(_READY_SECONDS), aclosing(child.exchange(_INITIALIZE)) as lines:
                async for line in lines:
                    if b'"control_response"' in line:
                        waiting = Waiting(launch, child)
                        break
        if waiting is None:
            await stack.aclose()
        yield waiting


class ClaudeAgent:
    def __init__(
        self,
        config: AgentConfig,
        waiting: Waiting | None = None,
        access: Access = _NO_TOOLS,
        on_retry: Callable[[Problem | None], None] = lambda reason: None,
    ) -> None:
        """`on_retry` is told why `claude` waits to try again, and None once the reply has begun."""
        self._config, self._waiting, self._access, self._on_retry = config, waiting, access, on_retry

    async def answer(self, question: Question, on_text: OnText, stop: asyncio.Event) -> Outcome:
        access = Access.to_the_web(question.web_turns) if question.web_turns else self._access
        launch = Launch.of(self._config, question.system_prompt, question.longest_answer_tokens, access)
        waiting = self._waiting
        if waiting and not waiting.used and waiting.launch == launch and waiting.child.status is None:
            waiting.used, stream = True, ClaudeStream()
            outcome = await self._ask(waiting.child, stream, question, on_text, stop)
            if not stream.lacked_login:  # otherwise the user may have logged in since it started
                return outcome
        try:
            async with launch.start() as child:
                return await self._ask(child, ClaudeStream(), question, on_text, stop)
        except OSError as error:
            return Outcome(problem=Problem(Cause.NOT_INSTALLED, str(error)))

    async def _ask(
        self, child: Child, stream: ClaudeStream, question: Question, on_text: OnText, stop: asyncio.Event
    ) -> Outcome:
        async def read(stdout: asyncio.StreamReader) -> None:
            async for line in child.lines():
                before, retrying = stream.text, stream.retrying
                stream.feed(line)
                if stream.problem and not stream.finished:
                    child.kill()
                if stream.retrying != retrying:
                    self._on_retry(stream.retrying)
                if stream.text != before:
                    on_text(stream.text)
                if stream.over:
                    return

        # On stdin, since a prompt in argv could be read as an option.
        message = {
            "type": "user",
            "message": {"role": "user", "content": question.prompt},
            "client_composed": True,
        }
        cause = await child.converse(json.dumps(message) + "\n", read, self._config.timeout_seconds, stop)
        if cause is None:  # let it finish writing its own files
            with suppress(TimeoutError):
                async with asyncio.timeout(_EXIT_SECONDS):
                    await child.exited()
        await child.close()
        return stream.outcome(Problem(cause, child.excess) if cause else _crash(child))

    async def version(self) -> tuple[int, ...] | None:
        """None when it does not say."""
        match = re.match(r"(\d+)\.(\d+)\.(\d+)", (await self._probe("--version")).output)
        return tuple(map(int, match.groups())) if match else None

    async def has_login(self) -> bool:
        """Whether a call would find credentials. Only a call shows whether they still work."""
        return (await self._probe(*_WITHOUT_SETTINGS, "auth", "status")).status == 0

    async def _probe(self, *arguments: str) -> Ending:
        environment = agent_environment(self._config, _ENVIRONMENT, inherit=_LOGIN)
        with tempfile.TemporaryDirectory(prefix="jarvis-agent-") as scratch:
            return await run_to_end(
                (*self._config.command, *arguments), environment, Path(scratch), _PROBE_SECONDS
            )


def _crash(child: Child) -> Problem:
    if child.excess:
        return Problem(Cause.RUNAWAY, child.excess)
    return Problem(Cause.OUTDATED if "unknown option" in child.complaint else Cause.CRASHED, child.complaint)
