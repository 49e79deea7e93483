"""An agent's process, which is always ended with its whole group."""

import asyncio
import os
import signal
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass
from pathlib import Path

from jarvis_fsm.model.answer import Cause
from jarvis_fsm.model.text import well_formed
from jarvis_fsm.system.process_group import ProcessGroup

_MIB = 1024 * 1024
_MOST_BYTES = 32 * _MIB  # on stdout, and again on stderr
_LONGEST_LINE_BYTES = 8 * _MIB
_MOST_LINES = 200_000
_CHUNK_BYTES = 65536
_KEPT_STDERR_BYTES = 2000
_DETAIL_CHARACTERS = 300
_EXIT_POLL_SECONDS = 0.02


class _RunawayError(ValueError):
    """It has printed more than is read."""


class Child:
    def __init__(self, process: asyncio.subprocess.Process, group: ProcessGroup) -> None:
        assert process.stdin and process.stdout and process.stderr  # noqa: PT018
        self._process, self._stdin, self._stdout = process, process.stdin, process.stdout
        self._stderr = b""
        self._group = group
        self.excess = ""  # the limit on its output that it was killed for passing
        self._draining = asyncio.create_task(self._drain(process.stderr))

    @property
    def status(self) -> int | None:
        return self._process.returncode

    @property
    def complaint(self) -> str:
        """The end of what it wrote to stderr, or else its exit status."""
        return (
            one_line(self._stderr.decode(errors="replace")[-_DETAIL_CHARACTERS:])
            or f"exit status {self.status}"
        )

    async def exchange(self, line: str) -> AsyncGenerator[bytes, None]:
        """Send a line and keep stdin open. Yields what it prints, until the caller has seen enough."""
        self._stdin.write(line.encode())
        async for reply in self.lines():
            yield reply

    async def lines(self) -> AsyncIterator[bytes]:
        """What it prints. Past a limit it is killed, and this raises a `ValueError` that `converse` reports."""
        size = 0
        for _ in range(_MOST_LINES + 1):
            try:
                line = await self._stdout.readline()
            except ValueError:
                raise self._runaway(f"a line > {_LONGEST_LINE_BYTES // _MIB} MiB") from None
            if not line:
                return
            if (size := size + len(line)) > _MOST_BYTES:
                raise self._runaway(f"stdout > {_MOST_BYTES // _MIB} MiB")
            yield line
        raise self._runaway(f"stdout > {_MOST_LINES:,} lines")

    async def converse(
        self,
        prompt: str,
        read: Callable[[asyncio.StreamReader], Awaitable[None]],
        seconds: float | None,
        stop: asyncio.Event,
    ) -> Cause | None:
        """Send `prompt` and let `read` take the reply. Returns what cut that short, if anything did."""
        self._stdin.write(prompt.encode())
        self._stdin.close()
        reading, stopping = asyncio.ensure_future(read(self._stdout)), asyncio.ensure_future(stop.wait())
        watching = asyncio.create_task(self._end_with_leader())
        try:
            done, _ = await asyncio.wait(
                (reading, stopping), timeout=seconds, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            for task in (reading, stopping, watching):
                task.cancel()
        if reading in done:
            with suppress(_RunawayError):
                reading.result()
        if self.excess:
            return Cause.RUNAWAY
        return None if reading in done else Cause.STOPPED if done else Cause.DEADLINE

    async def exited(self) -> None:
        # `Process.wait` also waits for the pipes, which a grandchild can hold open.
        while self.status is None:  # noqa: ASYNC110
            await asyncio.sleep(_EXIT_POLL_SECONDS)

    def kill(self) -> None:
        # SIGKILL, because at the output cap `claude` sends another request before it honours SIGTERM.
        self._group.kill()
        if self.status is None:  # it may have left the group
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, signal.SIGKILL)

    def interrupt(self) -> None:
        if self.status is None:
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, signal.SIGINT)

    async def close(self) -> None:
        self.kill()
        await self.exited()
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                while await self._stdout.read(_CHUNK_BYTES):
                    pass
                await self._draining

    async def _end_with_leader(self) -> None:
        await self.exited()
        self.kill()

    async def _drain(self, stderr: asyncio.StreamReader) -> None:
        size = 0
        while chunk := await stderr.read(_CHUNK_BYTES):
            self._stderr = (self._stderr + chunk)[-_KEPT_STDERR_BYTES:]
            if (size := size + len(chunk)) > _MOST_BYTES:
                self._runaway(f"stderr > {_MOST_BYTES // _MIB} MiB")

    def _runaway(self, excess: str) -> _RunawayError:
        self.excess = self.excess or excess
        self.kill()
        return _RunawayError(excess)


@asynccontextmanager
async def spawn(command: Sequence[str], environment: Mapping[str, str], folder: Path) -> AsyncIterator[Child]:
    """Raises OSError when the program cannot be started."""
    pipe = asyncio.subprocess.PIPE
    with closing(ProcessGroup()) as group:
        process = await asyncio.create_subprocess_exec(
            *command,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            env=environment,
            cwd=folder,
            process_group=group.id,
            limit=_LONGEST_LINE_BYTES,
        )
        child = Child(process, group)
        try:
            yield child
        finally:
            await child.close()


@dataclass(frozen=True, slots=True)
class Ending:
    status: int | None  # None if it could not be started, or was cut short
    output: str
    complaint: str


async def run_to_end(
    command: Sequence[str], environment: Mapping[str, str], folder: Path, seconds: float, stdin: str = ""
) -> Ending:
    """Only the end of a very long output is kept."""
    printed = bytearray()

    async def read(stdout: asyncio.StreamReader) -> None:
        while chunk := await stdout.read(_CHUNK_BYTES):
            printed.extend(chunk)
            del printed[:-_LONGEST_LINE_BYTES]
        await child.exited()

    try:
        async with spawn(command, environment, folder) as child:
            cut_short = await child.converse(stdin, read, seconds, asyncio.Event())
    except (OSError, ValueError) as error:
        return Ending(None, "", str(error))
    output = printed.decode(errors="replace")
    return (
        Ending(None, output, child.excess or f"no end after {seconds:g} s")
        if cut_short
        else Ending(child.status, output, child.complaint)
    )


def one_line(text: str) -> str:
    return well_formed(" ".join(text.split())[:_DETAIL_CHARACTERS])
