"""Putting back what is deleted from under a running daemon, which still holds all of it: `run/`, and the stores."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from datetime import UTC, datetime

from jarvis_fsm.api.address import Address
from jarvis_fsm.core.events import Export
from jarvis_fsm.daemon.eraser import Eraser
from jarvis_fsm.daemon.hub import Hub
from jarvis_fsm.model.status import HOME
from jarvis_fsm.model.text import Text
from jarvis_fsm.store.aside import move_aside
from jarvis_fsm.store.database import FileConnection, WriteError
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.lock import has_lost_its_file, holding_again

_LOOK_SECONDS = 1


class HomeKeeper:
    """`stores` gives the open ones. `keep_settings` writes their last good copies, which live beside the stores."""

    def __init__(
        self,
        home: Home,
        hub: Hub,
        eraser: Eraser,
        address: Address,
        stores: Callable[[], Iterable[FileConnection]],
        keep_settings: Callable[[], None],
    ) -> None:
        self._home, self._hub, self._eraser, self._address = home, hub, eraser, address
        self._stores, self._keep_settings = stores, keep_settings
        self._locks = ExitStack()
        self._is_announced = False
        self._owes_files = False

    def close(self) -> None:
        self._locks.close()

    def announce(self) -> None:
        self._home.unfinished_run.touch()
        self._address.announce(self._home)
        self._is_announced = True

    def withdraw(self) -> None:
        self._is_announced = False
        self._home.address.unlink(missing_ok=True)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            self.look()

    def look(self) -> None:
        """Raises `LockedError` if another Jarvis has taken the home meanwhile."""
        try:
            self._keep_run()
            if not self._eraser.is_working:
                self._keep_data()
        except (OSError, WriteError) as error:
            self._hub.alert(HOME, _cannot_put_back(self._home, error))
        else:
            self._hub.alert(HOME, None)

    def _keep_run(self) -> None:
        home = self._home
        if has_lost_its_file(home):
            self._locks.enter_context(holding_again(home))
            self._hub.alert("run", _run_put_back(home))
        if self._is_announced and not (home.address.exists() and home.token.exists()):
            self.announce()

    def _keep_data(self) -> None:
        home = self._home
        for store in [store for store in self._stores() if not store.is_in_place]:
            if strangers := store.strangers():  # which someone may want
                move_aside(home, datetime.now(UTC).astimezone(), [path.name for path in strangers])
            store.put_back()
            self._owes_files = True
            self._hub.alert("data", _data_put_back(home))
        if self._owes_files:
            home.make_private()
            self._keep_settings()
            self._hub.submit(Export())
            self._owes_files = False


def _run_put_back(home: Home) -> Text:
    folder = home.lock.parent
    return Text(
        f"{folder} was deleted while Jarvis was running, so Jarvis made it again. Leave it in place.",
        f"稼働中に {folder} が削除されたため、作り直しました。このフォルダは消さないでください。",
    )


def _data_put_back(home: Home) -> Text:
    return Text(
        f"A store in {home.data} was deleted or replaced while Jarvis ran, so Jarvis wrote it back. To erase talk, use `jarvis forget`.",
        f"稼働中に {home.data} のストアが削除または置換されたため、すべて書き戻しました。会話を消すには `jarvis forget` を使ってください。",
    )


def _cannot_put_back(home: Home, error: Exception) -> Text:
    cause = error.cause if isinstance(error, WriteError) else error
    return Text(
        f"Files in {home.root} were deleted, and Jarvis cannot write them back ({cause}). Mend that before you stop it, or talk may be lost.",
        f"{home.root} のファイルが削除され、書き戻せません（{cause}）。会話を失わないよう、止める前に書き込めるようにしてください。",
    )
