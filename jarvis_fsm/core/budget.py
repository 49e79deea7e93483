"""One account's spending for the day, against the current mode's cap."""

from collections import Counter
from dataclasses import replace
from datetime import datetime

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.machines.budget import TABLE, Standing, Trigger, has_room
from jarvis_fsm.core.machines.table import Machine
from jarvis_fsm.core.mode import CurrentMode
from jarvis_fsm.core.recall.prompt import least_tokens
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.ledger import Charge, SavedBudget
from jarvis_fsm.model.states import Account, BudgetState, Mode
from jarvis_fsm.model.text import Text


class Budget:
    def __init__(self, context: Context, mode: CurrentMode, account: Account, saved: SavedBudget) -> None:
        self._context, self._mode, self._account = context, mode, account
        self._machine = Machine(TABLE)
        self._day = saved.day or context.settings.day_of(context.now)
        self.saved = replace(saved, day=self._day)
        self.reload()

    @property
    def state(self) -> BudgetState:
        return self.saved.state

    def reload(self) -> None:
        """Read again what depends on the settings: the day's bounds, and the least that a call costs."""
        start, end = self._context.settings.span_of(self._day)
        self._spent = Counter(self._context.history.spent_between(self._account, start, end))
        for effect in self._context.effects:  # this event's charges are not in the history yet
            if isinstance(effect, Charge) and effect.account is self._account and start <= effect.at < end:
                self._spent[effect.mode] += effect.usage.total
        self._least = least_tokens(self._context.settings)
        self.midnight: datetime = end

    def standing(self, mode: Mode | None = None) -> Standing:
        """Standby counts only its own use, so that falling back after a long meeting stops nothing."""
        mode = mode or self._mode.state
        rules, look_up = self._context.rules.modes, self._context.rules.tasks.look_up
        if self._account is Account.LOOK_UP:
            return Standing(
                self._spent.total(), look_up.tokens_per_day, rules.budget.warning_percent, look_up.tokens_each
            )
        return Standing(
            spent=self._spent[mode] if mode is Mode.STANDBY else self._spent.total(),
            cap=rules.caps(mode).tokens_per_day + self.saved.extra_tokens,
            warning_percent=rules.budget.warning_percent,
            needed=max(self._least, self.saved.refused_tokens),
        )

    def mode_with_room(self) -> Mode | None:
        """The smallest mode above the current one that has room for a call."""
        larger = list(Mode)[list(Mode).index(self._mode.state) + 1 :]
        return next((mode for mode in larger if has_room(self.standing(mode))), None)

    def calls_left(self, typical_tokens: int) -> int:
        standing = self.standing()
        spare = standing.left - standing.needed
        return 0 if spare < 0 or self.state is BudgetState.EXHAUSTED else 1 + spare // typical_tokens

    def why_stopped(self) -> Text | None:
        """None unless it is exhausted. That outlasts midnight and a change of cap, so there may be room again."""
        if self.state is not BudgetState.EXHAUSTED:
            return None
        if has_room(self.standing()):
            return Text(
                "Answers stopped at the token cap earlier. There is room again, so you can resume.",
                "トークンの上限で回答を止めたままです。いまは空きがあるので再開できます。",
            )
        return Text("Today's tokens are spent.", "今日のトークンを使い切りました。")

    def catch_up(self) -> None:
        today = self._context.settings.day_of(self._context.now)
        if today == self._day:
            return
        later, self._day = today > self._day, today
        self.saved = replace(self.saved, day=today, extra_tokens=0)
        self.reload()
        if later and self._context.rules.modes.budget.midnight_lifts_exhausted:
            self.lift("midnight")
        self.review("midnight")

    def review(self, reason: str) -> None:
        self._step(Trigger.REVIEW, reason)

    def charge(self, charge: Charge) -> None:
        self._spent[charge.mode] += charge.usage.total
        self._context.emit(charge)
        self.review("spent")

    def exhaust(self, needed_tokens: int) -> None:
        """A call does not fit. From `ok` that takes two steps, so the warning always comes first."""
        while self._step(Trigger.REFUSE, "no room"):
            self.saved = replace(self.saved, refused_tokens=needed_tokens, exhausted_at=self._context.now)

    def lift(self, reason: str) -> None:
        if self._step(Trigger.RESUME, reason):
            self.saved = replace(self.saved, refused_tokens=0)

    def resume(self, extra_tokens: int) -> None:
        standing = self.standing()
        short = standing.needed - (standing.cap + extra_tokens - standing.spent)
        if self.state is BudgetState.EXHAUSTED and short > 0:
            self._context.refuse(self._no_room(extra_tokens + short), ErrorCode.NO_BUDGET)
            return
        self.saved = replace(self.saved, extra_tokens=self.saved.extra_tokens + extra_tokens)
        self.lift("resumed")
        self.review("resumed")

    def _no_room(self, extra_tokens: int) -> Text:
        current = self._mode.state.label
        text = Text(
            f"There is no room for a call in {current.en} mode today. ",
            f"今日は{current.ja}モードに空きがありません。",
        )
        if mode := self.mode_with_room():
            text += Text(
                f"There is in {mode.label.en} mode: `jarvis mode {mode}`. ",
                f"{mode.label.ja}モードなら空いています: `jarvis mode {mode}`。",
            )
        command = f"`jarvis budget resume --extra {extra_tokens}`"
        return text + Text(f"One more call needs {command}.", f"あと一回呼ぶには {command} が必要です。")

    def _step(self, trigger: Trigger, reason: str) -> bool:
        dest = self._machine.next(self.state, trigger, self.standing())
        if dest:
            self._context.log_transition(TABLE.name, self.state, dest, reason, account=self._account.value)
            self.saved = replace(self.saved, state=dest)
        return dest is not None
