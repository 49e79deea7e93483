"""A client for `codex app-server`, which answers JSON-RPC on stdio and asks no model until a turn is started."""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import aclosing, asynccontextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from jarvis_fsm.agents.child import Child, spawn

_EXIT_SECONDS = 5


class NoAnswerError(OSError):
    """It ended, or refused a request. Its own words are left out, since they can quote a secret in its settings."""


class CodexServer:
    def __init__(self, child: Child) -> None:
        self._child, self._ids = child, count(1)

    async def ask(self, method: str, **parameters: object) -> dict[str, Any]:
        """One request at a time."""
        number = next(self._ids)
        request = json.dumps({"id": number, "method": method, "params": parameters})
        async with aclosing(self._child.exchange(request + "\n")) as lines:
            async for line in lines:
                with suppress(ValueError, RecursionError):
                    match json.loads(line):
                        case {"id": answered, "result": dict(result)} if answered == number:
                            return result
                        case {"id": answered, "error": _} if answered == number:
                            break
        raise NoAnswerError(method)


@asynccontextmanager
async def codex_server(
    command: Sequence[str], environment: Mapping[str, str], folder: Path, seconds: float
) -> AsyncIterator[CodexServer]:
    """Raises `OSError` if it cannot be started, gives no answer or outlasts `seconds`, and `ValueError` if it prints without end."""
    async with spawn((*command, "app-server"), environment, folder) as child:
        try:
            async with asyncio.timeout(seconds):
                server = CodexServer(child)
                await server.ask("initialize", clientInfo={"name": "jarvis", "version": "1"})
                yield server
        finally:
            # Its MCP servers leave its process group, so it is given the end of its input, and time to end them.
            await child.converse("", lambda _: child.exited(), _EXIT_SECONDS, asyncio.Event())
