"""The routes."""

import json
from collections.abc import AsyncIterator, Mapping
from pathlib import Path
from typing import Protocol

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from jarvis_fsm.api.actions import Body
from jarvis_fsm.api.views import View
from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.web.feed import Feed
from jarvis_fsm.web.markdown import render

_STATIC = Path(__file__).parent / "static"
_LARGEST_BODY_BYTES = 256 * 1024
_RETRY_MILLISECONDS = 1000


class Responder(Protocol):
    feed: Feed

    def state(self) -> View: ...

    async def query(self, name: str, parameters: Mapping[str, str]) -> View | None:
        """None for a name that it does not know."""

    async def act(self, action: str, body: Body) -> View | None:
        """The same. Both raise `JarvisError` to refuse."""


def create_app(backend: Responder) -> Starlette:
    async def page(request: Request) -> Response:
        return FileResponse(_STATIC / "index.html")

    async def stream(request: Request) -> Response:
        return StreamingResponse(
            _events(backend, "visible" in request.query_params), media_type="text/event-stream"
        )

    async def api(request: Request) -> Response:
        name = request.path_params["name"]
        if request.method == "POST":
            view = await backend.act(name, await _body(request))
        else:
            view = await backend.query(name, request.query_params)
        if view is None:
            raise HTTPException(404)
        return JSONResponse(_with_html(view) if "html" in request.query_params else view)

    async def refused(request: Request, error: Exception) -> Response:
        assert isinstance(error, JarvisError)
        return JSONResponse({"error": to_plain(error.text)}, 400)

    routes = [
        Route("/", page),
        Route("/api/events", stream),
        Route("/api/{name:path}", api, methods=["GET", "POST"]),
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


async def _events(backend: Responder, visible: bool) -> AsyncIterator[str]:
    """The whole state first, so that a page that reconnects misses nothing; then each change."""
    with backend.feed.subscribe(visible=visible) as subscription:
        yield f"retry: {_RETRY_MILLISECONDS}\n" + _event("state", _with_html(backend.state()))
        async for batch in subscription.batches():
            yield "".join(_event(kind, _with_html(view)) for kind, view in batch) or ":\n\n"


def _with_html(view: View) -> View:
    """Add the HTML of any Markdown in it."""
    rendered: View = {f"{key}_html": render(view[key]) for key in ("answer", "markdown") if key in view}
    return view | rendered | ({"fires": [*map(_with_html, view["fires"])]} if "fires" in view else {})


def _event(kind: str, view: View) -> str:
    return f"event: {kind}\ndata: {json.dumps(view, ensure_ascii=False)}\n\n"
