"""The home that a command works in."""

from typing import TYPE_CHECKING

from jarvis_fsm.system.home import Home

if TYPE_CHECKING:
    from jarvis_fsm.settings.load import Loaded


def load_settings(home: Home) -> "Loaded":
    """Imported late, so that `jarvis --help` need not load the YAML libraries."""
    from jarvis_fsm.settings import load

    return load.load_settings(home)
