"""Storing the orchestrator's effects, and reading them back as its `History`."""

import json
import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import accumulate, chain
from typing import Any, TypeVar

from jarvis_fsm.core.effects import DropMeeting, Effect, Erase, Log, RelabelLines
from jarvis_fsm.core.history import Meanings
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.fact import Fact
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.ledger import Charge, ListeningTime, SavedState
from jarvis_fsm.model.lesson import Lesson
from jarvis_fsm.model.meeting import Boundary, Meeting
from jarvis_fsm.model.memory import ROOM, Part, Passage, TimeSpan
from jarvis_fsm.model.plain import read_as
from jarvis_fsm.model.states import Account, FireState, Mode
from jarvis_fsm.model.talk import TRAIL_PAGE, Bookmark, Line, LineStart
from jarvis_fsm.model.verdict import Retraction
from jarvis_fsm.store import index, remnants
from jarvis_fsm.store.database import writing
from jarvis_fsm.store.meetings import StoredMeetings
from jarvis_fsm.store.notes.records import NoteRecords
from jarvis_fsm.store.rows import on_track, put, select
from jarvis_fsm.store.vectors import Vectors

T = TypeVar("T")

_PAST_EVERY_ID = 2**62
_STAMP_SECONDS = 0.001  # a log record's time is rounded down to this


def _fires_on(field: str) -> str:
    """The ids of the fires whose span of this name reaches from before ?2 to after ?1. It is spelled as its index is."""
    start, end = (f"julianday(json_extract(data, '$.{field}.{edge}'))" for edge in ("start", "end"))
    return (
        f"SELECT id FROM fires WHERE NOT forgotten AND {end} > julianday(?1, 'unixepoch')"
        f" AND {start} < julianday(?2, 'unixepoch')"
    )


def _widened(span: TimeSpan) -> tuple[float, float]:
    """By more than `julianday` rounds."""
    return span.start.timestamp() - 1, span.end.timestamp() + 1


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.vectors = Vectors(connection)
        self.meetings = StoredMeetings(connection)
        self.notes = NoteRecords(connection)
        self.meanings: Meanings | None = None
        # Told the ids of erased lines, by which the index of meanings clears its memory too.
        self.on_erase: Callable[[list[int]], None] | None = None

    def close(self) -> None:
        self._connection.close()

    def commit(self, effects: Iterable[Effect | Bookmark]) -> None:
        """All or nothing. Raises `WriteError`."""
        effects = list(effects)
        with writing(), self._connection:
            for effect in effects:
                self._write(effect)
            self.notes.mark_erased(effects)

    def erased_hours(self) -> list[datetime]:
        return [
            datetime.fromtimestamp(at, UTC) for (at,) in self._connection.execute("SELECT at FROM erased")
        ]

    def finish_erasing(self) -> None:
        """Call it once the exports have lost the erased talk. The store's own files lose it here."""
        if self.erased_hours():
            with writing(), self._connection:
                self._connection.execute("DELETE FROM erased")
                remnants.note(self._connection)
        remnants.clear(self._connection)

    def has_erasing_to_finish(self) -> bool:
        return bool(self.erased_hours()) or remnants.remain(self._connection)

    def _write(self, effect: Effect | Bookmark) -> None:  # noqa: C901 - one flat case for each type
        match effect:
            case SavedState():
                self._put("state", effect, key="orchestrator")
            case Bookmark():
                self._put("state", effect, key=f"bookmark {effect.path}")
                if len(effect.trail) == TRAIL_PAGE:
                    self._put("state", effect.trail, key=f"trail {effect.trail_start} {effect.path}")
            case Line(id=line_id, utterance=said, track=track):
                at = said.start.timestamp()
                self._put("lines", effect, id=line_id, spoken_at=at, track=track, speaker=said.speaker)
                index.add_line(self._connection, effect)
            case Fire():
                times = {"heard_at": effect.heard_at.timestamp(), "spoken_at": effect.spoken_at.timestamp()}
                flags = {"open": effect.open, "forgotten": effect.forgotten}
                self._put("fires", effect, id=effect.id, state=effect.state, **times, **flags)
                index.update_fire(self._connection, effect)
            case Part(span=span):
                self._put(
                    "parts",
                    effect,
                    started_at=span.start.timestamp(),
                    ended_at=span.end.timestamp(),
                    account=effect.account,
                )
            case Charge():
                at, tokens = effect.at.timestamp(), effect.usage.total
                self._put("charges", effect, at=at, account=effect.account, mode=effect.mode, tokens=tokens)
            case Fact():
                self._put("state", effect, key=f"fact {effect.id}")
            case Lesson():
                self._put("lessons", effect, id=effect.id)
            case ListeningTime():
                self._connection.execute(
                    """INSERT INTO attention VALUES (:at / 900 * 900, :listened, :deaf) ON CONFLICT (at) DO UPDATE
                    SET listened_seconds = listened_seconds + :listened, deaf_seconds = deaf_seconds + :deaf""",
                    {
                        "at": int(effect.at.timestamp()),
                        "listened": effect.listened_seconds,
                        "deaf": effect.deaf_seconds,
                    },
                )
            case Log(record):
                times = {
                    key: datetime.fromisoformat(record[key]).timestamp()
                    for key in ("ts", "spoken_at")
                    if key in record
                }
                self._put("log", record, at=times["ts"], spoken_at=times.get("spoken_at"))
            case Erase():
                self._erase(effect.span)
                self._note_erased_facts(effect)
            case Meeting():
                self.meetings.save(effect)
            case DropMeeting(meeting_id):
                self.meetings.drop(meeting_id)
            case Boundary():
                self.meetings.add_boundary(effect)
            case RelabelLines(span, old, new):
                self._relabel(span, old, new)

    def _erase(self, span: TimeSpan) -> None:
        execute, times = self._connection.execute, (span.start.timestamp(), span.end.timestamp())
        spoken = "spoken_at >= ? AND spoken_at < ?"
        lines = f"lines WHERE {spoken} {on_track(span.track)}"
        if self.on_erase:
            self.on_erase([line_id for (line_id,) in execute(f"SELECT id FROM {lines}", times)])
        index.erase_lines(self._connection, *times, span.track)
        self._drop_notes(span)
        erased = {lines: times}
        if span.has_track(ROOM):
            erased[f"log WHERE {spoken}"] = (times[0] - _STAMP_SECONDS, times[1])
        for rows, within in erased.items():
            hours = f"SELECT DISTINCT CAST(spoken_at / 3600 AS INTEGER) * 3600 FROM {rows}"
            execute(f"INSERT OR IGNORE INTO erased {hours}", within)
            execute(f"DELETE FROM {rows}", within)

    def _note_erased_facts(self, erase: Erase) -> None:
        """A fact outlasts its line, so the files may hold it when no line is left to erase."""
        for fact in () if erase.expired else self.facts():
            if fact.was_said_in(erase.span):
                hour = int(fact.at.timestamp()) // 3600 * 3600
                self._connection.execute("INSERT OR IGNORE INTO erased VALUES (?)", (hour,))

    def _drop_notes(self, span: TimeSpan) -> None:
        self._connection.execute(
            """DELETE FROM parts WHERE ended_at > :start AND started_at < :end
            AND ifnull(json_extract(data, '$.span.track') = :track, true)""",
            {"start": span.start.timestamp(), "end": span.end.timestamp(), "track": span.track},
        )

    def _relabel(self, span: TimeSpan, old: str, new: str) -> None:
        self._drop_notes(span)  # they have the old name
        for line in self.lines_between(span.start, span.end, track=span.track):
            if line.utterance.speaker == old:
                self._write(replace(line, utterance=replace(line.utterance, speaker=new)))

    def _put(self, table: str, value: object, **columns: object) -> None:
        put(self._connection, table, value, **columns)

    def _select(self, kind: type[T], source: str, *parameters: object) -> list[T]:
        return select(self._connection, kind, source, *parameters)

    def saved_state(self) -> SavedState:
        return next(iter(self._select(SavedState, "state WHERE key = 'orchestrator'")), SavedState())

    def bookmark(self, path: str) -> Bookmark | None:
        """With the whole of its trail."""
        for last in self._select(Bookmark, "state WHERE key = ?", f"bookmark {path}"):
            keys = (f"trail {start} {path}" for start in range(0, last.trail_start, TRAIL_PAGE))
            pages = (page for key in keys for page in self._select(list[str], "state WHERE key = ?", key))
            return replace(last, trail=(*chain.from_iterable(pages), *last.trail), trail_start=0)
        return None

    def bookmarks(self) -> list[Bookmark]:
        return self._select(Bookmark, "state WHERE key GLOB 'bookmark *'")

    def fire(self, fire_id: int) -> Fire | None:
        return next(iter(self._select(Fire, "fires WHERE id = ?", fire_id)), None)

    def lessons(self) -> list[Lesson]:
        return self._select(Lesson, "lessons ORDER BY id")

    def facts(self) -> list[Fact]:
        return self._select(Fact, "state WHERE key GLOB 'fact *'")

    def false_fires(self, limit: int = -1) -> list[Fire]:
        """The latest `limit`, oldest first."""
        where = "state = 'retracted' AND NOT forgotten AND json_extract(data, '$.retraction') = ?"
        return self._select(
            Fire, f"fires WHERE {where} ORDER BY id DESC LIMIT ?", Retraction.FALSE_FIRE, limit
        )[::-1]

    def attention_between(self, start: datetime, end: datetime) -> tuple[float, float]:
        """Seconds listened, and seconds deaf."""
        query = "SELECT total(listened_seconds), total(deaf_seconds) FROM attention WHERE at >= ? AND at < ?"
        listened, deaf = self._connection.execute(query, (start.timestamp(), end.timestamp())).fetchone()
        return listened, deaf

    def open_fires(self) -> list[Fire]:
        return self._select(Fire, "fires WHERE open")

    def posted_fires(self, task: str, since: datetime) -> list[Fire]:
        where = "state = 'posted' AND NOT forgotten AND json_extract(data, '$.task') = ? AND heard_at >= ?"
        return self._select(Fire, f"fires WHERE {where} ORDER BY heard_at, id", task, since.timestamp())

    def remembered_fires(self) -> list[Fire]:
        return self._select(Fire, "fires WHERE NOT forgotten")

    def latest_fires(self, states: Collection[FireState], limit: int) -> list[Fire]:
        marks = ", ".join("?" * len(states))
        return self._select(
            Fire, f"fires WHERE state IN ({marks}) AND NOT forgotten ORDER BY id DESC LIMIT ?", *states, limit
        )

    def fires_before(self, states: Collection[FireState], at: datetime, limit: int) -> list[Fire]:
        where = f"state IN ({', '.join('?' * len(states))}) AND spoken_at <= ? AND NOT forgotten"
        return self._select(
            Fire,
            f"fires WHERE {where} ORDER BY spoken_at DESC, id DESC LIMIT ?",
            *states,
            at.timestamp(),
            limit,
        )

    def fires_between(self, start: datetime, end: datetime) -> list[Fire]:
        fires = self._select(
            Fire, "fires WHERE heard_at >= ? AND heard_at < ?", start.timestamp(), end.timestamp()
        )
        return sorted(fires, key=lambda fire: fire.id)

    def minutes_covering(self, span: TimeSpan) -> list[Fire]:
        """The posted minutes of any of this time, on whatever track."""
        where = f"id IN ({_fires_on('covered')}) AND +state = 'posted' AND json_extract(data, '$.task') = 'minutes'"
        return self._select(Fire, f"fires WHERE {where}", *_widened(span))

    def fires_around(self, span: TimeSpan, until: datetime) -> list[Fire]:
        """Those that rest on any of this time, on whatever track, or were spoken from its start `until` then. Oldest first."""
        spoken = "SELECT id FROM fires WHERE NOT forgotten AND spoken_at BETWEEN ?1 AND ?3"
        ids = " UNION ALL ".join((_fires_on("covered"), _fires_on("about"), spoken))
        return self._select(
            Fire, f"fires WHERE id IN ({ids}) ORDER BY id", *_widened(span), until.timestamp()
        )

    def latest_lines(self, limit: int, before_id: int | None = None) -> list[Line]:
        return self._select(
            Line, "lines WHERE id < ? ORDER BY id DESC LIMIT ?", before_id or _PAST_EVERY_ID, limit
        )

    def has_more_talk_than(self, characters: int) -> bool:
        query = "SELECT length(json_extract(data, '$.utterance.text')) FROM lines"
        with closing(self._connection.execute(query)) as lengths:
            return any(total > characters for total in accumulate(length for (length,) in lengths))

    def line(self, line_id: int) -> Line | None:
        return next(iter(self._select(Line, "lines WHERE id = ?", line_id)), None)

    def lines_before(
        self, at: datetime, limit: int, line_id: int | None = None, *, track: int | None = None
    ) -> list[Line]:
        source = (
            f"lines WHERE (spoken_at, id) < (?, ?) {on_track(track)} ORDER BY spoken_at DESC, id DESC LIMIT ?"
        )
        return self._select(Line, source, at.timestamp(), line_id or _PAST_EVERY_ID, limit)

    def lines_between(
        self, start: datetime, end: datetime, after_id: int = 0, *, track: int | None = None
    ) -> list[Line]:
        """In the order that they were spoken. The unary plus picks the index: by id when catching up, else by time."""
        where = (
            f"+spoken_at >= ? AND +spoken_at < ? AND id > ? {on_track(track)} ORDER BY +spoken_at, id"
            if after_id
            else f"spoken_at >= ? AND spoken_at < ? AND +id > ? {on_track(track)} ORDER BY spoken_at, id"
        )
        return self._select(Line, f"lines WHERE {where}", start.timestamp(), end.timestamp(), after_id)

    def line_starts(self, start: datetime, end: datetime) -> list[LineStart]:
        rows = self._connection.execute(
            "SELECT id, track, spoken_at FROM lines WHERE spoken_at >= ? AND spoken_at < ? ORDER BY spoken_at, id",
            (start.timestamp(), end.timestamp()),
        )
        return [LineStart(line_id, track, datetime.fromtimestamp(at, UTC)) for line_id, track, at in rows]

    def page_of_lines(self, span: TimeSpan, offset: int, limit: int) -> list[Line]:
        where = (
            f"spoken_at >= ? AND spoken_at < ? {on_track(span.track)} ORDER BY spoken_at, id LIMIT ? OFFSET ?"
        )
        return self._select(
            Line, f"lines WHERE {where}", span.start.timestamp(), span.end.timestamp(), limit, offset
        )

    def lines_around(
        self, line: Line, span: TimeSpan, before: int, after: int
    ) -> tuple[list[Line], list[Line]]:
        """Those of the span that were spoken before a line and after it, each the nearest first."""
        at, lines = line.utterance.start.timestamp(), f"lines WHERE true {on_track(span.track)} AND"
        earlier = (
            f"{lines} spoken_at >= ? AND (spoken_at, id) < (?, ?) ORDER BY spoken_at DESC, id DESC LIMIT ?"
        )
        later = f"{lines} spoken_at < ? AND (spoken_at, id) > (?, ?) ORDER BY spoken_at, id LIMIT ?"
        return (
            self._select(Line, earlier, span.start.timestamp(), at, line.id, before),
            self._select(Line, later, span.end.timestamp(), at, line.id, after),
        )

    def lines_as_stored(self, span: TimeSpan, first_id: int, limit: int, *, last: int = 0) -> list[Line]:
        """By id, from `first_id` on, and with `last` from no earlier than that many before the end."""
        ids = (
            f"SELECT id FROM lines WHERE spoken_at >= ? AND spoken_at < ? AND +id >= ? {on_track(span.track)}"
        )
        ending = f"SELECT id FROM ({ids} ORDER BY +id DESC LIMIT {last:d})" if last else ids
        source = f"lines WHERE id IN ({ending} ORDER BY +id LIMIT ?) ORDER BY id"
        return self._select(Line, source, span.start.timestamp(), span.end.timestamp(), first_id, limit)

    def last_lines_between(
        self, start: datetime, end: datetime, limit: int, before_id: int | None, track: int | None = None
    ) -> list[Line]:
        """A page of the transcript, oldest first. It ends before the line `before_id`, or else at `end`."""
        anchor = self.line(before_id) if before_id else None
        if anchor and anchor.utterance.start < end:
            latest = self.lines_before(anchor.utterance.start, limit, anchor.id, track=track)
        else:
            latest = self.lines_before(end - timedelta(microseconds=1), limit, track=track)
        wanted = (line for line in reversed(latest) if line.utterance.start >= start)
        return [line for line in wanted if anchor or not before_id or line.id < before_id]

    def find(self, words: Sequence[Sequence[str]], span: TimeSpan, limit: int) -> list[int]:
        return index.find(self._connection, words, span, limit)

    def find_all(self, words: Sequence[Sequence[str]], span: TimeSpan, below: int | None) -> Iterator[int]:
        return index.find_all(self._connection, words, span, below)

    def lines_with(self, words: Sequence[str], span: TimeSpan, limit: int) -> list[int]:
        return index.lines_with(self._connection, words, span, limit)

    def passage(self, entry: int) -> Passage:
        is_answer, source = index.source_of(self._connection, entry)
        if is_answer:
            (fire,) = self._select(Fire, "fires WHERE id = ?", source)
            return Passage(fire.heard_at, f"Q: {fire.request}\nA: {fire.answer}", fire_id=fire.id)
        (line,) = self._select(Line, "lines WHERE id = ?", source)
        return Passage(line.utterance.start, line.utterance.labelled, (line.id,))

    def parts_within(self, span: TimeSpan, account: Account) -> list[Part]:
        where = "started_at >= ? AND ended_at <= ? AND account = ?"
        return self._select(
            Part, f"parts WHERE {where}", span.start.timestamp(), span.end.timestamp(), account
        )

    def spent_between(self, account: Account, start: datetime, end: datetime) -> dict[Mode, int]:
        rows = self._connection.execute(
            "SELECT mode, sum(tokens) FROM charges WHERE account = ? AND at >= ? AND at < ? GROUP BY mode",
            (account, start.timestamp(), end.timestamp()),
        )
        return {Mode(mode): tokens for mode, tokens in rows}

    def charges_after(self, last_id: int) -> Iterator[tuple[int, Charge]]:
        for row_id, data in self._connection.execute(
            "SELECT id, data FROM charges WHERE id > ? ORDER BY id", (last_id,)
        ):
            yield row_id, read_as(Charge, json.loads(data))

    def log_after(self, last_id: int) -> Iterator[tuple[int, dict[str, Any]]]:
        for row_id, data in self._connection.execute(
            "SELECT id, data FROM log WHERE id > ? ORDER BY id", (last_id,)
        ):
            yield row_id, json.loads(data)

    def active_days(self, settings: Settings, track: int | None = None) -> Iterator[date]:
        """The days that have a line or a fire, oldest first."""
        since = datetime(1900, 1, 1, tzinfo=UTC)
        while first := self.first_activity(since, track):
            yield (day := settings.day_of(first))
            since = settings.span_of(day)[1]

    def first_activity(self, since: datetime, track: int | None = None) -> datetime | None:
        """The earliest line or fire from `since` on."""
        (first,) = self._connection.execute(
            f"""SELECT min(at) FROM (
                SELECT min(spoken_at) AS at FROM lines WHERE spoken_at >= :since {on_track(track)}
                UNION ALL SELECT min(heard_at) FROM fires WHERE heard_at >= :since AND NOT forgotten)""",
            {"since": since.timestamp()},
        ).fetchone()
        return None if first is None else datetime.fromtimestamp(first, UTC)
