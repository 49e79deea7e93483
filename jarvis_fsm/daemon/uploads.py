"""Files dropped on the page. They are held in memory, and imported one at a time."""

import asyncio
import math
import time
from collections.abc import AsyncIterable, Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

from loguru import logger

from jarvis_fsm.api.address import not_running
from jarvis_fsm.api.import_file import FileToImport
from jarvis_fsm.api.meetings import ForgetMeeting
from jarvis_fsm.api.operation import Operation
from jarvis_fsm.api.uploading import Upload
from jarvis_fsm.api.views import View
from jarvis_fsm.core.effects import DropMeeting, Effect
from jarvis_fsm.daemon.hub import Hub
from jarvis_fsm.daemon.import_worker import read_in_child
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.meeting import Meeting
from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.status import ImportStatus
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.held_file import HeldFile
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.threads import in_thread

_MIB = 2**20
_LAST_PERCENT = 99  # the rest is storing it
_FAULT = Text(
    "Jarvis failed to import it. See `jarvis service logs`.",
    "取り込みに失敗しました。`jarvis service logs` を確認してください。",
)


@dataclass(eq=False)
class _Room:
    """The memory that one file takes or has been promised, from its first byte until it has been imported."""

    file: HeldFile
    size: int = 0


@dataclass
class _Import:
    status: ImportStatus
    work: asyncio.Task[None] | None = None  # None once it has finished
    is_storing: bool = False  # from here on, cancelling would leave half a meeting

    def cancel(self) -> None:
        if self.work and not self.is_storing and not self.work.cancelling():
            self.work.cancel()


class Uploads:
    def __init__(self, hub: Hub, home: Home, act: Callable[[Operation[Any]], Awaitable[View]]) -> None:
        """`act` runs an action as if it had come over HTTP."""
        self._hub, self._home, self._act = hub, home, act
        self._imports: dict[int, _Import] = {}  # those on the list, oldest first
        self._works: set[asyncio.Task[None]] = set()  # those that are dismissed but not yet over, too
        self._rooms: set[_Room] = set()
        self._ids = count(1)
        self._checking, self._reading = asyncio.Lock(), asyncio.Lock()
        self._is_closed = False
        hub.observe(self._drop_forgotten)

    def view(self) -> list[View]:
        return [to_plain(one.status) for one in self._imports.values()]

    async def receive(self, upload: Upload, length: int, chunks: AsyncIterable[bytes]) -> int:
        """Takes a file in, and gives its id on the list. `length` is what the sender has announced, or 0."""
        modified = time.time() if upload.modified is None else upload.modified / 1000
        held = HeldFile(upload.name, modified)
        room = _Room(held)
        with self._given_up_on_failure(room):
            self._reserve(room, length)
            async for chunk in chunks:
                self._reserve(room, held.size + len(chunk))
                held.append(chunk)
            digest = await self._check(held)
            self._require_open()
        one = _Import(ImportStatus(next(self._ids), held.name))
        self._imports[one.status.id] = one
        if self._meeting_with(digest):
            self._give_up(room)
            self._succeed(one, digest)
        else:
            one.work = asyncio.create_task(self._import(one, held, digest))
            one.work.add_done_callback(partial(self._clear_up, one, room))
            self._works.add(one.work)
        self._list_changed()
        return one.status.id

    async def dismiss(self, import_id: int) -> None:
        """Takes it off the list. Returns once its work has ended, with nothing stored."""
        if (one := self._imports.pop(import_id, None)) is None:
            missing = Text(f"There is no import {import_id}.", f"取り込み {import_id} はありません。")
            raise JarvisError(missing, ErrorCode.NOT_FOUND)
        one.cancel()
        self._list_changed()
        if one.work:
            await asyncio.wait([one.work])

    async def close(self) -> None:
        """Ends every import, but lets a meeting that is being stored become whole."""
        self._is_closed = True
        for one in self._imports.values():
            one.cancel()
        if self._works:
            await asyncio.wait(self._works)

    # Taking a file in

    @contextmanager
    def _given_up_on_failure(self, room: _Room) -> Iterator[None]:
        self._rooms.add(room)
        try:
            yield
        except BaseException:
            self._give_up(room)
            raise

    def _give_up(self, room: _Room) -> None:
        self._rooms.remove(room)
        room.file.clear()  # now, and not when the garbage collector finds a traceback that holds it

    def _reserve(self, room: _Room, size: int) -> None:
        self._require_open()
        file, limits = room.file, self._hub.settings.config.dashboard
        room.size, most = max(room.size, size), f"{limits.upload_mib:,} MiB"
        if room.size > limits.upload_mib * _MIB:
            refusal = Text(
                f"{file} is larger than {most} (dashboard.upload_mib). Use `jarvis import`.",
                f"{file} は {most}（dashboard.upload_mib）を超えています。`jarvis import` を使ってください。",
            )
        elif sum(one.size for one in self._rooms) > limits.upload_mib * _MIB:
            refusal = _wait_for_others(file, Text(most, most))
        elif len(self._rooms) > limits.upload_files:
            refusal = _wait_for_others(
                file, Text(f"{limits.upload_files} files", f"{limits.upload_files} 件")
            )
        else:
            return
        raise JarvisError(refusal, ErrorCode.TOO_LARGE)

    def _require_open(self) -> None:
        if self._is_closed:
            raise not_running()

    async def _check(self, held: HeldFile) -> str:
        """Gives its digest, or raises `JarvisError` if it is plainly unreadable."""
        if not held.size:
            raise JarvisError(Text(f"{held} is empty.", f"{held} は空です。"), ErrorCode.NOTHING_HEARD)
        async with self._checking:
            file = await in_thread(partial(FileToImport, held, self._hub.settings))
            if not self._meeting_with(file.digest):
                await in_thread(file.check)
        return file.digest

    # Importing it

    async def _import(self, one: _Import, held: HeldFile, digest: str) -> None:
        try:
            async with self._reading:
                if not self._meeting_with(digest):  # a copy may have been ahead of it
                    await self._read_and_store(one, held, digest)
                self._succeed(one, digest)
        except JarvisError as error:
            one.status.state, one.status.problem = "failed", error.text
        except Exception:
            logger.exception("An import failed")
            one.status.state, one.status.problem = "failed", _FAULT

    async def _read_and_store(self, one: _Import, held: HeldFile, digest: str) -> None:
        one.status.state = "reading"
        self._hub.publish_status()
        talk, damage = await read_in_child(held, self._home, partial(self._show_progress, one))
        if self._meeting_with(digest):  # `jarvis import` was quicker, and its meeting is not ours to erase
            return
        one.is_storing = True
        meeting = await self._act(talk)
        one.status.problem = damage
        if one.status.id not in self._imports:  # it was dismissed meanwhile
            await self._act(ForgetMeeting(meeting["id"]))

    def _show_progress(self, one: _Import, share: float) -> None:
        if (step := min(math.floor(share * 100), _LAST_PERCENT) / 100) > one.status.share:
            one.status.share = step
            self._hub.publish_status()

    def _succeed(self, one: _Import, digest: str) -> None:
        if meeting := self._meeting_with(digest):
            one.status.state, one.status.share, one.status.meeting = "done", 1, meeting.id
        else:  # it has been forgotten already
            self._imports.pop(one.status.id, None)

    def _clear_up(self, one: _Import, room: _Room, work: asyncio.Task[None]) -> None:
        one.work = None
        self._works.remove(work)
        self._give_up(room)
        self._list_changed()

    def _meeting_with(self, digest: str) -> Meeting | None:
        return self._hub.orchestrator.history.meetings.with_digest(digest)

    # The list

    def _list_changed(self) -> None:
        finished = [key for key, one in self._imports.items() if one.work is None]
        for key in finished[: -self._hub.settings.config.dashboard.upload_files]:
            del self._imports[key]
        self._hub.publish_status()

    def _drop_forgotten(self, effects: Sequence[Effect]) -> None:
        """A file's name says what the meeting was about."""
        if gone := {effect.id for effect in effects if isinstance(effect, DropMeeting)}:
            self._imports = {key: one for key, one in self._imports.items() if one.status.meeting not in gone}


def _wait_for_others(file: HeldFile, limit: Text) -> Text:
    return Text(
        f"With {file}, the imports under way would be more than {limit.en}. Drop it again once they have finished.",
        f"{file} を加えると、取り込み中のファイルが {limit.ja}を超えます。終わってからもう一度ドロップしてください。",
    )
