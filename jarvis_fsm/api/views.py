"""The state as JSON, for `jarvis state`, the HTTP API and the dashboard."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from enum import StrEnum
from typing import Any

from jarvis_fsm import __version__
from jarvis_fsm.core.budget import Budget
from jarvis_fsm.core.effects import Effect, Log, NoteLeft, Refuse
from jarvis_fsm.core.history import History
from jarvis_fsm.core.machines.budget import has_room
from jarvis_fsm.core.machines.diagram import TABLES
from jarvis_fsm.core.machines.table import Table
from jarvis_fsm.core.meetings.finding import going_on
from jarvis_fsm.core.meetings.minutes import minutes_of, title_of, with_heading
from jarvis_fsm.core.notices.wording import notice_button, notice_text
from jarvis_fsm.core.orchestrator import Orchestrator
from jarvis_fsm.core.tasks import card_of
from jarvis_fsm.core.trace_wording import step_words
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.lesson import Lesson, LessonState
from jarvis_fsm.model.meeting import Meeting
from jarvis_fsm.model.memory import Passage
from jarvis_fsm.model.note import NO_FILE, Care
from jarvis_fsm.model.notice import Notice
from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.rules import NoticeRule
from jarvis_fsm.model.states import Account
from jarvis_fsm.model.status import RETENTION, RecallStatus
from jarvis_fsm.model.talk import Line
from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.model.timer import Timer
from jarvis_fsm.settings.load import Loaded
from jarvis_fsm.store.store import Store
from jarvis_fsm.system.language import local

View = dict[str, Any]  # a JSON object

STATE_VERSION = 1


def status_view(orchestrator: Orchestrator, loaded: Loaded, now: datetime) -> View:
    """The state without its fires, as it is with no daemon. A daemon adds what only it knows."""
    settings, mode, errors = orchestrator.settings, orchestrator.mode, loaded.errors
    typical = orchestrator.fires.typical_tokens(orchestrator.budget.standing().needed)
    held = orchestrator.retention.warning
    return {
        "v": STATE_VERSION,
        "version": __version__,
        "name": settings.rules.name,
        "day": settings.day_of(now).isoformat(),
        "now": settings.stamp(now),
        "running": False,
        "dashboard_url": None,
        "input": None,
        "second_input": None,
        "paused": orchestrator.paused,
        "meeting": _present_meeting(orchestrator, now),
        "timers": [_timer_view(timer, orchestrator) for timer in orchestrator.timers.running],
        "retention": orchestrator.retention.saved.state,
        "alerts": [{"topic": RETENTION, "text": to_plain(held)}] if held else [],
        "job_cards": [],
        "imports": [],
        "pending": [],
        "processes": {},
        "mode": {
            "state": mode.state,
            "expires_at": mode.expires_at and settings.stamp(mode.expires_at),
            "next": _next_steps("mode", mode.state),
        },
        "budget": {"account": orchestrator.account, **_budget_view(orchestrator.budget, typical)},
        "budgets": {
            account: _budget_view(budget, typical) for account, budget in orchestrator.budgets.items()
        },
        "rules": {
            "ok": not errors,
            "error": local(errors[0].text) if errors else None,
            "warnings": to_plain(loaded.warnings),
            "errors": [
                {"file": error.file, "line": error.line, "cause": to_plain(error.cause)} for error in errors
            ],
        },
        "notices": [
            _notice_view(notice, rule, orchestrator) for notice, rule in orchestrator.notices.showing()
        ],
    }


def recall_view(status: RecallStatus, store: Store) -> View:
    waiting = 0 if status.why == "off" else store.vectors.count_waiting()
    return {"recall": to_plain(replace(status, waiting=waiting))}


def todays_fires(orchestrator: Orchestrator, now: datetime) -> list[View]:
    """With any from before midnight that is still being answered."""
    settings, fires = orchestrator.settings, orchestrator.fires
    today = settings.day_of(now)
    unfinished = [fire for fire in fires.open() if settings.day_of(fire.heard_at) < today]
    return [fire_view(fire, settings) for fire in (*unfinished, *fires.on(today))]


def fire_view(fire: Fire, settings: Settings) -> View:
    card = card_of(fire)
    return {
        "id": fire.id,
        "state": fire.state,
        "label": to_plain(fire.state.label),
        "ts": settings.stamp(fire.heard_at),
        "text": fire.text,
        "request": fire.request,
        "answer": fire.answer,
        "tokens": fire.tokens,
        "over_cap": fire.over_cap,
        "dry_run": fire.account is Account.DRY_RUN,
        "prompt": fire.prompt,
        "rule": fire.rule,
        "reason": to_plain(fire.reason),
        "problem": fire.problem and {"cause": fire.problem.cause, "text": to_plain(fire.problem.text)},
        "retraction": fire.retraction,
        "parent_id": fire.parent_id,
        "line_id": fire.line_id,
        "by_request": fire.by_request,
        "task": fire.task,
        "passages": [passage_view(passage, settings) for passage in fire.passages],
        "covered": fire.covered
        and {
            "from": settings.stamp(fire.covered.start),
            "to": settings.stamp(fire.covered.end),
            "partial": card.partial,
        },
        "parts_left": card.parts_left,
        "sources": to_plain(card.sources),
        "read": card.read,
        "offer": to_plain(card.offer),
        "tag": to_plain(card.tag),
        "notes": to_plain(card.notes),
        "buttons": to_plain(card.buttons),
        "follow_up": card.follow_up,
        "retry_of": fire.retry_of
        or (None if card.follow_up else fire.parent_id),  # older stores have only that
        "teaches": fire.teaches,
        "copy": with_heading(fire, settings),
        "progress": to_plain(card.progress),
        "next": _next_steps("fire", fire.state),
        "trace": [
            {
                "ts": settings.stamp(step.at),
                "state": step.state,
                "reason": step.reason,
                "words": to_plain(step_words(fire, step)),
            }
            for step in fire.trace
        ],
    }


def passage_view(passage: Passage, settings: Settings) -> View:
    return {
        "ts": settings.stamp(passage.at),
        "text": passage.text,
        "line_ids": passage.line_ids,
        "fire_id": passage.fire_id,
    }


def line_view(line: Line, settings: Settings) -> View:
    said = line.utterance
    return {
        "id": line.id,
        "ts": settings.stamp(said.start),
        "text": said.text,
        "speaker": said.speaker,
        "source": said.source,
        "verdict": line.verdict,
        "rule": line.rule,
        "fire_id": line.fire_id,
    }


def meeting_views(history: History, meetings: Sequence[Meeting], settings: Settings) -> list[View]:
    minutes = minutes_of(history, meetings)
    return [meeting_view(history, meeting, minutes.get(meeting.id), settings) for meeting in meetings]


def one_meeting_view(history: History, meeting: Meeting, settings: Settings) -> View:
    return meeting_views(history, [meeting], settings)[0]


def meeting_view(history: History, meeting: Meeting, minutes: Fire | None, settings: Settings) -> View:
    attendance = history.meetings.attendance(meeting.span)
    return {
        "id": meeting.id,
        "title": title_of(meeting, minutes, settings),
        "start": settings.stamp(meeting.span.start),
        "end": settings.stamp(meeting.ended_at),
        "speakers": attendance.speakers,
        "lines": attendance.lines,
        "source": meeting.source,
        "imported_at": meeting.imported_at and settings.stamp(meeting.imported_at),
        "minutes_id": minutes and minutes.id,
        "note": minutes and _note_path(history, meeting, minutes),
    }


def _note_path(history: History, meeting: Meeting, minutes: Fire) -> str | None:
    """Where these minutes were last written."""
    paths = [
        note.path
        for note in history.notes.of_meeting(meeting.id)
        if note.minutes_id >= minutes.id and note.care is Care.FOLLOW and NO_FILE not in note.digests
    ]
    return paths[-1] if paths else None


def _present_meeting(orchestrator: Orchestrator, now: datetime) -> View | None:
    history, settings = orchestrator.history, orchestrator.settings
    meeting = going_on(history, settings.rules, now)
    return one_meeting_view(history, meeting, settings) if meeting else None


def lesson_views(orchestrator: Orchestrator) -> list[View]:
    """The rules that apply, are proposed or were removed, each with the lines that it came from."""
    return [
        _lesson_view(lesson, orchestrator)
        for lesson in orchestrator.lessons
        if lesson.state is not LessonState.GATHERING
    ]


def _lesson_view(lesson: Lesson, orchestrator: Orchestrator) -> View:
    stamp = orchestrator.settings.stamp
    evidence = filter(None, map(orchestrator.fires.get, lesson.evidence))
    return {
        "id": lesson.id,
        "state": lesson.state,
        "kind": lesson.kind,
        "pattern": lesson.pattern,
        "text": to_plain(lesson.kind.describe(lesson.pattern)),
        "since": stamp(lesson.since),
        "count": lesson.count,
        "applied": lesson.applied,
        "conflict": lesson.conflict,
        "evidence": [{"id": fire.id, "ts": stamp(fire.heard_at), "text": fire.text} for fire in evidence],
    }


def _timer_view(timer: Timer, orchestrator: Orchestrator) -> View:
    return {
        "id": timer.id,
        "due": orchestrator.settings.stamp(timer.due),
        "text": orchestrator.timers.subject(timer.id),
        "seconds": timer.length and timer.length.total_seconds(),
    }


def _notice_view(notice: Notice, rule: NoticeRule, orchestrator: Orchestrator) -> View:
    button = notice_button(rule, orchestrator.mode.state, orchestrator.budget)
    subject = orchestrator.timers.subject(int(notice.values["timer"])) if "timer" in notice.values else ""
    return {
        "notice": notice.id,
        "ts": orchestrator.settings.stamp(notice.at),
        "text": to_plain(notice_text(rule, {**notice.values, "subject": subject})),
        "banner": "banner" in rule.outlets,
        "button": button
        and {"label": to_plain(button.label), "page": button.page, "week": notice.values.get("week")},
    }


def action_view(status: View, effects: Sequence[Effect], settings: Settings) -> View:
    """The reply to an action: the status, with its log records and the fires and lines that it changed. Raises a refusal."""
    raise_refusal(effects)
    fires = {effect.id: effect for effect in effects if isinstance(effect, Fire)}
    return status | {
        "records": [effect.record for effect in effects if isinstance(effect, Log)],
        "fires": [fire_view(fire, settings) for fire in fires.values() if not fire.forgotten],
        "lines": [line_view(effect, settings) for effect in effects if isinstance(effect, Line)],
        "notes_left": [
            {"path": left.path, "why": left.why, "text": to_plain(left.why.describe(left.path))}
            for left in effects
            if isinstance(left, NoteLeft)
        ],
    }


def raise_refusal(effects: Sequence[Effect]) -> None:
    for effect in effects:
        if isinstance(effect, Refuse):
            raise JarvisError(effect.reason, effect.code)


def _budget_view(budget: Budget, typical_tokens: int) -> View:
    standing = budget.standing()
    return {
        "state": budget.state,
        "spent": standing.spent,
        "cap": standing.cap,
        "calls_left": budget.calls_left(typical_tokens),
        "has_room": has_room(standing),
        "stopped": to_plain(budget.why_stopped()),
        "next": _next_steps("budget", budget.state),
    }


def table_view(table: Table[Any, Any, Any]) -> View:
    from jarvis_fsm.core.machines.wording import WORDS  # `jarvis state` has no use for it

    words = WORDS[table.name]
    return {
        "title": to_plain(words.title),
        "states": table.states,
        "labels": {state: to_plain(words.states[state]) for state in table.states},
        "rows": [
            {"from": row.source, "to": row.dest, "label": row.label, "words": to_plain(words.of_row(row))}
            for row in table.rows
        ],
    }


def _next_steps(machine: str, state: StrEnum) -> list[View]:
    return [{"trigger": row.trigger, "to": row.dest} for row in TABLES[machine].exits(state)]
