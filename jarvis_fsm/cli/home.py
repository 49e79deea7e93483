"""The home that a command works in. The imports are late, so that `jarvis --help` stays quick."""

import signal
from typing import TYPE_CHECKING, Any

from jarvis_fsm.system.home import Home
from jarvis_fsm.system.terminal import tr

if TYPE_CHECKING:
    from jarvis_fsm.api.operation import Operation
    from jarvis_fsm.api.results import Card
    from jarvis_fsm.api.views import View
    from jarvis_fsm.model.config import Settings
    from jarvis_fsm.settings.load import Loaded


def load_settings(home: Home) -> "Loaded":
    from jarvis_fsm.settings import load

    return load.load_settings(home)


def settings_in_force(home: Home) -> "Settings":
    from jarvis_fsm.api import offline

    return offline.settings_in_force(home)


def send(operation: "Operation[Any]") -> "View":
    """Runs a query or an action on `$JARVIS_HOME`."""
    from jarvis_fsm.client import Jarvis

    return Jarvis(quiet=False).json(operation)


def send_and_wait(operation: "Operation[Any]", *, dry_run: bool = False) -> "View":
    """`send` for an action that needs the agent. It shows progress, and a signal ends it as Ctrl-C does."""
    from loguru import logger

    from jarvis_fsm.agents.environment import refuse_inside_agent
    from jarvis_fsm.client import Jarvis

    shown = 0

    def show_progress(card: "Card") -> None:
        nonlocal shown
        if (left := card.parts_left) not in (0, shown):
            shown = left
            logger.info(tr(f"About {left} parts to go…", f"残り約 {left} パート…"))

    refuse_inside_agent()
    stop_on_signals()
    return Jarvis(dry_run=dry_run, quiet=False).json(operation, show_progress)


def stop_on_signals() -> None:
    """Have SIGTERM and SIGHUP act as Ctrl-C does, so that child processes are stopped too."""
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
