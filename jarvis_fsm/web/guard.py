"""Who may talk to the dashboard. The transcript is the secret, so reading needs the token as much as writing does."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.web.errors import error_response

_COOKIE_SECONDS = 365 * 24 * 3600
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}
_NO_TOKEN = JarvisError(
    Text(
        "Open the address that `jarvis state` prints.", "`jarvis state` が表示するアドレスを開いてください。"
    ),
    ErrorCode.NO_TOKEN,
)
_NOT_LOCAL = JarvisError(
    Text(
        "Only this computer's own pages may use Jarvis.", "このコンピュータ上のページからのみ利用できます。"
    ),
    ErrorCode.NOT_LOCAL,
)


def _refuse(request: Request, error: JarvisError, status: int) -> Response:
    """JSON for the API, and plain words for a person who has opened the page."""
    if request.scope["path"].startswith("/api/"):
        return error_response(error, status)
    return PlainTextResponse(f"{error.text.en}\n{error.text.ja}\n", status)


class Guard:
    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._token = app, token
        self._cookie = f"jarvis_{port}"  # cookies are shared between ports, and each home has its own token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        signing_in = self._is_token(request.query_params.get("token"))
        refusal = self._refusal(request, signing_in)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if signing_in and not refusal:
                    cookie = f"{self._cookie}={self._token}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Strict"
                    headers.append("set-cookie", cookie)
            await send(message)

        await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal(self, request: Request, signing_in: bool) -> Response | None:
        host = request.headers.get("host", "")
        name, _, port = host.partition(":")
        # Any other name that reaches this port is DNS rebinding.
        if name not in ("127.0.0.1", "localhost") or not (port.isdigit() or not port):
            return _refuse(request, _NOT_LOCAL, 403)
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if not (signing_in or self._is_token(bearer) or self._is_token(request.cookies.get(self._cookie))):
            return _refuse(request, _NO_TOKEN, 401)
        # A page on another local port is the same site, so its requests carry the cookie.
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return _refuse(request, _NOT_LOCAL, 403)
        return None

    def _is_token(self, offered: str | None) -> bool:
        return secrets.compare_digest((offered or "").encode(errors="replace"), self._token.encode())
