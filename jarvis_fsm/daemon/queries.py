"""What the dashboard asks about the past. Each query has its own connection, so it can run beside the event loop."""

from collections.abc import Callable, Mapping
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path

from jarvis_fsm.daemon.views import fire_view, line_view
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.model.week import WEEK, monday_of, parse_week, week_name
from jarvis_fsm.store.database import open_for_reading
from jarvis_fsm.store.reports import report_markdown, week_figures
from jarvis_fsm.store.store import Store
from jarvis_fsm.web.feed import View

Parameters = Mapping[str, str]

_LINES_PER_PAGE = 200
_CHARTED_WEEKS = 8


def ask_store(database: Path, settings: Settings, name: str, parameters: Parameters) -> View:
    with closing(Store(open_for_reading(database))) as store:
        return STORE_QUERIES[name](store, settings, parameters)


def _fires(store: Store, settings: Settings, parameters: Parameters) -> View:
    fires = store.fires_between(*_span(settings, parameters))
    return {"fires": [fire_view(fire, settings) for fire in fires if not fire.forgotten]}


def _lines(store: Store, settings: Settings, parameters: Parameters) -> View:
    before = parameters.get("before", "0")
    if not (before.isdecimal() and len(before) < 18):
        raise JarvisError(
            Text("“before” must be the id of a line.", "「before」には発話の id を指定してください。")
        )
    lines = store.last_lines_between(*_span(settings, parameters), _LINES_PER_PAGE + 1, int(before) or None)
    return {
        "lines": [line_view(line, settings) for line in lines[-_LINES_PER_PAGE:]],
        "more": len(lines) > _LINES_PER_PAGE,
    }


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
    "days": _days,
    "weeks": _weeks,
    "report": _report,
}
