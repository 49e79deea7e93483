"""What a person can find out from Jarvis. None of these changes anything."""

from datetime import UTC, date, datetime
from itertools import islice

from jarvis_fsm import hearing
from jarvis_fsm.api import results, views
from jarvis_fsm.api.fields import Count, Cursor, Day, Flag, Instant, String, Words
from jarvis_fsm.api.kept import Kept
from jarvis_fsm.api.operation import Host, Operation, StoreQuery
from jarvis_fsm.api.views import View
from jarvis_fsm.core.fires import no_such_fire
from jarvis_fsm.core.machines.diagram import TABLES
from jarvis_fsm.hearing.view import verdict_view
from jarvis_fsm.model.config import FAR_AHEAD, LONG_AGO, Settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.memory import ROOM, Passage, TimeSpan
from jarvis_fsm.model.plain import read_as, to_plain
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.model.week import WEEK, monday_of, parse_week, week_name
from jarvis_fsm.store.reports import report_markdown, week_figures
from jarvis_fsm.store.store import Store

_LINES_PER_PAGE = 200
_CHARTED_WEEKS = 8
_RESULTS, _LONGEST_QUERY = 50, 200


class GetState(Operation[results.State], frozen=True):
    """The machines, problems and notices, and today's fires."""

    route = "state"

    def run(self, host: Host) -> View:
        return host.state()


class Explain(Operation[results.Explanation], frozen=True):
    """The verdict on a line, and why."""

    route = "explain"
    method = "POST"  # talk stays out of URLs
    text: Words

    def run(self, host: Host) -> View:
        from jarvis_fsm.hearing.mending import mended_words  # slow to import

        judge = hearing.Judge(host.orchestrator.settings.rules)
        return verdict_view(self.text, judge(mended_words(judge, self.text)[0]))


class ListRules(Operation[list[results.LearnedRule]], frozen=True):
    """The learned, proposed and removed rules."""

    route = "rules"

    def run(self, host: Host) -> View:
        return {"rules": views.lesson_views(host.orchestrator)}

    def result(self, view: View) -> list[results.LearnedRule]:
        return read_as(list[results.LearnedRule], view["rules"])


class ListMachines(Operation[View], frozen=True):
    """Each machine's table."""

    route = "machines"

    def run(self, host: Host) -> View:
        return {name: views.table_view(table) for name, table in TABLES.items()}


class Doctor(Operation[View], frozen=True):
    """The `checks` of everything that Jarvis needs, and whether the `daemon` made them."""

    route = "doctor"

    async def run(self, host: Host) -> View:
        from jarvis_fsm.api.checks import examine, examine_stopped

        daemon = host.daemon
        checks = await (examine(host.home, host.loaded, daemon) if daemon else examine_stopped(host.home))
        return {"daemon": daemon is not None, "checks": to_plain(checks)}


class ListFires(StoreQuery[list[results.Card]], frozen=True):
    """A day's fires, by default today's."""

    route = "fires"
    day: Day | None = None

    def read(self, store: Store, settings: Settings) -> View:
        fires = store.fires_between(*settings.span_of(self.day or _today(settings)))
        return {"fires": [views.fire_view(fire, settings) for fire in fires if not fire.forgotten]}

    def result(self, view: View) -> list[results.Card]:
        return read_as(list[results.Card], view["fires"])


class GetFire(StoreQuery[results.Card], frozen=True):
    """One fire."""

    route = "fire"
    id: Count

    def read(self, store: Store, settings: Settings) -> View:
        fire = store.fire(self.id)
        if fire is None or fire.forgotten:
            raise JarvisError(no_such_fire(self.id), ErrorCode.NOT_FOUND)
        return views.fire_view(fire, settings)


class ListLines(StoreQuery[results.TranscriptPage], frozen=True):
    """The last page of a day's transcript, or the page that ends just `before` a line's id."""

    route = "lines"
    day: Day | None = None
    before: Count = 0
    imports: Flag = True

    def read(self, store: Store, settings: Settings) -> View:
        start, end = settings.span_of(self.day or _today(settings))
        track = None if self.imports else ROOM
        lines = store.last_lines_between(start, end, _LINES_PER_PAGE + 1, self.before or None, track)
        return {
            "lines": [views.line_view(line, settings) for line in lines[-_LINES_PER_PAGE:]],
            "more": len(lines) > _LINES_PER_PAGE,
        }


class Search(StoreQuery[list[results.Match]], frozen=True):
    """The lines and answers that have every word of `q`, newest first. `until` is taken to the second.

    If there are `more`, the reply's `next` is the `after` of the next page.
    """

    route = "search"
    q: String = ""
    day: Day | None = None
    limit: Count = _RESULTS
    until: Instant | None = None
    after: Cursor | None = None

    def read(self, store: Store, settings: Settings) -> View:
        from jarvis_fsm.hearing.terms import holds, runs, search_words  # slow to import

        words, limit = search_words(self.q[:_LONGEST_QUERY]), self.limit or _RESULTS
        if not words:
            raise JarvisError(
                Text("Give a word to search for.", "検索する言葉を指定してください。"), ErrorCode.BAD_INPUT
            )
        start, end = settings.span_of(self.day) if self.day else (LONG_AGO, FAR_AHEAD)
        span = TimeSpan(start, min(end, self.until or end))
        # The index holds the pieces of a word such as 「A案」 apart, so each hit is checked for the whole word.
        mixed = [word for word in words if len(runs(word)) > 1]
        entries = store.find_all([[word] for word in words], span, int(self.after) if self.after else None)
        passages = ((entry, store.passage(entry)) for entry in entries)
        kept = Kept(store, settings)
        hits = (
            (entry, view)
            for entry, passage in passages
            if all(holds(passage.text, word) for word in mixed)
            and (view := _hit(store, kept, settings, passage))
        )
        found = list(islice(hits, limit + 1))
        more = len(found) > limit
        following = str(found[limit - 1][0]) if more else None
        return {"results": [view for _, view in found[:limit]], "more": more, "next": following}

    def result(self, view: View) -> list[results.Match]:
        return read_as(list[results.Match], view["results"])


class ListDays(StoreQuery[View], frozen=True):
    """The days that have any talk or fires."""

    route = "days"
    imports: Flag = True

    def read(self, store: Store, settings: Settings) -> View:
        days = store.active_days(settings, None if self.imports else ROOM)
        return {"days": [day.isoformat() for day in days]}


class ListWeeks(StoreQuery[View], frozen=True):
    """The figures of the last eight weeks."""

    route = "weeks"

    def read(self, store: Store, settings: Settings) -> View:
        mondays = [monday_of(_today(settings)) - back * WEEK for back in reversed(range(_CHARTED_WEEKS))]
        return {"weeks": [figures_view(store, settings, monday) for monday in mondays]}


class GetReport(StoreQuery[View], frozen=True):
    """A week's report as Markdown, by default this week's so far."""

    route = "report"
    week: String | None = None
    language: String = "en"

    def read(self, store: Store, settings: Settings) -> View:
        return report_view(store, settings, monday_named(self.week, settings), self.language)


def _hit(store: Store, kept: Kept, settings: Settings, passage: Passage) -> View | None:
    """None for talk that has expired, even before a daemon has erased it."""
    from jarvis_fsm.api.markdown_dialect import plain_text  # slow to import

    fire = store.fire(passage.fire_id) if passage.fire_id else None
    line = store.line(passage.line_ids[0]) if passage.line_ids else None
    if fire and kept.has(fire):
        meeting = kept.meeting_of_fire(fire)
        plain = passage.text.removesuffix(fire.answer) + plain_text(fire.answer, with_code=True)
    elif line and kept.has_line(line):
        meeting, plain = kept.meeting_of(line), passage.text
    else:
        return None
    day = settings.day_of(passage.at).isoformat()
    return views.passage_view(passage, settings) | {
        "meeting": meeting and meeting.id,
        "plain": plain,
        "day": day,
    }


def monday_named(week: str | None, settings: Settings) -> date:
    """The start of a week such as 2026-W19, by default this one."""
    return monday_of(_today(settings)) if week is None else parse_week(week)


def figures_view(store: Store, settings: Settings, monday: date) -> View:
    return {"week": week_name(monday), **to_plain(week_figures(store, settings, monday))}


def report_view(store: Store, settings: Settings, monday: date, language: str) -> View:
    markdown = report_markdown(store, settings, monday, "ja" if language == "ja" else "en")
    return {"week": week_name(monday), "markdown": markdown}


def _today(settings: Settings) -> date:
    return settings.day_of(datetime.now(UTC))
