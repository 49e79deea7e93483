"""Where a home's daemon can be reached, and calling it there."""

import json
import os
import secrets
from contextlib import closing, suppress
from dataclasses import asdict, dataclass
from http.client import HTTPConnection, HTTPException
from typing import Any

from jarvis_fsm.model.plain import from_plain
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.files import write_atomically
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.lock import is_held

_TIMEOUT_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Address:
    port: int
    token: str

    @classmethod
    def create(cls, home: Home, port: int) -> "Address":
        """The token outlasts a restart, so that an open page can reconnect."""
        token = home.token.read_text().strip() if home.token.exists() else ""
        if not token:
            token = secrets.token_urlsafe(24)
            write_atomically(home.token, token)
        return cls(port, token)

    @classmethod
    def find(cls, home: Home) -> "Address | None":
        with suppress(FileNotFoundError):
            address = from_plain(cls, json.loads(home.address.read_bytes()))
            return address if is_held(home) else None
        return None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}/?token={self.token}"

    def announce(self, home: Home) -> None:
        write_atomically(home.address, json.dumps(asdict(self) | {"pid": os.getpid()}))

    def call(self, route: str, body: object = None) -> dict[str, Any] | None:
        """None when nothing listens there. It never goes through a proxy."""
        headers = {"authorization": f"Bearer {self.token}", "content-type": "application/json"}
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
        try:
            with closing(HTTPConnection("127.0.0.1", self.port, timeout=_TIMEOUT_SECONDS)) as connection:
                connection.request(method, f"/api/{route}", data, headers)
                response = connection.getresponse()
                reply = response.read()
        except ConnectionRefusedError:
            return None
        except (OSError, HTTPException) as error:
            if body is None and isinstance(error, ConnectionError):
                return None  # it stopped as we asked
            raise _no_reply(str(error)) from None
        if response.status == 400:
            raise JarvisError(from_plain(Text, json.loads(reply)["error"]))
        if response.status != 200:
            raise _no_reply(f"{response.status} {response.reason}")
        return dict(json.loads(reply))


def call_daemon(home: Home, route: str, body: object = None) -> dict[str, Any] | None:
    """None when the home has no daemon."""
    address = Address.find(home)
    return address.call(route, body) if address else None


def _no_reply(cause: str) -> JarvisError:
    return JarvisError(Text(f"The daemon did not answer ({cause}).", f"デーモンが応答しません（{cause}）。"))
