"""The daemon as the HTTP API sees it."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from jarvis_fsm.api import views
from jarvis_fsm.api.actions import ACTIONS, Body, text_of
from jarvis_fsm.api.checks import examine
from jarvis_fsm.api.queries import STORE_QUERIES, Parameters, ask_store
from jarvis_fsm.api.views import View
from jarvis_fsm.core.machines.diagram import TABLES
from jarvis_fsm.daemon.hub import Hub
from jarvis_fsm.daemon.jobs import Jobs
from jarvis_fsm.daemon.reloading import SettingsReloader
from jarvis_fsm.hearing import Judge
from jarvis_fsm.hearing.view import verdict_view
from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.threads import in_thread


class DaemonResponder:
    def __init__(self, hub: Hub, live: SettingsReloader, jobs: Jobs, home: Home) -> None:
        self._hub, self._live, self._home = hub, live, home
        self.feed, self._jobs = hub.feed, jobs
        self._queries: dict[str, Callable[[], View]] = {
            "state": self.state,
            "rules": lambda: {"rules": views.lesson_views(hub.orchestrator)},
            "machines": lambda: {name: views.table_view(table) for name, table in TABLES.items()},
        }

    def state(self) -> View:
        fires = views.todays_fires(self._hub.orchestrator, datetime.now(UTC))
        return self._hub.status() | {"fires": [self._hub.with_text_so_far(fire) for fire in fires]}

    async def query(self, name: str, parameters: Parameters) -> View | None:
        if name == "doctor":
            return {"checks": to_plain(await examine(self._home, self._live.loaded, self._hub))}
        if name in STORE_QUERIES:
            return await in_thread(
                partial(ask_store, self._home.database, self._hub.settings, name, parameters)
            )
        return self._queries[name]() if name in self._queries else None

    async def act(self, action: str, body: Body) -> View | None:
        hub = self._hub
        if action == "reload":
            self._live.reload(at_once=True)
            return hub.status()
        if action == "explain":
            return verdict_view(text := text_of(body), Judge(hub.settings.rules)(text))
        if action not in ACTIONS:
            return await self._jobs.act(action, body)
        effects = hub.submit(ACTIONS[action](body, datetime.now(UTC)))
        return views.action_view(hub.status(), effects, hub.settings)
