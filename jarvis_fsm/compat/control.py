"""The released functions for reading and changing a home's state, which `Jarvis` has replaced."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from jarvis_fsm.api.address import call_daemon
from jarvis_fsm.api.engine import Engine
from jarvis_fsm.api.offline import OfflineHost, run_offline
from jarvis_fsm.api.operation import Body, Needs
from jarvis_fsm.api.routes import OPERATIONS
from jarvis_fsm.api.views import View
from jarvis_fsm.client import Jarvis, read_state
from jarvis_fsm.daemon.temporary import temporary_daemon
from jarvis_fsm.settings.load import Loaded
from jarvis_fsm.system.home import Home

__all__ = ["act", "act_with_agent", "read_state", "reading"]


@contextmanager
def reading(home: Home) -> Iterator[tuple[Engine, Loaded]]:
    with closing(OfflineHost(home)) as host:
        yield host.engine, host.loaded


def act(home: Home, action: str, body: Body) -> View:
    """Waits for no answer. With no daemon, a call is only queued."""
    if (kind := OPERATIONS.get(("POST", action))) is None:  # a job's, which only a daemon knows
        if (reply := call_daemon(home, action, body)) is None:
            raise KeyError(action)
        return reply
    operation = kind.from_known_keys(body)
    if operation.needs is Needs.STORE:
        return Jarvis(home, quiet=False).json(operation)
    return call_daemon(home, action, operation.body()) or run_offline(home, operation)


def act_with_agent(home: Home, action: str, body: Body, *, dry_run: bool) -> int:
    """The id of the fire that the action starts. With no daemon, one runs until that fire has settled."""
    body = OPERATIONS["POST", action].from_known_keys(body).body()
    if (reply := call_daemon(home, action, body)) is None:
        with temporary_daemon(home, dry_run=dry_run):
            reply = act(home, action, body)
    return int(max(fire["id"] for fire in reply["fires"]))


def act_in_own_home(action: str, **body: object) -> View:
    return act(Home.from_environment(), action, body)
