"""The web app: the page, its stream of events, and a route for each query and action."""

import json
from collections.abc import AsyncIterable, AsyncIterator, Mapping
from pathlib import Path
from typing import Protocol

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from jarvis_fsm.api.operation import Body, Operation
from jarvis_fsm.api.routes import OPERATIONS
from jarvis_fsm.api.views import View
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.renamed import renamed_arguments
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.web.errors import error_response
from jarvis_fsm.web.feed import Feed
from jarvis_fsm.web.markdown import render
from jarvis_fsm.web.time_links import FindTalk, with_time_links

_STATIC = Path(__file__).parent / "static"
_RETRY_MILLISECONDS = 1000
_STATUSES: dict[str, int] = {ErrorCode.NOT_RUNNING: 503, ErrorCode.TOO_LARGE: 413}
_HTTP_ERRORS = {
    404: JarvisError(Text("There is no such route.", "そのルートはありません。"), ErrorCode.NOT_FOUND),
    405: JarvisError(
        Text("That route does not take this method.", "そのルートではこのメソッドを使えません。"),
        ErrorCode.BAD_INPUT,
    ),
}
_INTERNAL = JarvisError(
    Text(
        "Jarvis failed to do that. See `jarvis service logs`.",
        "処理に失敗しました。`jarvis service logs` を確認してください。",
    ),
    ErrorCode.INTERNAL,
)


class Responder(Protocol):
    feed: Feed

    def state(self) -> View: ...

    async def query(self, name: str, parameters: Mapping[str, str]) -> View | None:
        """Answers a GET. Gives None for a name that it does not know, and raises `JarvisError` to refuse."""

    async def act(self, action: str, body: Body) -> View | None:
        """Answers a POST, in the same way."""

    async def upload(self, parameters: Mapping[str, str], length: int, chunks: AsyncIterable[bytes]) -> View:
        """Takes in a file to import. `length` is what the sender has announced, or 0."""


class _WrongTypeError(JarvisError):
    def __init__(self, wanted: str) -> None:
        text = Text(f"The body must be {wanted}.", f"本文は {wanted} で送ってください。")
        super().__init__(text, ErrorCode.BAD_INPUT)


@renamed_arguments(backend="responder")
def create_app(responder: Responder, talk_shown: FindTalk | None = None) -> Starlette:
    async def page(request: Request) -> Response:
        return FileResponse(_STATIC / "index.html")

    async def stream(request: Request) -> Response:
        return StreamingResponse(
            _events(responder, talk_shown, "visible" in request.query_params), media_type="text/event-stream"
        )

    async def upload(request: Request) -> Response:
        _require_type(request, "application/octet-stream")
        length = int(request.headers.get("content-length", 0))
        try:
            return JSONResponse(await responder.upload(request.query_params, length, request.stream()))
        except ClientDisconnect:  # the tab was closed, or the person thought better of it
            return Response(status_code=400)

    async def api(request: Request) -> Response:
        name = request.path_params["name"]
        if request.method == "POST":
            view = await responder.act(
                name, await _body(request, OPERATIONS.get(("POST", name), Operation).largest_body_bytes)
            )
        else:
            view = await responder.query(name, request.query_params)
        if view is None:
            raise HTTPException(404)
        return JSONResponse(_with_html(view, talk_shown) if "html" in request.query_params else view)

    routes = [
        Route("/", page),
        Route("/api/events", stream),
        Route("/api/upload", upload, methods=["POST"]),
        Route("/api/{name:path}", api, methods=["GET", "POST"]),
        Mount("/static", StaticFiles(directory=_STATIC)),
    ]
    return Starlette(
        routes=routes, exception_handlers=dict.fromkeys((JarvisError, HTTPException, 500), _failed)
    )


async def _failed(request: Request, error: Exception) -> Response:
    if isinstance(error, _WrongTypeError):
        return error_response(error, 415)
    if isinstance(error, JarvisError):
        return error_response(error, _STATUSES.get(error.code, 400))
    if isinstance(error, HTTPException):
        response = error_response(_HTTP_ERRORS.get(error.status_code, _INTERNAL), error.status_code)
        response.headers.update(error.headers or {})
        return response
    return error_response(_INTERNAL, 500)


def _require_type(request: Request, wanted: str) -> None:
    """A form on another site cannot send JSON or an octet stream without asking first."""
    if request.headers.get("content-type", "").partition(";")[0].strip() != wanted:
        raise _WrongTypeError(wanted)


async def _body(request: Request, largest: int) -> Body:
    _require_type(request, "application/json")
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > largest:
            limit = Text(" is the most that a body may hold.", " を超える本文は送れません。")
            raise JarvisError(f"{largest // 1024:,} KiB" + limit, ErrorCode.TOO_LARGE)
    try:
        body = json.loads(data or b"{}")
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise JarvisError(
            Text("The body must be a JSON object.", "本文は JSON オブジェクトにしてください。"),
            ErrorCode.BAD_INPUT,
        )
    return body


async def _events(responder: Responder, talk_shown: FindTalk | None, visible: bool) -> AsyncIterator[str]:
    """The whole state first, so that a page that reconnects misses nothing; then each change."""
    with responder.feed.subscribe(visible=visible) as subscription:
        yield f"retry: {_RETRY_MILLISECONDS}\n" + _event("state", _with_html(responder.state(), talk_shown))
        async for batch in subscription.batches():
            yield "".join(_event(kind, _with_html(view, talk_shown)) for kind, view in batch) or ":\n\n"


def _with_html(view: View, talk_shown: FindTalk | None) -> View:
    """Add the HTML of any Markdown in it."""
    rendered: View = {f"{key}_html": render(view[key]) for key in ("answer", "markdown") if key in view}
    if talk_shown and "answer" in view:
        rendered["answer_html"] = with_time_links(rendered["answer_html"], view["id"], talk_shown)
    if "fires" in view:
        rendered["fires"] = [_with_html(fire, talk_shown) for fire in view["fires"]]
    return view | rendered


def _event(kind: str, view: View) -> str:
    return f"event: {kind}\ndata: {json.dumps(view, ensure_ascii=False)}\n\n"
