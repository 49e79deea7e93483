"""The home that a command works in."""

import os
from typing import TYPE_CHECKING

from loguru import logger

from jarvis_fsm.agents.environment import AGENT_MARKER
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import local

if TYPE_CHECKING:
    from jarvis_fsm.settings.load import Loaded


def load_settings(home: Home) -> "Loaded":
    """Says so when a bad file's last good version is standing in."""
    from jarvis_fsm.settings.load import load

    loaded = load(home)
    for error in loaded.errors:
        logger.warning("{}", local(error.warning))
    return loaded


def refuse_inside_agent() -> None:
    if AGENT_MARKER in os.environ:
        raise JarvisError(
            Text(
                "Jarvis's own agent may not start Jarvis.",
                "Jarvis のエージェントから Jarvis は起動できません。",
            )
        )
