"""Serving the dashboard on the loopback address, inside the daemon's event loop."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import uvicorn

from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.web.app import Backend, create_app
from jarvis_fsm.web.guard import Guard


def listen(port: int) -> socket.socket:
    """Port 0 picks a free one. Connections wait in the socket until `serving` takes it."""
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise JarvisError(
            Text(
                f"Cannot serve the dashboard on port {port}: {cause}. Choose another with --port, or --port 0 for any.",
                f"ポート {port} でダッシュボードを開けません: {cause}。--port で別のポートを指定してください（0 で自動）。",
            )
        ) from None


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # they are the daemon's


@asynccontextmanager
async def serving(backend: Backend, listener: socket.socket, token: str) -> AsyncIterator[None]:
    app = Guard(create_app(backend), token, listener.getsockname()[1])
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
        backend.feed.close()
        server.should_exit = True
        await task
