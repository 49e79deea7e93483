"""The files kept beside the store for people and other programs. Each can be rebuilt from the store."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any

from jarvis_fsm.core.effects import LOG_VERSION, Effect, Erase, ForgetNotes, Log, RelabelLines, WriteReport
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.ledger import Charge
from jarvis_fsm.model.memory import ROOM
from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.states import FireState
from jarvis_fsm.model.talk import Line
from jarvis_fsm.model.week import WEEK, monday_of, week_name
from jarvis_fsm.store import jsonl
from jarvis_fsm.store.day_cards import meeting_markdown
from jarvis_fsm.store.learning_files import false_positives
from jarvis_fsm.store.reports import report_markdown
from jarvis_fsm.store.store import Store
from jarvis_fsm.store.transcript_text import transcript_record
from jarvis_fsm.system.files import write_if_changed
from jarvis_fsm.system.home import UPGRADE_BACKUP

_LEARNING = "wake_word_learning"
EXPORTED = ("action_log.jsonl", "tokens.jsonl", "transcripts", "live_meeting_*.md", _LEARNING)
_TALK, _CARDS = "transcripts/{}.jsonl", "live_meeting_{}.md"
_ZONE_REACH = (
    timedelta(-1),
    timedelta(),
    timedelta(1),
)  # a line may have been exported under another time zone


class Exports:
    """Without `scrubs`, erased talk stays in the files until someone calls `scrub`."""

    def __init__(self, folder: Path, store: Store, settings: Settings, *, scrubs: bool = True) -> None:
        self._folder, self._store, self._settings, self._scrubs = folder, store, settings, scrubs

    def update(self, effects: Iterable[Effect]) -> None:
        """Bring up to date the files that these stored effects touch."""
        effects = list(effects)
        day_of = self._settings.day_of
        if any(isinstance(effect, Log) for effect in effects):
            self._action_log()
        if any(isinstance(effect, Charge) for effect in effects):
            self._tokens()
        self._transcripts(effects)
        for day in {day_of(effect.heard_at) for effect in effects if isinstance(effect, Fire)}:
            self._meeting(day)
        if any(map(self._concerns_a_false_fire, effects)):
            self._false_positives()
        for effect in effects:
            if isinstance(effect, WriteReport):
                self.report(effect.monday)
        if self._scrubs and any(isinstance(effect, Erase | ForgetNotes) for effect in effects):
            self.scrub()

    def repair(self, this_monday: date) -> None:
        """Finish whatever a crash cut short, which can only concern the latest line, fire and week."""
        if self._scrubs:
            self.scrub()
        self._action_log()
        self._tokens()
        self._false_positives()
        self.update([*self._store.latest_lines(1), *self._store.latest_fires(set(FireState), 1)])
        last_week = this_monday - WEEK
        first = self._store.first_activity(self._settings.span_of(last_week)[0])
        if first and self._settings.day_of(first) < this_monday and not self._report_path(last_week).exists():
            self.report(last_week)

    def rebuild(self, this_monday: date) -> None:
        self.rebuild_records()
        for monday in set(map(monday_of, self._store.active_days(self._settings))) - {this_monday}:
            self.report(monday)

    def rebuild_records(self) -> None:
        """The files that hold talk or spending. A day's file goes if a change of time zone has left it nothing."""
        self._action_log(afresh=True)
        self._tokens(afresh=True)
        self._false_positives()
        active = set(self._store.active_days(self._settings))
        for day in active | self._days_with(_TALK):
            self._transcript(day, afresh=True)
        for day in active | self._days_with(_CARDS):
            self._meeting(day)

    def report(self, monday: date) -> Path:
        path = self._report_path(monday)
        write_if_changed(
            path, report_markdown(self._store, self._settings, monday, self._settings.config.language)
        )
        return path

    def scrub(self) -> None:
        """Take out of the files what has been erased from the store. The store remembers that this is owed until it is done."""
        if hours := self._store.erased_hours():
            self._drop_copies()
            self._write_again(hours)
        self._store.finish_erasing()

    def _drop_copies(self) -> None:
        """The backup from before an upgrade, and whatever a crash left in the middle of a write."""
        patterns = (UPGRADE_BACKUP, ".*.tmp", f"{_LEARNING}/**/.*.tmp")
        for path in [path for pattern in patterns for path in self._folder.glob(pattern)]:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)

    def _write_again(self, hours: Sequence[datetime]) -> None:
        reached = {self._settings.day_of(hour + reach) for hour in hours for reach in _ZONE_REACH}
        for day in reached & self._days_with(_TALK):
            self._transcript(day, afresh=True)
        for day in self._days_with(_CARDS):
            self._meeting(day)
        self._action_log(afresh=True)
        self._false_positives()

    def _days_with(self, name: str) -> set[date]:
        """The days that have a file of this name."""
        days = set()
        for path in self._folder.glob(name.format("????-??-??")):
            with suppress(ValueError):  # it is not one of ours
                days.add(date.fromisoformat(path.stem[-len("YYYY-MM-DD") :]))
        return days

    def _report_path(self, monday: date) -> Path:
        return self._folder / _LEARNING / "weekly_reports" / f"{week_name(monday)}_report.md"

    def _false_positives(self) -> None:
        write_if_changed(
            self._folder / _LEARNING / "false_positives.jsonl", false_positives(self._store, self._settings)
        )

    def _concerns_a_false_fire(self, effect: Effect) -> bool:
        """The talk after a false fire can arrive later than its retraction."""
        if isinstance(effect, Line) and effect.track == ROOM:
            since = effect.utterance.start - timedelta(seconds=self._settings.rules.learning.context_seconds)
            return any(fire.spoken_until >= since for fire in self._store.false_fires(limit=1))
        return isinstance(effect, Fire) and any(
            step.state is FireState.RETRACTED for step in effect.trace[-2:]
        )

    def _action_log(self, *, afresh: bool = False) -> None:
        jsonl.catch_up(self._folder / "action_log.jsonl", self._store.log_after, afresh=afresh)

    def _tokens(self, *, afresh: bool = False) -> None:
        def records(last_id: int) -> Iterator[tuple[int, dict[str, Any]]]:
            for seq, charge in self._store.charges_after(last_id):
                head = {"v": LOG_VERSION, "ts": self._settings.stamp(charge.at), "id": charge.fire_id}
                yield (
                    seq,
                    head
                    | {"account": charge.account, "mode": charge.mode, "tokens": charge.usage.total}
                    | to_plain(charge.usage),
                )

        jsonl.catch_up(self._folder / "tokens.jsonl", records, afresh=afresh)

    def _transcript(self, day: date, *, afresh: bool = False) -> None:
        def records(last_id: int) -> Iterator[tuple[int, dict[str, Any]]]:
            lines = self._store.lines_between(*self._settings.span_of(day), after_id=last_id)
            for line in sorted(lines, key=lambda line: line.id):  # `seq` must rise
                yield line.id, transcript_record(line, self._settings)

        jsonl.catch_up(path := self._folder / _TALK.format(day), records, afresh=afresh)
        if not path.stat().st_size:
            path.unlink()

    def _transcripts(self, effects: Sequence[Effect]) -> None:
        """New lines are appended, and a day whose lines have changed is written again."""
        day_of = self._settings.day_of
        for day in {day_of(effect.utterance.start) for effect in effects if isinstance(effect, Line)}:
            self._transcript(day)
        for span in (effect.span for effect in effects if isinstance(effect, RelabelLines)):
            lines = self._store.lines_between(span.start, span.end, track=span.track)
            for day in {day_of(line.utterance.start) for line in lines}:
                self._transcript(day, afresh=True)

    def _meeting(self, day: date) -> None:
        path, span = self._folder / _CARDS.format(day), self._settings.span_of(day)
        if fires := [fire for fire in self._store.fires_between(*span) if not fire.forgotten]:
            write_if_changed(path, meeting_markdown(day, fires, self._settings))
        else:
            path.unlink(missing_ok=True)
