"""What the dashboard asks about the past. Each query has its own connection, so it can run beside the event loop."""

from collections.abc import Callable, Mapping
from contextlib import closing
from datetime import UTC, date, datetime
from itertools import islice
from pathlib import Path

from jarvis_fsm.api.views import View, fire_view, line_view, passage_view
from jarvis_fsm.core.fires import no_such_fire
from jarvis_fsm.hearing.terms import runs
from jarvis_fsm.model.config import LONG_AGO, Settings
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.talk import YEARS
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.model.week import WEEK, monday_of, parse_week, week_name
from jarvis_fsm.store.database import open_for_reading
from jarvis_fsm.store.reports import report_markdown, week_figures
from jarvis_fsm.store.store import Store

Parameters = Mapping[str, str]

_LINES_PER_PAGE = 200
_CHARTED_WEEKS = 8
_RESULTS, _SPARE, _LONGEST_QUERY = 50, 20, 200
_FAR_AHEAD = datetime(YEARS.stop, 1, 1, tzinfo=UTC)


def ask_store(database: Path, settings: Settings, name: str, parameters: Parameters) -> View:
    with closing(Store(open_for_reading(database))) as store:
        return STORE_QUERIES[name](store, settings, parameters)


def _fires(store: Store, settings: Settings, parameters: Parameters) -> View:
    fires = store.fires_between(*_span(settings, parameters))
    return {"fires": [fire_view(fire, settings) for fire in fires if not fire.forgotten]}


def _lines(store: Store, settings: Settings, parameters: Parameters) -> View:
    before = _whole_number(parameters, "before")
    lines = store.last_lines_between(*_span(settings, parameters), _LINES_PER_PAGE + 1, before or None)
    return {
        "lines": [line_view(line, settings) for line in lines[-_LINES_PER_PAGE:]],
        "more": len(lines) > _LINES_PER_PAGE,
    }


def _search(store: Store, settings: Settings, parameters: Parameters) -> View:
    """Every word must be there. The index has the pieces of 「A案」 apart, so such a word is checked again whole."""
    words, limit = (
        parameters.get("q", "")[:_LONGEST_QUERY].split(),
        _whole_number(parameters, "limit") or _RESULTS,
    )
    if not any(map(runs, words)):
        raise JarvisError(Text("Give a word to search for.", "検索する言葉を指定してください。"))
    start, end = _span(settings, parameters) if "day" in parameters else (LONG_AGO, _FAR_AHEAD)
    span = TimeSpan(max(start, settings.kept_since(datetime.now(UTC))), end)
    mixed = ["".join(runs(word)) for word in words if len(runs(word)) > 1]
    entries = store.find([[word] for word in words if runs(word)], span, limit * (_SPARE if mixed else 1))
    found = (
        one for one in map(store.passage, entries) if all(word in "".join(runs(one.text)) for word in mixed)
    )
    return {"results": [passage_view(passage, settings) for passage in islice(found, limit)]}


def _fire(store: Store, settings: Settings, parameters: Parameters) -> View:
    fire = store.fire(fire_id := _whole_number(parameters, "id"))
    if fire is None or fire.forgotten:
        raise JarvisError(no_such_fire(fire_id))
    return fire_view(fire, settings)


def _whole_number(parameters: Parameters, key: str) -> int:
    text = parameters.get(key, "0")
    if not (text.isdecimal() and len(text) < 16):
        raise JarvisError(Text(f"“{key}” must be a whole number.", f"「{key}」には整数を指定してください。"))
    return int(text)


def _days(store: Store, settings: Settings, parameters: Parameters) -> View:
    return {"days": [day.isoformat() for day in store.active_days(settings)]}


def _weeks(store: Store, settings: Settings, parameters: Parameters) -> View:
    mondays = [monday_of(_today(settings)) - back * WEEK for back in reversed(range(_CHARTED_WEEKS))]
    return {
        "weeks": [
            {"week": week_name(monday)} | to_plain(week_figures(store, settings, monday))
            for monday in mondays
        ]
    }


def _report(store: Store, settings: Settings, parameters: Parameters) -> View:
    monday = parse_week(parameters.get("week", str(_today(settings))))
    markdown = report_markdown(store, settings, monday, "ja" if parameters.get("language") == "ja" else "en")
    return {"week": week_name(monday), "markdown": markdown}


def _today(settings: Settings) -> date:
    return settings.day_of(datetime.now(UTC))


def _span(settings: Settings, parameters: Parameters) -> tuple[datetime, datetime]:
    try:
        return settings.span_of(date.fromisoformat(parameters.get("day", str(_today(settings)))))
    except (ValueError, OverflowError):
        raise JarvisError(
            Text("“day” must be a date such as 2026-05-05.", "「day」は 2026-05-05 の形で指定してください。")
        ) from None


STORE_QUERIES: dict[str, Callable[[Store, Settings, Parameters], View]] = {
    "fires": _fires,
    "lines": _lines,
    "fire": _fire,
    "search": _search,
    "days": _days,
    "weeks": _weeks,
    "report": _report,
}
