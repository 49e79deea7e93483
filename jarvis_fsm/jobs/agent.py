"""A job's agent: the one that its config names, and never another."""

import asyncio
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jsonschema

from jarvis_fsm.agents.agent import Agent
from jarvis_fsm.agents.capped import CappedAgent
from jarvis_fsm.agents.claude import Access, ClaudeAgent
from jarvis_fsm.agents.codex import CodexAgent
from jarvis_fsm.agents.command import CommandAgent
from jarvis_fsm.agents.environment import is_installed
from jarvis_fsm.core.recall.prompt import estimate_tokens
from jarvis_fsm.model.answer import INSTALL_CLAUDE, Cause, Outcome, Problem, Question
from jarvis_fsm.model.config import AgentConfig, JobAgentConfig, Settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text

Schema = Mapping[str, Any]

_FENCE = re.compile(r"```(?:json)?\s*(.*?)```", re.DOTALL)
_INSTALL = {"claude": INSTALL_CLAUDE, "codex": "npm install -g @openai/codex"}
_TURNS_WITH_FILES = 40


class JobAgent:
    def __init__(
        self,
        own: JobAgentConfig,
        settings: Settings,
        claude_model: str,
        folder: Path | None = None,
        *,
        edits: bool = False,
    ) -> None:
        """With no `command`, claude is the one that `agent` names, with its `env`, and codex is the one on the PATH."""
        main, self._settings, self._backend = settings.config.agent, settings, own.backend
        inherits = own.backend == main.backend == "claude" and not own.command
        program, *arguments = own.command or (main.command if inherits else (own.backend,))
        self._config = AgentConfig(
            backend="command",
            command=(str(Path(program).expanduser()) if program.startswith("~/") else program, *arguments),
            env={**(main.env if inherits else {}), **own.env},
            timeout_seconds=own.timeout_seconds,
            model=own.model or (claude_model if own.backend == "claude" else ""),
            effort=own.effort,
        )
        self._folder, self._edits, self._isolated = folder, edits, own.isolated

    async def problem(self) -> Text | None:
        """What would keep it from answering, as far as can be told for free."""
        config = self._config
        in_folder = (
            self._folder is not None
            and "/" in config.command[0]
            and (self._folder / config.command[0]).is_file()
        )
        if not (in_folder or is_installed(config)):
            mend = _INSTALL.get(self._backend)
            missing = Text(
                f"`{config.command[0]}` is not installed.", f"`{config.command[0]}` が見つかりません。"
            )
            return missing + (Text(f" Run `{mend}`.", f"`{mend}` を実行してください。") if mend else "")
        if self._backend == "codex" and not await CodexAgent(config, {}).has_login():
            return Problem(Cause.CODEX_LOGGED_OUT).text
        if self._backend == "claude" and not await ClaudeAgent(config).has_login():
            return Problem(Cause.LOGGED_OUT).text
        return None

    async def ask(self, question: Question, schema: Schema) -> tuple[Outcome, int]:
        """How it went, and the tokens that it took."""
        rules = self._settings.rules.modes.prompt
        agent = CappedAgent(self._agent(schema), rules, counts_tokens=self._backend != "command")
        outcome = await agent.answer(question, lambda text: None, asyncio.Event())
        uncounted = question.whole * outcome.uncounted_input + outcome.answer * outcome.uncounted_output
        return outcome, outcome.usage.total + estimate_tokens(uncounted, rules)

    def _agent(self, schema: Schema) -> Agent:
        if self._backend == "codex":
            return CodexAgent(self._config, schema, self._folder, edits=self._edits, isolated=self._isolated)
        if self._backend == "command":
            return CommandAgent(self._config, self._folder)
        access = (
            Access.to_files(self._folder, _TURNS_WITH_FILES, edit=self._edits) if self._folder else Access()
        )
        return ClaudeAgent(self._config, access=access)


def checked_reply(outcome: Outcome, schema: Schema) -> Any:
    """The reply's JSON. Raises `JarvisError` for a failed run, and for a reply that is empty or malformed."""
    if outcome.problem:
        raise JarvisError(outcome.problem.text, ErrorCode.AGENT_FAILED)
    text = outcome.answer.strip()
    try:
        reply = json.loads(fenced[1] if (fenced := _FENCE.fullmatch(text)) else text)
        jsonschema.validate(reply, schema)
    except (ValueError, RecursionError):
        raise JarvisError(
            Text("The reply was empty or not JSON.", "応答が空か、JSON ではありませんでした。"),
            ErrorCode.BAD_AGENT_REPLY,
        ) from None
    except jsonschema.ValidationError as error:
        place = f"{error.json_path}: {error.validator}"  # its message would quote the model
        raise JarvisError(
            Text(f"The reply does not fit its schema ({place}).", f"応答がスキーマに合いません（{place}）。"),
            ErrorCode.BAD_AGENT_REPLY,
        ) from None
    return reply
