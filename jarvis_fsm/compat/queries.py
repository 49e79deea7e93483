"""The released table of queries, over the declarations in `api.queries`."""

from collections.abc import Callable, Mapping
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from jarvis_fsm.api.operation import StoreQuery
from jarvis_fsm.api.routes import OPERATIONS
from jarvis_fsm.api.views import View
from jarvis_fsm.model.config import Settings
from jarvis_fsm.store.database import open_for_reading
from jarvis_fsm.store.store import Store

Parameters = Mapping[str, str]


def ask_store(database: Path, settings: Settings, name: str, parameters: Parameters) -> View:
    with closing(Store(open_for_reading(database))) as store:
        return STORE_QUERIES[name](store, settings, parameters)


def _read(kind: type[StoreQuery[Any]], store: Store, settings: Settings, parameters: Parameters) -> View:
    return kind.from_known_keys(parameters, strict=False).read(store, settings)


STORE_QUERIES: dict[str, Callable[[Store, Settings, Parameters], View]] = {
    kind.route: partial(_read, kind) for kind in OPERATIONS.values() if issubclass(kind, StoreQuery)
}
