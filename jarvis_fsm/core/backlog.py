"""The calls that an exhausted budget blocked, which are asked again once a person lifts it."""

from datetime import datetime

from jarvis_fsm.core.budget import Budget
from jarvis_fsm.core.context import Context
from jarvis_fsm.core.fires import CALLED, Fires
from jarvis_fsm.core.recall.prompt import least_tokens
from jarvis_fsm.model.answer import Cause
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.states import BudgetState, FireState


class Backlog:
    """They go one at a time, so that none overflows the queue or grows too old in it, and a live call goes first.

    It is not saved: whatever is not asked now keeps the offer on its card.
    """

    def __init__(self, context: Context, fires: Fires) -> None:
        self._context, self._fires = context, fires
        self._waiting: list[int] = []

    def gather(self, exhausted_at: datetime | None) -> None:
        """Take up the calls of that episode, in the order they were first made. One from an earlier day is stale."""
        first_asked: dict[int, int] = {}
        blocked = []
        for fire in self._today():
            first_asked[fire.id] = first_asked.get(fire.retry_of or 0, fire.id)
            if self._was_blocked(fire) and fire.changed_at >= (exhausted_at or fire.changed_at):
                blocked.append(fire.id)
        self._waiting = sorted({*self._waiting, *blocked}, key=lambda id_: first_asked.get(id_, id_))

    def take_next(self, budget: Budget) -> Fire | None:
        """The next that is still wanted. When one does not fit, it and the rest are let go, and nothing is exhausted anew."""
        while self._waiting:
            if fire := self._still_wanted(self._waiting.pop(0)):
                needed = least_tokens(self._context.settings, fire.request)
                if budget.state is not BudgetState.EXHAUSTED and needed <= budget.standing().left:
                    return fire
                self._waiting = []
        return None

    def _still_wanted(self, fire_id: int) -> Fire | None:
        """None if it has been asked again already, or if it or an earlier attempt has been taken back."""
        today = {fire.id: fire for fire in self._today()}
        fire = attempt = today.get(fire_id)
        if fire is None or fire.forgotten or any(other.retry_of == fire_id for other in today.values()):
            return None
        while attempt and attempt.state is not FireState.RETRACTED:
            attempt = today.get(attempt.retry_of or 0)
        return None if attempt else fire

    def _was_blocked(self, fire: Fire) -> bool:
        cause = fire.problem and fire.problem.cause
        return (
            fire.state is FireState.BLOCKED
            and cause is Cause.NO_BUDGET
            and fire.account is self._context.account
        )

    def _today(self) -> list[Fire]:
        settings = self._context.settings
        midnight, _ = settings.span_of(settings.day_of(self._context.now))
        return sorted(self._fires.since(CALLED, midnight), key=lambda fire: fire.id)
