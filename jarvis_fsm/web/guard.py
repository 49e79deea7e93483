"""Who may talk to the dashboard. The transcript is the secret, so reading needs the token as much as writing does.

The page keeps the token in its own storage and sends it as a header. No cookie is set, since a browser gives
its cookies to every port of a host.
"""

import secrets
from urllib.parse import urlencode

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.web.errors import error_response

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
        "The token is wrong or missing. Open the address that `jarvis state` prints.",
        "トークンが違うか、ありません。`jarvis state` が表示するアドレスを開いてください。",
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


def _is_public(path: str) -> bool:
    """The page's own files, which hold no secret. It cannot send its header until they have loaded."""
    return path == "/" or path.startswith("/static/")


class Guard:
    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._token = app, token
        self._old_cookie = f"jarvis_{port}"  # an earlier release kept the token there

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        has_token = self._is_token(bearer) or self._is_token(request.query_params.get("token"))
        diversion = self._diversion(request, has_token)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if has_token and not diversion and self._old_cookie in request.cookies:
                    headers.append("set-cookie", f"{self._old_cookie}=; Max-Age=0; Path=/")
            await send(message)

        await (diversion or self._app)(scope, receive, send_with_headers)

    def _diversion(self, request: Request, has_token: bool) -> Response | None:
        """The reply to a request that must not reach the app."""
        host, path = request.headers.get("host", ""), request.scope["path"]
        name, _, port = host.partition(":")
        # Any other name that reaches this port is DNS rebinding.
        if name not in ("127.0.0.1", "localhost") or not (port.isdigit() or not port):
            return _refuse(request, _NOT_LOCAL, 403)
        has_cookie = self._is_token(request.cookies.get(self._old_cookie))
        # A link with a wrong token is refused, or the page would keep that in place of the right one.
        needs_none = _is_public(path) and "token" not in request.query_params
        if not (has_token or has_cookie or needs_none):
            return _refuse(request, _NO_TOKEN, 401)
        # A page on another local port is the same site, so its requests carry the cookie.
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return _refuse(request, _NOT_LOCAL, 403)
        if (
            path == "/" and has_cookie and not has_token
        ):  # no script can read the cookie, so sign in by the link
            return RedirectResponse(f"/?{urlencode({'token': self._token})}", 303)
        return None

    def _is_token(self, offered: str | None) -> bool:
        return secrets.compare_digest((offered or "").encode(errors="replace"), self._token.encode())
