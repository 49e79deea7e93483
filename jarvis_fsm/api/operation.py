"""What every query and action has in common.

Each is declared once, as a class in `actions.py` or `queries.py`. Its fields are its body, its `route` makes it
`/api/<route>`, and `Jarvis.call` takes an instance of it whether or not the daemon is up.
"""

from collections.abc import Coroutine, Mapping, Sequence
from contextlib import closing
from datetime import UTC, date, datetime
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Protocol, Self, TypeVar, get_args

import msgspec

from jarvis_fsm.api import views
from jarvis_fsm.api.address import PATIENCE_SECONDS
from jarvis_fsm.api.fields import bad_field, read_field
from jarvis_fsm.api.views import View
from jarvis_fsm.core.effects import Effect
from jarvis_fsm.core.events import Event
from jarvis_fsm.core.orchestrator import Orchestrator
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.plain import read_as
from jarvis_fsm.model.text import JarvisError, Text, well_formed
from jarvis_fsm.settings.load import Loaded
from jarvis_fsm.store.database import open_for_reading
from jarvis_fsm.store.store import Store
from jarvis_fsm.system.home import Home

if TYPE_CHECKING:
    from jarvis_fsm.api.checks import DaemonStatus

R = TypeVar("R")
Body = Mapping[str, object]

_LONGEST_KEY_SHOWN = 60


def _as_text(value: object) -> str:
    """msgspec does not know a subclass of `str`, `date` or `datetime`, such as freezegun's."""
    return value.isoformat() if isinstance(value, date) else str(value)


class Needs(Enum):
    """What an operation cannot do without, which decides what the client does while the daemon is down."""

    STORE = auto()  # it works on the home's files itself
    AGENT = auto()  # it runs a daemon until the call has been answered
    DAEMON = auto()  # it fails with `not_running`


class Host(Protocol):
    """What an operation runs on: the daemon, or the home's files while that is down."""

    @property
    def home(self) -> Home: ...

    @property
    def loaded(self) -> Loaded: ...

    @property
    def settings(self) -> Settings: ...

    @property
    def orchestrator(self) -> Orchestrator: ...

    @property
    def daemon(self) -> "DaemonStatus | None": ...

    def status(self) -> View: ...

    def state(self) -> View:
        """The status, with today's fires."""

    def submit(self, event: Event) -> Sequence[Effect]: ...

    def reload(self) -> None: ...


class Operation(msgspec.Struct, Generic[R], frozen=True, omit_defaults=True):
    """A query or an action. `R` is the type of its result in Python."""

    route: ClassVar[str]
    method: ClassVar[Literal["GET", "POST"]] = "GET"
    needs: ClassVar[Needs] = Needs.STORE
    is_slow: ClassVar[bool] = False  # it runs in a thread, so it may use only the home and settings
    largest_body_bytes: ClassVar[int] = 256 * 1024
    patience_seconds: ClassVar[float] = PATIENCE_SECONDS  # for the daemon's reply

    def run(self, host: Host) -> View | Coroutine[None, None, View]:
        """Does the work, and gives the reply as JSON. Raises `JarvisError` to refuse."""
        raise NotImplementedError

    def result(self, view: View) -> R:
        """The reply as an `R`."""
        (base,) = type(self).__orig_bases__  # type: ignore[attr-defined]  # such as `Action[Changes]`
        result: R = read_as(get_args(base)[0], view)
        return result

    def body(self) -> View:
        return dict(msgspec.to_builtins(self, enc_hook=_as_text))

    @classmethod
    def from_body(cls, body: Body) -> Self:
        """Reads a JSON object, and refuses a key that is not one of the fields."""
        for key in body:
            if key not in cls.__struct_encode_fields__:
                raise cls._unknown_key(well_formed(key[:_LONGEST_KEY_SHOWN]))
        return cls.from_known_keys(body)

    @classmethod
    def from_known_keys(cls, values: Body, *, strict: bool = True) -> Self:
        """Reads the fields, and ignores other keys. A URL's parameters are all strings, and so are not `strict`."""
        arguments: dict[str, Any] = {}
        for field in msgspec.structs.fields(cls):
            key = field.encode_name
            if key in values:
                arguments[field.name] = read_field(key, values[key], field.type, strict=strict)
            elif field.required:
                raise bad_field(key, field.type)
        return cls(**arguments)

    @classmethod
    def _unknown_key(cls, key: str) -> JarvisError:
        known = ", ".join(cls.__struct_encode_fields__)
        return JarvisError(
            Text(
                f"“{key}” is not a key of {cls.route}, which takes {known or 'none'}.",
                f"「{key}」は {cls.route} のキーではありません（使えるキー: {known or 'なし'}）。",
            ),
            ErrorCode.BAD_INPUT,
        )


class Action(Operation[R], frozen=True):
    """An operation that becomes one event. Its reply is the status, with what the event changed."""

    method = "POST"

    def event(self, now: datetime) -> Event:
        raise NotImplementedError

    def run(self, host: Host) -> View:
        effects = host.submit(self.event(datetime.now(UTC)))
        return views.action_view(host.status(), effects, host.settings)


class StoreQuery(Operation[R], frozen=True):
    """An operation that reads the past. It has a connection of its own, so it never holds up listening."""

    is_slow = True

    def read(self, store: Store, settings: Settings) -> View:
        raise NotImplementedError

    def read_file(self, database: Path, settings: Settings) -> View:
        with closing(Store(open_for_reading(database))) as store:
            return self.read(store, settings)

    def run(self, host: Host) -> View:
        return self.read_file(host.home.database, host.settings)
