"""Noticing that a week has ended, so that its report is written."""

from datetime import date

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.effects import WriteReport
from jarvis_fsm.model.week import monday_of, week_name


class Weeks:
    """It needs no deadline of its own, because a week ends at a midnight."""

    def __init__(self, context: Context, monday: date | None) -> None:
        self._context = context
        self.monday = monday or self._present()

    def catch_up(self) -> None:
        """After a long stop only the week of the last run is reported, since the others hold nothing."""
        if self._present() > self.monday and self._context.now == self._context.horizon:
            self._context.emit(WriteReport(self.monday))
            self._context.log("weekly_report", week=week_name(self.monday))
            self.monday = self._present()

    def _present(self) -> date:
        return monday_of(self._context.settings.day_of(self._context.now))
