"""Noticing that a week has ended, so that its report is written."""

from datetime import date

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.effects import WriteReport
from jarvis_fsm.model.week import monday_of, week_name


class Weeks:
    """Asks for a report when a week ends. The budget's deadline at each midnight wakes the orchestrator in time."""

    def __init__(self, context: Context, monday: date | None) -> None:
        self._context = context
        self.monday = monday or self._present()

    def catch_up(self) -> None:
        """Report the week that has ended. After a long stop the weeks in between are empty, and get no report."""
        if self._present() > self.monday and self._context.now == self._context.horizon:
            self._context.emit(WriteReport(self.monday))
            self._context.log("weekly_report", week=week_name(self.monday))
            self.monday = self._present()

    def _present(self) -> date:
        return monday_of(self._context.settings.day_of(self._context.now))
