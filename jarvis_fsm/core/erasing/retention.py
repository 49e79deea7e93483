"""Erasing talk as it expires, but only on a clock and a setting that there is reason to trust."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.erasing.forgetting import Forgetting
from jarvis_fsm.core.machines.retention import TABLE, Grounds, Trigger
from jarvis_fsm.core.machines.table import Machine
from jarvis_fsm.core.meetings.finding import TICK
from jarvis_fsm.model.config import LONG_AGO
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.ledger import SavedRetention, SavedState
from jarvis_fsm.model.meeting import Meeting
from jarvis_fsm.model.memory import ROOM, TimeSpan
from jarvis_fsm.model.states import RetentionState
from jarvis_fsm.model.text import Text

_STALE_CONFIG = Text(
    "Nothing was erased. Mend jarvis.yaml first, since it says how long talk is kept.",
    "何も消去していません。保存期間を決める jarvis.yaml を先に直してください。",
)


class Retention:
    """The cut-off is the instant before which talk has expired. On an ordinary day it moves on by one day."""

    def __init__(self, context: Context, forgetting: Forgetting, saved: SavedState) -> None:
        self._context, self._forgetting = context, forgetting
        self._machine = Machine(TABLE)
        self.saved = saved.retention
        self.kept_since = saved.kept_since  # the cut-off of the last sweep
        self._day: date | None = None

    @property
    def deadline(self) -> datetime | None:
        at = self._confirmed_at
        return at if at and at > self._context.now else None

    @property
    def warning(self) -> Text | None:
        if self.saved.state is not RetentionState.HELD:
            return None
        days, keep_days = self.saved.held_days, self._context.settings.config.privacy.keep_days
        return Text(
            f"Talk from {days:,} day{'s' * (days != 1)} is past privacy.keep_days ({keep_days}), which is unusual, so Jarvis has kept it. "
            "Check the clock and that setting. `jarvis forget --expired` erases it.",
            f"{days:,} 日分の会話が privacy.keep_days（{keep_days}日）を過ぎました。通常と異なるため、消去せずに残しています。"
            "時計とこの設定を確認してください。消去するには `jarvis forget --expired` を実行します。",
        )

    def catch_up(self) -> None:
        """Talk expires at a start and at midnight, never on a reload, so a slip while editing `keep_days` erases nothing."""
        context, confirmed_at = self._context, self._confirmed_at
        if not self._may_act or context.now != context.horizon:
            return
        today = context.settings.day_of(context.now)
        if today != self._day or (confirmed_at and confirmed_at <= context.now):
            self._day = today
            self._sweep()

    def reload(self) -> None:
        """A longer `keep_days` ends a wait at once."""
        if self.saved.state is not RetentionState.CURRENT and self._may_act:
            self._sweep()

    def release(self) -> None:
        """A person has seen what has expired, and says to erase it."""
        if self._context.settings.config_is_stale:
            self._context.refuse(_STALE_CONFIG, ErrorCode.BAD_SETTINGS)
            return
        self._step(Trigger.RELEASE, Grounds(is_unconfirmed=False, is_large=False))
        self._erase_before(self._context.settings.kept_since(self._context.now))

    @property
    def _may_act(self) -> bool:
        return not self._context.settings.config_is_stale

    @property
    def _confirmed_at(self) -> datetime | None:
        minutes = self._context.settings.config.privacy.confirm_minutes
        return self.saved.leapt_at and self.saved.leapt_at + timedelta(minutes=minutes)

    def _sweep(self) -> None:
        context, privacy = self._context, self._context.settings.config.privacy
        cut_off = context.settings.kept_since(context.now)
        if cut_off == self.kept_since and self.saved.state is RetentionState.CURRENT:
            return
        days, leap = self._days_with_talk(cut_off), cut_off - (self.kept_since or cut_off)
        has_leapt = days > 0 and leap.days > privacy.most_days_at_once
        is_large = days > privacy.most_days_at_once or (has_leapt and leap.days > privacy.longest_leap_days)
        self._step(Trigger.SWEEP, Grounds(has_leapt and not self._confirms(cut_off), is_large))
        match self.saved.state:
            case RetentionState.CURRENT:
                self._erase_before(cut_off)
            case RetentionState.CONFIRMING if not self._is_same_leap(cut_off):
                self.saved = replace(self.saved, leapt_at=context.now, leapt_to=cut_off)
            case RetentionState.HELD:
                self.saved = replace(self.saved, held_days=days)

    def _confirms(self, cut_off: datetime) -> bool:
        at = self._confirmed_at
        return at is not None and at <= self._context.now and self._is_same_leap(cut_off)

    def _is_same_leap(self, cut_off: datetime) -> bool:
        at, earlier = self.saved.leapt_at, self.saved.leapt_to
        if at is None or earlier is None or self._context.now < at:
            return False
        return (cut_off - earlier).days <= self._context.settings.config.privacy.most_days_at_once

    def _days_with_talk(self, cut_off: datetime) -> int:
        """Of the talk that has expired. An import counts for the day that it was made."""
        history, settings = self._context.history, self._context.settings
        days = {settings.day_of(one.imported_at) for one in self._imports_before(cut_off) if one.imported_at}
        while last := history.lines_before(cut_off - TICK, 1, track=ROOM):
            days.add(day := settings.day_of(last[0].utterance.start))
            cut_off = settings.span_of(day)[0]
        return len(days)

    def _imports_before(self, cut_off: datetime) -> list[Meeting]:
        imports = self._context.history.meetings.imported()
        return [meeting for meeting in imports if meeting.imported_at and meeting.imported_at < cut_off]

    def _erase_before(self, cut_off: datetime) -> None:
        self.kept_since = cut_off
        self._forgetting.expire(
            [TimeSpan(LONG_AGO, cut_off, ROOM), *(meeting.span for meeting in self._imports_before(cut_off))]
        )

    def _step(self, trigger: Trigger, grounds: Grounds) -> None:
        if dest := self._machine.next(self.saved.state, trigger, grounds):
            self._context.log_transition(TABLE.name, self.saved.state, dest, trigger.value)
            self.saved = SavedRetention(dest)
