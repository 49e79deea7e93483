"""The home that a command works in."""

from typing import TYPE_CHECKING

from loguru import logger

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
