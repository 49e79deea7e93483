"""The orchestrator: an event and the time go in, and effects come out."""

from dataclasses import replace
from datetime import datetime
from typing import assert_never

from jarvis_fsm.core import events
from jarvis_fsm.core.answering import Answering
from jarvis_fsm.core.budget import Budget
from jarvis_fsm.core.context import Context
from jarvis_fsm.core.effects import Effect, ForgetNotes, RebuildExports
from jarvis_fsm.core.erasing.forgetting import Forgetting
from jarvis_fsm.core.erasing.retention import Retention
from jarvis_fsm.core.facts.remembering import Remembering
from jarvis_fsm.core.fires import Fires
from jarvis_fsm.core.history import History
from jarvis_fsm.core.learning.evidence import Learning
from jarvis_fsm.core.learning.lessons import Lessons
from jarvis_fsm.core.learning.weeks import Weeks
from jarvis_fsm.core.listening.calls import Calls
from jarvis_fsm.core.listening.retracting import Retracting
from jarvis_fsm.core.listening.utterances import Listening
from jarvis_fsm.core.machines import lesson
from jarvis_fsm.core.meetings.changing import rename_speaker, require_meeting
from jarvis_fsm.core.meetings.grouping import Grouping
from jarvis_fsm.core.meetings.importing import Importing
from jarvis_fsm.core.meetings.todos import tick
from jarvis_fsm.core.mode import CurrentMode
from jarvis_fsm.core.notices.episodes import Notices
from jarvis_fsm.core.notices.wording import notice_button
from jarvis_fsm.core.recall.meeting import last_meeting
from jarvis_fsm.core.timers.ringing import Timers
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.fire import TaskName
from jarvis_fsm.model.ledger import ListeningTime, SavedBudget, SavedState
from jarvis_fsm.model.meeting import Meeting
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.states import Account, BudgetState, Mode
from jarvis_fsm.model.text import Text

# Lifting the budget by one of these answers the blocked calls. Whoever lifts it aloud will ask again aloud.
_CLICKS = (events.ChooseMode, events.ResumeBudget, events.CloseNotice)


class Orchestrator:
    """Built from the history alone, so a restart is the same as carrying on.

    The caller stores each event's effects before it hands in the next event.
    """

    def __init__(self, settings: Settings, history: History, now: datetime) -> None:
        self._saved = saved = history.saved_state()
        self._context = context = Context(settings, history, now, now, saved.account)
        self.mode = CurrentMode(context, saved)
        self.budgets = {
            account: Budget(context, self.mode, account, saved.budgets.get(account, SavedBudget()))
            for account in Account
        }
        self.fires = Fires(context, self.mode, saved.last_fire_id)
        self.lessons = Lessons(context)
        self.notices = Notices(context, self.fires, self.mode, lambda: self.budget, saved.notices)
        self.timers = Timers(context, self.fires, saved.timers, self.notices.review)
        self.weeks = Weeks(context, saved.monday)
        self._learning = Learning(context, self.fires, self.lessons)
        self._answering = Answering(context, self.fires, self.mode, self.budgets)
        self._retracting = Retracting(context, self.fires, self._answering)
        self._forgetting = Forgetting(context, self.fires, self.lessons, self._retracting)
        self.retention = Retention(context, self._forgetting, saved)
        self._grouping = Grouping(context)
        self._remembering = Remembering(context, self.fires)
        self._calls = Calls(context, self.fires, self._answering)
        self._listening = Listening(
            context,
            self.fires,
            self._calls,
            self._answering,
            self._retracting,
            self._choose_mode,
            saved,
        )
        self._importing = Importing(context, self._listening.record)

    @property
    def settings(self) -> Settings:
        return self._context.settings

    @property
    def history(self) -> History:
        return self._context.history

    @property
    def account(self) -> Account:
        return self._context.account

    @property
    def paused(self) -> bool:
        return self._listening.paused

    @property
    def budget(self) -> Budget:
        return self.budgets[self.account]

    def next_deadline(self) -> datetime:
        """When `Tick` is next worth sending. There is always a midnight."""
        midnights = (budget.midnight for budget in self.budgets.values())
        others = (
            part.deadline
            for part in (self._calls, self._answering, self.notices, self.timers, self.retention)
        )
        return min(filter(None, (*midnights, self.mode.expires_at, *others)))

    def handle(self, event: events.Event, now: datetime) -> list[Effect]:
        context = self._context
        context.effects, context.horizon = [], now
        self.fires.release_settled()
        while (due := self.next_deadline()) < now:
            self._catch_up(due)
        self._catch_up(now)
        was_exhausted = self.budget.state is BudgetState.EXHAUSTED
        self._apply(event)
        if was_exhausted and self.budget.state is not BudgetState.EXHAUSTED and isinstance(event, _CLICKS):
            self._answering.answer_blocked()
        self._do_instant_tasks()
        self._remembering.review()
        self._grouping.review()
        self._learning.review()
        self._catch_up(now)
        self._answering.start_next()
        self.notices.review()
        self._save()
        return context.effects

    def _catch_up(self, now: datetime) -> None:
        self._context.now = now
        self.lessons.reconcile()
        mode = self.mode.state
        self.mode.catch_up()
        for budget in self.budgets.values():
            budget.catch_up()
            if self.mode.state is not mode:
                budget.review("mode")
        self._calls.catch_up()
        self._do_instant_tasks()
        self.timers.catch_up()
        self._answering.catch_up()
        self._importing.catch_up()
        self.retention.catch_up()
        self.weeks.catch_up()
        self.notices.review()

    def _do_instant_tasks(self) -> None:
        while self._answering.do_next_instant():
            while self._context.follow_ups:
                self._apply(self._context.follow_ups.pop(0))

    def _apply(self, event: events.Event) -> None:  # noqa: C901 - one flat case for each event
        match event:
            case events.Tick():
                pass
            case events.Started(account, attended):
                self._context.account, self._context.attended = account, attended
                self._answering.serving = True
                self._reload_budgets()
            case events.Stopping():
                self._answering.serving = self._context.attended = False
                self._answering.stop()
            case events.SettingsChanged(settings):
                self._context.settings = settings
                self.retention.reload()
                self._reload_budgets()
            case events.Heard(utterance):
                if not self._forgetting.covers(utterance):
                    self._listening.hear(utterance)
            case events.Transcribing(since):
                self._calls.transcribing_since = since
            case events.SpeechLost(start, end, source):
                self._listening.mark_gap(start, end, source)
            case events.InputEnded():
                self._calls.stop_waiting()
            case events.Typed(text, None):
                self._listening.read(text)
            case events.AnswerThis(fire_id):
                if fire := self.fires.require(fire_id):
                    self._answering.answer_this(fire)
            case events.AnswerLine(line_id):
                self._answer_line(line_id)
            case events.AcceptRule(rule):
                self.lessons.decide(rule, lesson.Trigger.ACCEPT)
            case events.ForgetRule(rule):
                self.lessons.decide(rule, lesson.Trigger.REMOVE)
            case events.RestoreRule(rule):
                self.lessons.decide(rule, lesson.Trigger.RESTORE)
            case events.LessonsWritten(learned):
                self.lessons.written(learned)
            case events.LessonsFound(added, deleted, shared):
                self.lessons.edit(added, deleted)
                self._learning.take_up(shared)
            case events.CloseNotice(notice_id, pressed):
                self._close_notice(notice_id, pressed)
            case events.TimeListened(listened_seconds, deaf_seconds):
                self._context.emit(ListeningTime(self._context.now, listened_seconds, deaf_seconds))
            case events.AgentFinished(fire_id, outcome, run):
                self._answering.finish(fire_id, outcome, run)
            case events.ChooseMode(mode):
                self._choose_mode(mode, "chosen")
            case events.Pause(paused, reason):
                self._listening.pause(paused, reason)
            case events.ResumeBudget(extra_tokens):
                self.budget.resume(extra_tokens)
            case events.Retract(fire_id, retraction):
                self._retracting.by_request(fire_id, retraction)
            case events.Undo(fire_id):
                if fire := self.fires.require(fire_id):
                    self._retracting.undo(fire)
            case events.WriteMinutes(span, None, day):
                self._answering.begin(
                    TaskName.MINUTES, TimeSpan(*self.settings.span_of(day)) if day else span
                )
            case events.LookUp(fire_id):
                if fire := self.fires.require(fire_id):
                    self._answering.answer_this(fire, TaskName.LOOK_UP)
            case events.AcceptOffer(fire_id):
                if fire := self.fires.require(fire_id):
                    self._answering.accept_offer(fire)
            case events.StopFire(fire_id):
                if fire := self.fires.require(fire_id):
                    self._answering.cut_short(fire)
            case events.Speaking(text):
                self._listening.echoes.speaking(text)
            case events.Forget(start, end, by_arrival):
                self._forgetting.forget(start, end, by_arrival=by_arrival)
            case events.Strike(span, fire_id):
                self._forgetting.strike(span, fire_id)
            case events.ForgetExpired():
                self.retention.release()
            case events.ForgetMeeting(int(meeting_id)) if self._forgetting.has_only_notes(meeting_id):
                self._context.emit(ForgetNotes(meeting_id))
            case events.AddFact(text):
                self._remembering.add(text)
            case events.RemoveFact(fact_id):
                self._remembering.remove(fact_id)
            case events.SaveFact(fact):
                self._remembering.save(fact)
            case events.ImportMeeting():
                self._importing.begin(event)
            case events.ImportMore():
                self._importing.carry_on(event)
            case _ if isinstance(event, events.AboutMeeting):
                if event.meeting is not None and (meeting := require_meeting(self._context, event.meeting)):
                    self._apply_to(meeting, event)
            case events.TickTodos(ids, done):
                tick(self._context, ids, done=done)
            case events.SetTimer(timer, replaces):
                self.timers.cancel(replaces)
                self.timers.set(timer)
            case events.CancelTimers(timer_ids):
                self.timers.cancel(timer_ids)
            case events.Export():
                self._context.emit(RebuildExports())
            case _:
                assert_never(event)

    def _apply_to(self, meeting: Meeting, event: events.AboutMeeting) -> None:
        match event:
            case events.Typed(text):
                self._listening.read(text, meeting.span)
            case events.WriteMinutes():
                self._answering.begin(TaskName.MINUTES, meeting.span)
            case events.RenameMeeting(title=title):
                self._context.emit(replace(meeting, title=title))
            case events.RenameSpeaker(old=old, new=new):
                rename_speaker(self._context, meeting, old, new)
            case events.ForgetMeeting():
                self._forgetting.forget_meeting(meeting)
            case _:
                assert_never(event)

    def _choose_mode(self, mode: Mode | None, reason: str) -> None:
        """A person chose a mode, or with None the current one again. That lifts `exhausted` where there is room."""
        self.mode.choose(mode or self.mode.state, reason)
        for budget in self.budgets.values():
            budget.lift("mode")
            budget.review("mode")

    def _answer_line(self, line_id: int) -> None:
        if line := self._context.history.line(line_id):
            self._answering.answer_line(line)
        else:
            self._context.refuse(
                Text(f"There is no line {line_id}.", f"発話 {line_id} はありません。"), ErrorCode.NOT_FOUND
            )

    def _close_notice(self, notice_id: str, pressed: bool) -> None:
        if (shown := self.notices.dismiss(notice_id)) is None or not pressed:
            return
        notice, rule = shown
        button = notice_button(rule, self.mode.state, self.budget)
        if rule.button == "minutes":
            self._answering.begin(TaskName.MINUTES, last_meeting(self._context, notice.at))
        if button and button.mode:
            self._choose_mode(button.mode, "notice")

    def _reload_budgets(self) -> None:
        for budget in self.budgets.values():
            budget.reload()
            budget.review("rules")

    def _save(self) -> None:
        saved = SavedState(
            mode=self.mode.state,
            mode_expires_at=self.mode.expires_at,
            paused=self.paused,
            account=self.account,
            budgets={account: budget.saved for account, budget in self.budgets.items()},
            notices=self.notices.saved,
            monday=self.weeks.monday,
            kept_since=self.retention.kept_since,
            retention=self.retention.saved,
            last_fire_id=self.fires.last_id,
            paused_at=self._listening.paused_at,
            resumed_at=self._listening.resumed_at,
            last_line_id=self._listening.last_line_id,
            timers=self.timers.saved,
        )
        if saved != self._saved:
            self._saved = saved
            self._context.emit(saved)
