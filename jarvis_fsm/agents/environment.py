"""The environment that an agent runs in.

It is built from an allow-list, because an inherited ANTHROPIC_API_KEY would silently replace the
subscription and be billed, and an inherited CLAUDE_CONFIG_DIR would hide the login.
"""

import os
import shutil
from collections.abc import Mapping

from jarvis_fsm.model.config import AgentConfig
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text

AGENT_MARKER = "JARVIS_AGENT"

_PROXIES = ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY")
_INHERITED = (
    *("HOME", "USER", "LOGNAME", "PATH", "TMPDIR", "LANG", "LC_ALL", "LC_CTYPE", "TZ"),
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS"),
    *_PROXIES,
    *map(str.lower, _PROXIES),
)


def agent_environment(
    config: AgentConfig, own: Mapping[str, str] | None = None, inherit: tuple[str, ...] = ()
) -> dict[str, str]:
    inherited = {name: os.environ[name] for name in (*_INHERITED, *inherit) if name in os.environ}
    return {**inherited, **(own or {}), **config.env, AGENT_MARKER: "1"}


def whole_environment() -> dict[str, str]:
    """For a program of the user's that is no model, such as a voice or an MCP server. It still cannot start Jarvis."""
    return {**os.environ, AGENT_MARKER: "1"}


def is_installed(config: AgentConfig) -> bool:
    return shutil.which(config.command[0], path=agent_environment(config).get("PATH")) is not None


def refuse_inside_agent() -> None:
    if AGENT_MARKER in os.environ:
        raise JarvisError(
            Text(
                "Jarvis's own agent may not start Jarvis.",
                "Jarvis のエージェントから Jarvis は起動できません。",
            ),
            ErrorCode.INSIDE_AGENT,
        )
