"""Giving notices. Each is given once in an episode, which lasts for as long as its cause does."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from jarvis_fsm.core.budget import Budget
from jarvis_fsm.core.context import Context
from jarvis_fsm.core.effects import Notify
from jarvis_fsm.core.fires import CALLED, Fires
from jarvis_fsm.core.mode import CurrentMode
from jarvis_fsm.core.notices.wording import notice_text
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.notice import Notice
from jarvis_fsm.model.rules import NoticeRule
from jarvis_fsm.model.states import Account, BudgetState, FireState
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import Retraction

_COUNTED: dict[str, Callable[[Fire], bool]] = {
    "calls": lambda fire: (
        fire.is_call and not fire.is_instant and fire.retraction is not Retraction.FALSE_FIRE
    ),
    "false_fires": lambda fire: fire.is_false_fire,
    "failures": lambda fire: fire.state is FireState.FAILED,
    "missed": lambda fire: fire.state is FireState.MISSED,
}
_PLACEHOLDERS = ("pattern", "count", "week", "time", "timer")  # what a notice keeps of its log record
_ON_THE_PAGE = ("banner", "dashboard")
_RULE_EVENTS = ("rule_learned", "rule_proposed", "rule_removed")
_OWN_DOING = ("accept", "restore")  # a person needs no notice of these
_EACH_TIME = ("fire.", "retention.")  # machines whose every entry into a state is a new episode


class Notices:
    def __init__(
        self,
        context: Context,
        fires: Fires,
        mode: CurrentMode,
        budget: Callable[[], Budget],
        saved: tuple[Notice, ...],
    ) -> None:
        self._context, self._fires, self._mode, self._budget = context, fires, mode, budget
        self._episodes = {notice.id: notice for notice in saved}

    @property
    def saved(self) -> tuple[Notice, ...]:
        return tuple(self._episodes.values())

    @property
    def deadline(self) -> datetime | None:
        ends = [notice.until for notice in self._episodes.values() if notice.until]
        starts = [
            at for name, rule in self._rules() if name not in self._episodes and (at := self._due(rule))
        ]
        return min((at for at in ends + starts if at > self._context.now), default=None)

    def showing(self) -> list[tuple[Notice, NoticeRule]]:
        """Each with the share of the budget that is spent now."""
        episodes = ((self._episodes.get(name), rule) for name, rule in self._rules())
        return [
            (replace(notice, values={**notice.values, "percent": self._percent()}), rule)
            for notice, rule in episodes
            if notice and not notice.dismissed and set(rule.outlets) & set(_ON_THE_PAGE)
        ]

    def dismiss(self, name: str) -> tuple[Notice, NoticeRule] | None:
        """The notice and its rule, or a refusal if it is not showing."""
        for notice, rule in self.showing():
            if notice.id == name:
                self._episodes[name] = replace(notice, dismissed=True)
                return notice, rule
        self._context.refuse(Text("That notice is no longer showing.", "その通知はもう表示されていません。"))
        return None

    def review(self) -> None:
        """Look at the state as it now is, and at what has been logged since the last look."""
        records, self._context.news = self._context.news, []
        rules = dict(self._rules())
        self._episodes = {name: notice for name, notice in self._episodes.items() if name in rules}
        for name, rule in rules.items():
            if (notice := self._episodes.get(name)) and (
                self._is_over(notice, rule) or _is_outdated(notice, rule, records)
            ):
                del self._episodes[name]
            if rule.trigger == "count":
                self._count(name, rule)
            elif (values := self._begins(rule, records)) is not None:
                self._give(
                    name, rule, values, afresh=rule.trigger == "event" or rule.of.startswith(_EACH_TIME)
                )
            if (notice := self._episodes.get(name)) and not self._applies(rule):
                self._episodes[name] = replace(notice, dismissed=True)

    def _rules(self) -> Iterator[tuple[str, NoticeRule]]:
        return (
            (name, rule) for name, rule in self._context.rules.notifications.notices.items() if rule.enabled
        )

    def _suits_the_mode(self, rule: NoticeRule) -> bool:
        return self._mode.state in rule.modes and rule.button != self._mode.state

    def _applies(self, rule: NoticeRule) -> bool:
        """Whether the notice is still worth showing. The budget warning is hidden once the budget is exhausted."""
        overtaken = rule.of == "budget.warning" and self._budget().state is BudgetState.EXHAUSTED
        return self._suits_the_mode(rule) and not overtaken

    def _due(self, rule: NoticeRule) -> datetime | None:
        expires_at = self._mode.expires_at
        return (
            expires_at - timedelta(minutes=rule.window_minutes)
            if rule.trigger == "deadline" and expires_at
            else None
        )

    def _share_reached(self, rule: NoticeRule) -> bool:
        standing = self._budget().standing()
        return standing.spent * 100 >= standing.cap * rule.threshold

    def _percent(self) -> str:
        standing = self._budget().standing()
        return str(standing.spent * 100 // max(standing.cap, 1))

    def _is_over(self, notice: Notice, rule: NoticeRule) -> bool:
        machine, _, state = rule.of.partition(".")
        if rule.trigger == "deadline":
            return notice.until != self._mode.expires_at
        if rule.trigger == "budget":
            return not self._share_reached(rule)
        if machine == "budget":
            current = self._budget().state  # a warning's episode goes on through `exhausted`
            return current != state and (state, current) != (BudgetState.WARNING, BudgetState.EXHAUSTED)
        if machine == "mode":
            return self._mode.state != state
        return notice.until is not None and notice.until <= self._context.now

    def _begins(self, rule: NoticeRule, records: list[dict[str, object]]) -> dict[str, str] | None:
        """The values for the notice's text, if its trigger has just gone off."""
        context = self._context
        if due := self._due(rule):
            assert self._mode.expires_at
            # After sleep, a mode that has already ended needs no warning.
            if due <= context.now and context.horizon < self._mode.expires_at:
                return {
                    "minutes": str(
                        math.ceil((self._mode.expires_at - context.horizon) / timedelta(minutes=1))
                    )
                }
        if rule.trigger == "budget" and self._share_reached(rule):
            return {}
        for record in records:
            entered = record["event"] == "transition" and record["from"] != record["to"]
            ours = record.get("account", context.account) == context.account
            if (
                rule.trigger == "state"
                and entered
                and ours
                and rule.of == f"{record['machine']}.{record['to']}"
            ):
                return {}
            if (
                rule.trigger == "event"
                and rule.of == record["event"]
                and record.get("reason") not in _OWN_DOING
            ):
                return {key: str(record[key]) for key in _PLACEHOLDERS if key in record}
        return None

    def _count(self, name: str, rule: NoticeRule) -> None:
        def counts(fire: Fire) -> bool:
            return (
                _COUNTED[rule.of](fire)
                and fire.mode in rule.modes
                and fire.spoken_at + fire.lag > self._context.now - window
            )

        window = timedelta(minutes=rule.window_minutes)
        changed = self._context.changed_fires()
        may_have_fewer = name in self._episodes and any(map(_was_taken_back_or_restored, changed))
        if not (may_have_fewer or any(map(counts, changed))):
            return
        counted = list(filter(counts, self._fires.since(CALLED, self._context.now - window)))
        if may_have_fewer:
            self._recount(name, rule, len(counted))
        if not any(map(counts, changed)):
            return
        until = max(fire.spoken_at + fire.lag for fire in counted) + window
        if len(counted) >= rule.threshold:
            self._give(name, rule, {"count": str(len(counted)), "minutes": f"{rule.window_minutes:g}"})
        if notice := self._episodes.get(name):
            self._episodes[name] = replace(notice, until=until)

    def _recount(self, name: str, rule: NoticeRule, count: int) -> None:
        """A notice that no longer has its grounds is hidden. Its episode goes on, so that it is not given twice."""
        notice = self._episodes[name]
        values, dismissed = {**notice.values, "count": str(count)}, notice.dismissed or count < rule.threshold
        self._episodes[name] = replace(notice, values=values, dismissed=dismissed)

    def _give(self, name: str, rule: NoticeRule, values: dict[str, str], *, afresh: bool = False) -> None:
        if (name in self._episodes and not afresh) or not self._suits_the_mode(rule):
            return
        context = self._context
        values = {"mode": self._mode.state.value, "percent": self._percent()} | values
        until = self._mode.expires_at if rule.trigger == "deadline" else None
        self._episodes[name] = Notice(name, context.now, values, until)
        context.log("notice", notice=name)
        if outlets := tuple(outlet for outlet in rule.outlets if outlet not in _ON_THE_PAGE):
            text = notice_text(rule, values | {"pattern": "…", "subject": ""})
            if context.account is Account.DRY_RUN:
                text = Text("(Dry run) ", "（ドライラン）") + text
            context.emit(Notify(text, outlets))


def _is_outdated(notice: Notice, rule: NoticeRule, records: list[dict[str, object]]) -> bool:
    """Whether it tells of a learned or proposed rule that has since been withdrawn, removed or accepted."""
    return rule.of in _RULE_EVENTS and any(
        record["event"] in _RULE_EVENTS and record["pattern"] == notice.values.get("pattern")
        for record in records
    )


def _was_taken_back_or_restored(fire: Fire) -> bool:
    return any(step.state is FireState.RETRACTED for step in fire.trace[-2:])
