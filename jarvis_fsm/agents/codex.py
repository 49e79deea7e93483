"""`codex exec`, in its sandbox and with no memory of any other run. Its own prompt is too heavy for spoken answers."""

import asyncio
import json
import re
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from jarvis_fsm.agents.agent import OnText
from jarvis_fsm.agents.child import Ending, one_line, run_to_end, spawn
from jarvis_fsm.agents.codex_isolation import Isolation, isolate
from jarvis_fsm.agents.environment import agent_environment
from jarvis_fsm.model.answer import Cause, Outcome, Problem, Question, Usage
from jarvis_fsm.model.config import AgentConfig
from jarvis_fsm.model.text import well_formed

_FLAGS = ("exec", "--json", "--ephemeral", "--skip-git-repo-check")
_LOGGED_OUT = re.compile(r"401|unauthorized|token_revoked|refresh.token|log ?in", re.IGNORECASE)
_LOGIN_SECONDS = 20


class CodexAgent:
    """`schema` is passed to the model, but codex does not check the reply against it."""

    def __init__(
        self,
        config: AgentConfig,
        schema: Mapping[str, object],
        folder: Path | None = None,
        *,
        edits: bool = False,
        isolated: bool = False,
    ) -> None:
        self._config, self._schema, self._folder, self._isolated = config, schema, folder, isolated
        self._sandbox = "workspace-write" if edits else "read-only"
        self._environment = agent_environment(config, inherit=("CODEX_HOME",))

    async def answer(self, question: Question, on_text: OnText, stop: asyncio.Event) -> Outcome:
        """Run Codex once. It gives no text until it ends, and is stopped by cancelling."""
        config = self._config
        with tempfile.TemporaryDirectory(prefix="jarvis-agent-") as scratch:
            isolation = Isolation((), self._environment)
            if self._isolated:
                try:
                    isolation = isolate(config.command, self._environment, Path(scratch))
                except ValueError as error:
                    return Outcome(problem=Problem(Cause.CRASHED, one_line(str(error))))
            (empty := Path(scratch, "empty")).mkdir()
            (schema := Path(scratch, "schema.json")).write_text(json.dumps(self._schema))
            choices = (
                "-c",
                f"model_reasoning_effort={json.dumps(config.effort)}",
                "-c",  # left to itself, codex searches
                f"web_search={json.dumps('cached' if question.web_turns else 'disabled')}",
                *(("--model", config.model) if config.model else ()),
            )
            shape = ("--output-schema", str(schema)) if self._schema else ()
            options = (*_FLAGS, *isolation.arguments, "--sandbox", self._sandbox, *shape, *choices)
            command = (*config.command, *options, "-")
            return await self._run(command, isolation.environment, self._folder or empty, question)

    async def _run(
        self, command: Sequence[str], environment: Mapping[str, str], folder: Path, question: Question
    ) -> Outcome:
        printed, seconds = bytearray(), self._config.timeout_seconds

        async def read(stdout: asyncio.StreamReader) -> None:
            async for line in child.lines():
                printed.extend(line)
            await child.exited()

        try:
            async with spawn(command, environment, folder) as child:
                cause = await child.converse(question.whole, read, seconds, asyncio.Event())
        except (OSError, ValueError) as error:
            return Outcome(problem=Problem(Cause.NOT_INSTALLED, str(error)))
        if cause is Cause.RUNAWAY:  # it counts its tokens only at its end
            usage = Usage(output_tokens=question.longest_answer_tokens, estimated=True)
            return Outcome(usage=usage, problem=Problem(cause, child.excess), uncounted_input=True)
        status, complaint = (
            (None, f"no end after {seconds:g} s") if cause else (child.status, child.complaint)
        )
        return read_events(Ending(status, printed.decode(errors="replace"), complaint))

    async def has_login(self) -> bool:
        return (
            await run_to_end(
                (*self._config.command, "login", "status"), self._environment, Path("/"), _LOGIN_SECONDS
            )
        ).status == 0


def read_events(ending: Ending) -> Outcome:
    text, usage, failure = "", None, ""
    for line in ending.output.split("\n"):
        with suppress(ValueError, RecursionError):
            match json.loads(line):
                case {"type": "item.completed", "item": {"type": "agent_message", "text": str(message)}}:
                    text = well_formed(message)
                case {
                    "type": "turn.completed",
                    "usage": {"input_tokens": int(read), "output_tokens": int(written)},
                }:
                    usage = Usage(read, written)  # its input already includes what was cached
                case {"type": "turn.failed", "error": {"message": str(message)}}:
                    failure = one_line(message)
    if usage:
        return Outcome(text, usage)
    if ending.status is None:
        return Outcome(problem=Problem(Cause.DEADLINE, ending.complaint), uncounted_input=True)
    cause = Cause.CODEX_LOGGED_OUT if _LOGGED_OUT.search(failure) else Cause.CRASHED
    return Outcome(problem=Problem(cause, failure or ending.complaint))
