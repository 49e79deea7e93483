"""Loading the settings again when their files change, and passing the result to all that depend on them."""

from collections.abc import Callable
from typing import Any

from loguru import logger

from jarvis_fsm.api.views import View
from jarvis_fsm.daemon.restarting import Restarter
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.text import Text
from jarvis_fsm.settings.load import Loaded, load
from jarvis_fsm.settings.needs import Need, changed_keys
from jarvis_fsm.settings.watch import Contents, changes
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import local

_WHEN = {
    "soon": Text("applying…", "適用しています…"),
    "starting": Text("applies once it has started", "起動が終わりしだい適用します"),
    "after_use": Text("applies after this answer", "この回答の後に適用します"),
    "failed": Text("not applied, and the old setting stays. ", "適用できず、以前の設定のままです。"),
    "restart": Text("needs Jarvis restarted", "Jarvis の再起動が必要です"),
}


class SettingsReloader:
    def __init__(self, home: Home, loaded: Loaded, on_load: Callable[[Settings], None]) -> None:
        self._home, self._on_load = home, on_load
        self.loaded = loaded
        self._at_start = loaded.settings
        self.restarters: list[Restarter[Any]] = []

    async def watch(self, others: Callable[[], Contents] = dict) -> None:
        """A change to one of the `others` counts as a change to the settings."""
        async for _ in changes(self._home, lambda: {**self.loaded.contents, **others()}):
            self.reload(at_once=False)

    def reload(self, *, at_once: bool) -> None:
        known = {error.text for error in self.loaded.errors}
        self.loaded = load(self._home, self.loaded)
        self.loaded.keep_as_last_good(self._home)
        for fault in self.loaded.errors:
            if fault.text not in known:
                logger.warning("{}", local(fault.warning))
        for restarter in self.restarters:
            restarter.want(self.loaded.settings, at_once=at_once)
        self._on_load(self.loaded.settings)

    def view(self) -> View:
        waiting = [(*restarter.pending, restarter.problem) for restarter in self.restarters]
        pending = [_pending_view(keys, when, problem) for keys, when, problem in waiting if keys]
        if keys := changed_keys(Need.DAEMON, self._at_start, self.loaded.settings):
            pending.append(_pending_view(keys, "restart", None))
        return {
            "pending": pending,
            "processes": {restarter.need: restarter.state for restarter in self.restarters},
        }


def _pending_view(keys: list[str], when: str, problem: Text | None) -> View:
    text = f"{', '.join(keys)}: " + _WHEN[when] + (problem if problem and when == "failed" else "")
    return {"keys": keys, "when": when, "text": to_plain(text)}
