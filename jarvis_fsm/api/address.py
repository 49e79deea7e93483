"""Where a home's daemon can be reached, and calling it there."""

import json
import os
from contextlib import closing, suppress
from dataclasses import asdict, dataclass
from typing import Any

import msgspec

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.files import write_atomically, write_if_changed
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.lock import is_held

PATIENCE_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Address:
    port: int
    token: str

    @classmethod
    def create(cls, home: Home, port: int) -> "Address":
        """The address of a daemon that is starting. The token outlasts a restart, so that an open page can reconnect."""
        import secrets

        token = home.token.read_text().strip() if home.token.exists() else ""
        if not token:
            token = secrets.token_urlsafe(24)
            write_atomically(home.token, token)
        return cls(port, token)

    @classmethod
    def find(cls, home: Home) -> "Address | None":
        """The address of the home's daemon, if one is running."""
        with suppress(FileNotFoundError):
            address = msgspec.json.decode(home.address.read_bytes(), type=cls)
            return address if is_held(home) else None
        return None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}/?token={self.token}"

    def announce(self, home: Home) -> None:
        write_if_changed(home.token, self.token)
        write_atomically(home.address, json.dumps(asdict(self) | {"pid": os.getpid()}))

    def call(
        self, route: str, body: object = None, seconds: float = PATIENCE_SECONDS
    ) -> dict[str, Any] | None:
        """Sends a GET, or with a body a POST, never through a proxy. Gives None if the daemon is gone or going."""
        from http.client import HTTPConnection, HTTPException  # slow to import, and unused with no daemon

        headers = {"authorization": f"Bearer {self.token}", "content-type": "application/json"}
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
        try:
            with closing(HTTPConnection("127.0.0.1", self.port, timeout=seconds)) as connection:
                connection.request(method, f"/api/{route}", data, headers)
                response = connection.getresponse()
                reply = response.read()
        except ConnectionRefusedError:
            return None
        except (OSError, HTTPException) as error:
            if body is None and isinstance(error, ConnectionError):
                return None  # it stopped as we asked
            raise _no_reply(str(error)) from None
        if response.status == 200:
            return dict(json.loads(reply))
        try:
            refusal = msgspec.json.decode(reply, type=dict[str, _Refusal])["error"]
        except (msgspec.DecodeError, KeyError):
            raise _no_reply(f"{response.status} {response.reason}") from None
        if refusal.code == ErrorCode.NOT_RUNNING:
            return None
        code = next((known for known in ErrorCode if known == refusal.code), refusal.code)
        raise JarvisError(Text(refusal.en, refusal.ja), code)


class _Refusal(msgspec.Struct):
    en: str
    ja: str
    code: str = ErrorCode.FAILED  # a daemon of an earlier release sends none


def call_daemon(home: Home, route: str, body: object = None) -> dict[str, Any] | None:
    """`Address.call` on the home's daemon. Gives None when it has none."""
    address = Address.find(home)
    return address.call(route, body) if address else None


def not_running() -> JarvisError:
    return JarvisError(
        Text(
            "Jarvis is not running. Start it with `jarvis run`.",
            "Jarvis は動いていません。`jarvis run` で起動してください。",
        ),
        ErrorCode.NOT_RUNNING,
    )


def _no_reply(cause: str) -> JarvisError:
    return JarvisError(
        Text(f"The daemon did not answer ({cause}).", f"デーモンが応答しません（{cause}）。"),
        ErrorCode.NO_REPLY,
    )
