"""An optional job, as the daemon sees it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.text import Text
from jarvis_fsm.store.database import FileConnection
from jarvis_fsm.system.home import Home


@dataclass(frozen=True, slots=True)
class Button:
    label: Text
    action: str  # `POST /api/<action>`
    body: Mapping[str, object]


@dataclass(frozen=True, slots=True)
class Row:
    text: Text
    buttons: tuple[Button, ...] = ()


@dataclass(frozen=True, slots=True)
class JobCard:
    title: Text
    rows: tuple[Row, ...]
    state: str = "running"  # a fire's state, whose look it takes


class BaseJob:
    """A job's failure is shown and stops nothing else."""

    def __init__(
        self, home: Home, settings: Callable[[], Settings], on_change: Callable[[], None], is_dry_run: bool
    ) -> None:
        self.is_dry_run = is_dry_run  # asked for with --dry-run, under which no agent may start
        self.home, self.settings, self._on_change = home, settings, on_change
        self.cards: tuple[JobCard, ...] = ()
        self.open_stores: list[FileConnection] = []  # which the daemon writes back if their files are deleted

    @property
    def wants_meaning(self) -> bool:
        """Whether the daemon should download the meaning model for it."""
        return False

    def show(self, *cards: JobCard) -> None:
        if cards != self.cards:
            self.cards = cards
            self._on_change()

    async def run(self) -> None:
        """Do the job's background work, until cancelled."""

    async def act(self, action: str, body: Mapping[str, object]) -> dict[str, Any] | None:
        """`POST /api/<job>/<action>`. None for an action that it does not know."""
        return None

    def asked(self) -> None:
        """Someone has said one of its rules' `asked_by`."""
