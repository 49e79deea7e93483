"""The orchestrator: an event and the time go in, and effects come out."""

from datetime import datetime
from typing import assert_never

from jarvis_fsm.core import events
from jarvis_fsm.core.answering import Answering
from jarvis_fsm.core.budget import Budget
from jarvis_fsm.core.calls import Calls
from jarvis_fsm.core.context import Context
from jarvis_fsm.core.effects import Effect, RebuildExports
from jarvis_fsm.core.fires import Fires
from jarvis_fsm.core.history import History
from jarvis_fsm.core.listening import Listening
from jarvis_fsm.core.mode import CurrentMode
from jarvis_fsm.core.retracting import Retracting
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.ledger import SavedBudget, SavedState
from jarvis_fsm.model.states import Account, Mode


class Orchestrator:
    """Built from the history alone, so a restart is the same as carrying on.

    The caller stores each event's effects before it hands in the next event.
    """

    def __init__(self, settings: Settings, history: History, now: datetime) -> None:
        self._saved = saved = history.saved_state()
        self._context = context = Context(settings, history, now, saved.account)
        self.mode = CurrentMode(context, saved)
        self.budgets = {
            account: Budget(context, self.mode, account, saved.budgets.get(account, SavedBudget()))
            for account in Account
        }
        self.fires = Fires(context, saved.last_fire_id)
        self._answering = Answering(context, self.fires, self.mode, self.budgets)
        self._retracting = Retracting(context, self.fires, self._answering)
        self._calls = Calls(context, self.fires, self._answering)
        self._listening = Listening(
            context,
            self.fires,
            self._calls,
            self._answering,
            self._retracting,
            self._choose_mode,
            saved.last_line_id,
        )

    @property
    def settings(self) -> Settings:
        return self._context.settings

    @property
    def account(self) -> Account:
        return self._context.account

    @property
    def budget(self) -> Budget:
        return self.budgets[self.account]

    def next_deadline(self) -> datetime:
        """When `Tick` is next worth sending. There is always a midnight."""
        midnights = (budget.midnight for budget in self.budgets.values())
        return min(
            filter(None, (*midnights, self.mode.expires_at, self._calls.deadline, self._answering.deadline))
        )

    def handle(self, event: events.Event, now: datetime) -> list[Effect]:
        context = self._context
        context.effects = []
        self.fires.release_settled()
        while (due := self.next_deadline()) < now:
            self._catch_up(due)
        self._catch_up(now)
        self._apply(event)
        self._catch_up(now)
        self._answering.start_next()
        self._save()
        return context.effects

    def _catch_up(self, now: datetime) -> None:
        self._context.now = now
        mode = self.mode.state
        self.mode.catch_up()
        for budget in self.budgets.values():
            budget.catch_up()
            if self.mode.state is not mode:
                budget.review("mode")
        self._calls.catch_up()
        self._answering.catch_up()

    def _apply(self, event: events.Event) -> None:  # noqa: C901 - one flat case for each event
        match event:
            case events.Tick():
                pass
            case events.Started(account):
                self._context.account = account
                self._answering.serving = True
                self._reload_budgets()
            case events.Stopping():
                self._answering.serving = False
                self._answering.stop()
            case events.SettingsChanged(settings):
                self._context.settings = settings
                self._reload_budgets()
            case events.Heard(utterance):
                self._listening.hear(utterance)
            case events.Transcribing(since):
                self._calls.transcribing_since = since
            case events.InputEnded():
                self._calls.stop_waiting()
            case events.Typed(text):
                self._listening.read(text)
            case events.AnswerThis(fire_id):
                if fire := self.fires.require(fire_id):
                    self._answering.answer_this(fire)
            case events.AgentFinished(fire_id, outcome):
                self._answering.finish(fire_id, outcome)
            case events.ChooseMode(mode):
                self._choose_mode(mode, "chosen")
            case events.ResumeBudget(extra_tokens):
                self.budget.resume(extra_tokens)
            case events.Retract(fire_id, retraction):
                self._retracting.by_request(fire_id, retraction)
            case events.Undo(fire_id):
                if fire := self.fires.require(fire_id):
                    self._retracting.undo(fire)
            case events.Export():
                self._context.emit(RebuildExports())
            case _:
                assert_never(event)

    def _choose_mode(self, mode: Mode | None, reason: str) -> None:
        """A person chose a mode, or with None the current one again. That lifts `exhausted` where there is room."""
        self.mode.choose(mode or self.mode.state, reason)
        for budget in self.budgets.values():
            budget.lift("mode")
            budget.review("mode")

    def _reload_budgets(self) -> None:
        for budget in self.budgets.values():
            budget.reload()
            budget.review("rules")

    def _save(self) -> None:
        saved = SavedState(
            mode=self.mode.state,
            mode_expires_at=self.mode.expires_at,
            account=self.account,
            budgets={account: budget.saved for account, budget in self.budgets.items()},
            last_fire_id=self.fires.last_id,
            last_line_id=self._listening.last_line_id,
        )
        if saved != self._saved:
            self._saved = saved
            self._context.emit(saved)
