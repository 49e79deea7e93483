"""Whether the `claude` that the settings name can be used."""

from jarvis_fsm.agents.claude import OLDEST_VERSION, ClaudeAgent
from jarvis_fsm.agents.environment import is_installed
from jarvis_fsm.model.answer import INSTALL_CLAUDE, Cause, Problem
from jarvis_fsm.model.config import AgentConfig
from jarvis_fsm.model.text import Text


def missing_claude(config: AgentConfig) -> Text | None:
    if config.backend != "claude" or is_installed(config):
        return None
    program = config.command[0]
    return Text(
        f"`{program}` is not installed, so this is a dry run. Run `{INSTALL_CLAUDE}`, log in, then run `jarvis reload`.",
        f"`{program}` が見つからないため、ドライランで動きます。`{INSTALL_CLAUDE}` を実行してログインし、`jarvis reload` を実行してください。",
    )


async def outdated_claude(config: AgentConfig) -> Text | None:
    version = await ClaudeAgent(config).version() if config.backend == "claude" else None
    if version is None or version >= OLDEST_VERSION:
        return None
    found, needed = (".".join(map(str, numbers)) for numbers in (version, OLDEST_VERSION))
    return Problem(Cause.OUTDATED, f"{found} < {needed}").text
