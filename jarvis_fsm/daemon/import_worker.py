"""Reading an uploaded file as `jarvis import` would, in a child process.

A thread would not do. It cannot be ended in the middle of a download, cannot be given a low priority on a Mac,
and would leave the models' memory in the daemon.

The child is sent a line of JSON with the file's name and time, and then its bytes. It replies in lines of JSON:
any number with a `share`, and then one with a `talk` or an `error`.
"""

import asyncio
import json
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from pathlib import Path

import msgspec

from jarvis_fsm.api.import_file import FileToImport, OnShare
from jarvis_fsm.api.importing import ImportMeeting
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.settings.load import load_settings
from jarvis_fsm.system.held_file import BLOCK_BYTES, HeldFile
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.process_group import ProcessGroup
from jarvis_fsm.system.threads import in_thread

_LOWEST_PRIORITY = 19
_LONGEST_REPLY_BYTES = 2**30  # more than the largest transcript can become


class _Reply(msgspec.Struct, omit_defaults=True):
    share: float = 0
    talk: dict[str, object] | None = None  # the body of an `ImportMeeting`
    damage: Text | None = None
    error: Text | None = None
    code: str = ErrorCode.INTERNAL


async def read_in_child(
    file: HeldFile, home: Home, on_progress: OnShare
) -> tuple[ImportMeeting, Text | None]:
    """Empties `file`. Gives the action that stores its talk, and a warning if only a part of it could be read."""
    async with _child(home) as child:
        assert child.stdin and child.stdout  # noqa: PT018
        with suppress(ConnectionError):  # it has ended, and its reply or its status says why
            child.stdin.write(json.dumps([file.name, file.stat().st_mtime]).encode() + b"\n")
            for block in file.drain():
                child.stdin.write(block)
                await child.stdin.drain()
        child.stdin.close()
        while (line := await child.stdout.readline()).endswith(b"\n"):
            reply = msgspec.json.decode(line, type=_Reply)
            if reply.error:
                raise JarvisError(reply.error, reply.code)
            if reply.talk:
                return await in_thread(partial(ImportMeeting.from_body, reply.talk)), reply.damage
            on_progress(reply.share)
        status = await child.wait()
    raise JarvisError(
        Text(
            f"Reading {file} broke off (status {status}). Drop it again, or try `jarvis import`.",
            f"{file} の読み込みが異常終了しました（ステータス {status}）。もう一度ドロップするか、`jarvis import` を試してください。",
        ),
        ErrorCode.INTERNAL,
    )


@asynccontextmanager
async def _child(home: Home) -> AsyncIterator[asyncio.subprocess.Process]:
    """Its Whisper worker ends with it, as any `ProcessGroup` ends with its owner."""
    with closing(ProcessGroup()) as group:
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", __name__, home.root),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,  # it names the file, which must not outlive `forget` in a log
            process_group=group.id,
            limit=_LONGEST_REPLY_BYTES,
        )
        try:
            os.setpriority(os.PRIO_PROCESS, child.pid, _LOWEST_PRIORITY)
            yield child
        finally:
            group.kill()
            await child.wait()


def _serve(home: Home) -> None:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # whatever a library prints is no reply

    def send(reply: _Reply) -> None:
        replies.write(msgspec.json.encode(reply) + b"\n")
        replies.flush()

    held = HeldFile(*json.loads(sys.stdin.buffer.readline()))
    while block := sys.stdin.buffer.read(BLOCK_BYTES):
        held.append(block)
    try:
        file = FileToImport(held, load_settings(home).settings)
        talk = file.read(None, "", lambda share: send(_Reply(share)))
    except JarvisError as error:
        send(_Reply(error=error.text, code=error.code))
    else:
        send(_Reply(talk=talk.body(), damage=file.damage))


if __name__ == "__main__":
    _serve(Home(Path(sys.argv[1])))
