"""The released `Forgetting`, which also looked after retention."""

from datetime import datetime

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.erasing import forgetting
from jarvis_fsm.core.erasing.retention import Retention
from jarvis_fsm.core.fires import Fires
from jarvis_fsm.core.learning.lessons import Lessons
from jarvis_fsm.core.listening.retracting import Retracting
from jarvis_fsm.model.ledger import SavedState


class Forgetting(forgetting.Forgetting):
    def __init__(
        self,
        context: Context,
        fires: Fires,
        lessons: Lessons,
        retracting: Retracting,
        kept_since: datetime | None,
    ) -> None:
        super().__init__(context, fires, lessons, retracting)
        self._retention = Retention(context, self, SavedState(kept_since=kept_since))

    @property
    def kept_since(self) -> datetime | None:
        return self._retention.kept_since

    def catch_up(self) -> None:
        self._retention.catch_up()
