"""The API's JSON as a page shows it: without what a model has no use for, and with a bound on every name."""

from datetime import datetime
from itertools import accumulate

from jarvis_fsm.api.views import View
from jarvis_fsm.mcp.pages import Entry, shortened, size

_NAME_BYTES = 800  # a title or a name of 200 Japanese characters is whole
_SPEAKERS_BYTES = 1_200


def meeting(view: View) -> Entry:
    names = [_name(name) for name in view["speakers"]]
    shown = sum(total <= _SPEAKERS_BYTES for total in accumulate(size(name) + len(",") for name in names))
    fields = {
        "id": view["id"],
        "title": _name(view["title"]),
        "start": view["start"],
        "end": view["end"],
        "speakers": names[:shown],
        "more_speakers": len(names) - shown or None,
        "lines": view["lines"],
        "has_minutes": view["minutes_id"] is not None,
    }
    return Entry((_second(view["start"]), view["id"]), _given(fields))


def line(view: View, meeting_id: int) -> Entry:
    speaker = view["speaker"] and _name(view["speaker"])
    local_time = view["ts"][: len("2026-05-05T10:00:00")]
    return Entry(
        (meeting_id, view["id"]), _given({"ts": local_time, "speaker": speaker, "text": view["text"]})
    )


def match(view: View) -> Entry:
    """Its key is in the order of `store/index.py`."""
    line_id = next(iter(view["line_ids"]), None)
    fields = {
        "ts": view["ts"],
        "kind": "talk" if line_id else "answer",
        "meeting": view["meeting"],
        "line": line_id,
        "text": view["text"],
    }
    return Entry((_second(view["ts"]), line_id * 2 if line_id else view["fire_id"] * 2 + 1), _given(fields))


def task(view: View) -> Entry:
    """The key puts the meeting that was stored last first, and its tasks in their order."""
    meeting_id, number = map(int, view["id"].split("-"))
    names = {key: view[key] and _name(view[key]) for key in ("owner", "due")}
    return Entry((-meeting_id, number), _given(view | names))


def _name(text: str) -> str:
    return shortened(text, _NAME_BYTES)


def _second(stamp: str) -> int:
    return int(datetime.fromisoformat(stamp).timestamp())


def _given(fields: View) -> View:
    return {key: value for key, value in fields.items() if value is not None}
