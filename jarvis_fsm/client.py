"""Reading and changing a home's state from outside: through its daemon, or directly when that is down."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime

from loguru import logger

from jarvis_fsm.api import views
from jarvis_fsm.api.actions import ACTIONS, Body
from jarvis_fsm.api.address import call_daemon
from jarvis_fsm.api.engine import Engine
from jarvis_fsm.api.views import View
from jarvis_fsm.core.events import Tick
from jarvis_fsm.settings.defaults import install_defaults
from jarvis_fsm.settings.load import Loaded, load
from jarvis_fsm.store.aside import has_lost_its_store
from jarvis_fsm.store.database import DamagedError, open_for_reading, open_for_writing
from jarvis_fsm.store.store import Store
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import local
from jarvis_fsm.system.lock import LockedError, holding

_PATIENCE_SECONDS = 15  # for a daemon that holds the lock and is still starting, or already stopping


@contextmanager
def reading(home: Home) -> Iterator[tuple[Engine, Loaded]]:
    """The state as it is now, with the deadlines that have passed. It takes no lock and stores nothing."""
    install_defaults(home)
    loaded, now = load(home), datetime.now(UTC)
    with closing(Store(open_for_reading(home.database))) as store:
        engine = Engine(loaded.settings, store, now)
        engine.orchestrator.handle(Tick(), now)
        yield engine, loaded


def read_state(home: Home) -> View:
    if state := call_daemon(home, "state"):
        return state
    with reading(home) as (engine, loaded):
        orchestrator, now = engine.orchestrator, datetime.now(UTC)
        return views.status_view(orchestrator, loaded, now) | {"fires": views.todays_fires(orchestrator, now)}


def act(home: Home, action: str, body: Body) -> View:
    give_up = time.monotonic() + _PATIENCE_SECONDS
    while True:
        if reply := call_daemon(home, action, body):
            return reply
        try:
            with holding(home, patience_seconds=0.1):
                return _act_directly(home, action, body)
        except LockedError:
            if time.monotonic() >= give_up:
                raise


def act_with_agent(home: Home, action: str, body: Body, *, dry_run: bool) -> int:
    """The id of the fire that the action starts. With no daemon, one runs until that fire has settled."""
    from jarvis_fsm.daemon.daemon import Options, run_daemon
    from jarvis_fsm.daemon.inputs.text import OneEvent

    if (reply := call_daemon(home, action, body)) is None:
        with holding(home):
            install_defaults(home)
            loaded, source = load(home), OneEvent(ACTIONS[action](body, datetime.now(UTC)))
            run_daemon(home, loaded, Options(source, 0, dry_run, exit_at_end=True, live_settings=False))
        reply = views.action_view({}, source.effects, loaded.settings)
    return int(max(fire["id"] for fire in reply["fires"]))


def _act_directly(home: Home, action: str, body: Body) -> View:
    install_defaults(home)
    loaded, now = load(home), datetime.now(UTC)
    if has_lost_its_store(home):
        raise DamagedError(home.database, "missing or empty")
    with closing(Store(open_for_writing(home.database))) as store:
        engine = Engine(loaded.settings, store, now, home)
        effects = engine.apply(ACTIONS[action](body, now), now)
        if engine.export_problem:
            logger.warning("{}", local(engine.export_problem))
        return views.action_view(
            views.status_view(engine.orchestrator, loaded, now), effects, loaded.settings
        )
