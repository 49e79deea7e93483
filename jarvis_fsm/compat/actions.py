"""The released table of actions and its readers of fields, over the declarations in `api.actions`."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

from jarvis_fsm.api.fields import Instant, Words, read_field
from jarvis_fsm.api.operation import Action, Body
from jarvis_fsm.api.routes import OPERATIONS
from jarvis_fsm.core.events import Event


def text_of(body: Body, key: str = "text") -> str:
    return str(read_field(key, body.get(key), Words))


def time_of(body: Body, key: str) -> datetime:
    time: datetime = read_field(key, body.get(key), Instant)
    return time


def _event(kind: type[Action[Any]], body: Body, now: datetime) -> Event:
    return kind.from_known_keys(body).event(now)


ACTIONS: dict[str, Callable[[Body, datetime], Event]] = {
    kind.route: partial(_event, kind) for kind in OPERATIONS.values() if issubclass(kind, Action)
}
