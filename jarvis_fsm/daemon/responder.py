"""The daemon's side of the HTTP API: finding each request's query or action, and running it on the hub."""

from collections.abc import AsyncIterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any

from jarvis_fsm.api import views
from jarvis_fsm.api.actions import Pause
from jarvis_fsm.api.address import not_running
from jarvis_fsm.api.citations import TalkShown
from jarvis_fsm.api.meetings import ForgetMeeting
from jarvis_fsm.api.operation import Body, Needs, Operation
from jarvis_fsm.api.routes import OPERATIONS
from jarvis_fsm.api.uploading import DismissUpload, Upload
from jarvis_fsm.api.views import View
from jarvis_fsm.core.effects import Effect
from jarvis_fsm.core.events import Event
from jarvis_fsm.core.orchestrator import Orchestrator
from jarvis_fsm.daemon.eraser import Eraser
from jarvis_fsm.daemon.hub import Hub
from jarvis_fsm.daemon.jobs import Jobs
from jarvis_fsm.daemon.reloading import SettingsReloader
from jarvis_fsm.daemon.uploads import Uploads
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.renamed import renamed_arguments
from jarvis_fsm.settings.load import Loaded
from jarvis_fsm.store.remnants import ReaderInTheWayError
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.threads import in_thread


class DaemonResponder:
    """The web app's `Responder`, and the `Host` of the operations that it runs."""

    @renamed_arguments(live="reloader")
    def __init__(
        self, hub: Hub, reloader: SettingsReloader, jobs: Jobs, home: Home, eraser: Eraser | None = None
    ) -> None:
        self.daemon, self.feed, self.home = hub, hub.feed, home
        self._reloader, self._jobs, self._eraser = reloader, jobs, eraser
        self.uploads = Uploads(hub, home, self._act)
        self.is_stopping = False

    async def query(self, name: str, parameters: Mapping[str, str]) -> View | None:
        kind = OPERATIONS.get(("GET", name))
        return await self._run(kind.from_known_keys(parameters, strict=False)) if kind else None

    async def act(self, action: str, body: Body) -> View | None:
        if action == DismissUpload.route:
            await self.uploads.dismiss(DismissUpload.from_body(body).id)
            return self.status()
        kind = OPERATIONS.get(("POST", action))
        return await (self._act(kind.from_body(body)) if kind else self._jobs.act(action, body))

    async def upload(self, parameters: Mapping[str, str], length: int, chunks: AsyncIterable[bytes]) -> View:
        upload = Upload.from_known_keys(parameters, strict=False)
        return {"id": await self.uploads.receive(upload, length, chunks)}

    async def _act(self, operation: Operation[Any]) -> View:
        """A pause waits for nothing. Forgetting replies once the talk is in no file, or with an alert about a reader."""
        if self._eraser is None or isinstance(operation, Pause):
            return await self._run(operation)
        async with self._eraser.kept_waiting():
            view = await self._run(operation)
        has_erased = any(record["event"] == "forgotten" for record in view.get("records", ()))
        if has_erased or isinstance(operation, ForgetMeeting):  # of which only a note may have been left
            problem = await self._eraser.finish()
            if problem and not isinstance(problem, ReaderInTheWayError):
                raise problem
            view["alerts"] = self.status()["alerts"]
        return view

    async def _run(self, operation: Operation[Any]) -> View:
        if self.is_stopping and operation.needs is Needs.AGENT:
            raise not_running()  # nothing would answer it
        view = await in_thread(partial(operation.run, self)) if operation.is_slow else operation.run(self)
        return view if isinstance(view, dict) else await view

    @property
    def loaded(self) -> Loaded:
        return self._reloader.loaded

    @property
    def settings(self) -> Settings:
        return self.daemon.settings

    @property
    def orchestrator(self) -> Orchestrator:
        return self.daemon.orchestrator

    def status(self) -> View:
        return self.daemon.status()

    def state(self) -> View:
        fires = views.todays_fires(self.orchestrator, datetime.now(UTC))
        return self.status() | {"fires": [self.daemon.with_text_so_far(fire) for fire in fires]}

    def talk_shown(self, fire_id: int) -> TalkShown | None:
        fire = self.orchestrator.fires.get(fire_id)
        return TalkShown(self.orchestrator.history, fire, self.settings) if fire else None

    def submit(self, event: Event) -> Sequence[Effect]:
        return self.daemon.submit(event)

    def reload(self) -> None:
        self._reloader.reload(at_once=True)
