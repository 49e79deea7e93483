"""The routes."""

import json
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Protocol

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.web.actions import ACTIONS, Body
from jarvis_fsm.web.feed import Feed, View
from jarvis_fsm.web.markdown import render

_STATIC = Path(__file__).parent / "static"
_LARGEST_BODY_BYTES = 256 * 1024
_RETRY_MILLISECONDS = 1000


class Backend(Protocol):
    feed: Feed

    def state(self) -> View: ...

    def reload(self) -> View: ...

    def act(self, action: str, body: Body) -> View:
        """Raises `JarvisError` when the action is refused."""


def create_app(backend: Backend) -> Starlette:
    async def page(request: Request) -> Response:
        return FileResponse(_STATIC / "index.html")

    async def state(request: Request) -> Response:
        return JSONResponse(backend.state())

    async def stream(request: Request) -> Response:
        return StreamingResponse(_events(backend), media_type="text/event-stream")

    async def act(request: Request) -> Response:
        if (action := request.path_params["action"]) not in ACTIONS:
            raise HTTPException(404)
        return JSONResponse(backend.act(action, await _body(request)))

    async def reload(request: Request) -> Response:
        await _body(request)
        return JSONResponse(backend.reload())

    async def refused(request: Request, error: Exception) -> Response:
        assert isinstance(error, JarvisError)
        return JSONResponse({"error": to_plain(error.text)}, 400)

    routes = [
        Route("/", page),
        Route("/api/state", state),
        Route("/api/events", stream),
        Route("/api/reload", reload, methods=["POST"]),
        Route("/api/{action:path}", act, methods=["POST"]),
        Mount("/static", StaticFiles(directory=_STATIC)),
    ]
    return Starlette(routes=routes, exception_handlers={JarvisError: refused})


async def _body(request: Request) -> Body:
    # A form on another site cannot send this type without asking first.
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise HTTPException(415)
    data = b""
    async for chunk in request.stream():
        data += chunk
        if len(data) > _LARGEST_BODY_BYTES:
            raise HTTPException(413)
    try:
        body = json.loads(data or b"{}")
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise JarvisError(Text("The body must be a JSON object.", "本文は JSON オブジェクトにしてください。"))
    return body


async def _events(backend: Backend) -> AsyncIterator[str]:
    """The whole state first, so that a page that reconnects misses nothing; then each change."""
    with backend.feed.subscribe() as subscription:
        state = backend.state()
        yield f"retry: {_RETRY_MILLISECONDS}\n" + _event(
            "state", state | {"fires": [*map(_with_html, state["fires"])]}
        )
        async for batch in subscription.batches():
            yield (
                "".join(_event(kind, _with_html(view) if kind == "fire" else view) for kind, view in batch)
                or ":\n\n"
            )


def _with_html(fire: View) -> View:
    return fire | {"answer_html": render(fire["answer"])}


def _event(kind: str, view: View) -> str:
    return f"event: {kind}\ndata: {json.dumps(view, ensure_ascii=False)}\n\n"
