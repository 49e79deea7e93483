"""Rows whose `data` column holds one of the model's types as JSON."""

import json
import sqlite3
from typing import TypeVar

from jarvis_fsm.model.plain import read_as, to_plain

T = TypeVar("T")


def put(connection: sqlite3.Connection, table: str, value: object, **columns: object) -> None:
    columns["data"] = json.dumps(to_plain(value), ensure_ascii=False)
    names, marks = ", ".join(columns), ", ".join("?" * len(columns))
    connection.execute(f"INSERT OR REPLACE INTO {table} ({names}) VALUES ({marks})", [*columns.values()])


def select(connection: sqlite3.Connection, kind: type[T], source: str, *parameters: object) -> list[T]:
    """The rows are decoded as one JSON array, which takes half the time of decoding each."""
    rows = connection.execute(f"SELECT data FROM {source}", parameters)
    return read_as(list[kind], json.loads(f"[{','.join(data for (data,) in rows)}]"))  # type: ignore[valid-type]


def on_track(track: int | None) -> str:
    """The condition that keeps a query to one track, with its AND."""
    return "" if track is None else f"AND track = {track:d}"
