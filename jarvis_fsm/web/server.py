"""Serving the dashboard on the loopback address, inside the daemon's event loop."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import uvicorn

from jarvis_fsm.model.renamed import renamed_arguments
from jarvis_fsm.web.app import Responder, create_app
from jarvis_fsm.web.guard import Guard
from jarvis_fsm.web.time_links import FindTalk


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # the daemon handles signals, not uvicorn


@renamed_arguments(backend="responder")
@asynccontextmanager
async def serving(
    responder: Responder, listener: socket.socket, token: str, talk_shown: FindTalk | None = None
) -> AsyncIterator[None]:
    app = Guard(create_app(responder, talk_shown), token, listener.getsockname()[1])
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        timeout_graceful_shutdown=1,
    )
    server = _Server(config)
    task = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        responder.feed.close()
        server.should_exit = True
        await task
