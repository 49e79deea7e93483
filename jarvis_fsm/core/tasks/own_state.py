"""Questions about Jarvis itself, which its machines answer: the budget, the mode, and how long the meeting has run."""

import math
from collections.abc import Callable
from datetime import timedelta

from jarvis_fsm.core.recall.scope import scope_of
from jarvis_fsm.core.tasks.protocol import Assignment, NoDetails, Plan, Post, Task
from jarvis_fsm.hearing.normal import normalise
from jarvis_fsm.hearing.phrases import phrases, says
from jarvis_fsm.hearing.request import ParsedRequest, parse_request
from jarvis_fsm.model.fire import TaskName
from jarvis_fsm.model.instant_rules import OwnStateRules
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.states import BudgetState
from jarvis_fsm.model.text import Text

Report = Callable[[Assignment[NoDetails]], Text]


class OwnState(Task[NoDetails]):
    name, details, priority, is_instant = TaskName("own_state"), NoDetails, 3, True

    def takes(self, request: ParsedRequest, rules: Rules) -> bool:
        return bool(_reports_for(request.spoken, rules.own_state))

    def plan(self, assignment: Assignment[NoDetails]) -> Plan:
        reports = _reports_for(assignment.fire.request, assignment.context.rules.own_state) or [
            _mode,
            _budget,
        ]
        return Post("\n\n".join(assignment.in_callers_language(report(assignment)) for report in reports))


def _reports_for(request: str, rules: OwnStateRules) -> list[Report]:
    """None if any word is left over: 「プロジェクトの予算はあといくら？」 is not about Jarvis."""
    text = normalise(request)
    if not phrases(rules.budget, rules.mode, rules.meeting, rules.around).cover(text):
        return []
    topics = ((rules.mode, _mode), (rules.budget, _budget), (rules.meeting, _meeting))
    return [report for words, report in topics if says(text, words)]


def _budget(assignment: Assignment[NoDetails]) -> Text:
    budget = assignment.budget
    standing = budget.standing()
    spent = Text(
        f" Today {standing.spent:,} of {standing.cap:,} tokens are spent, and {max(0, standing.left):,} are left.",
        f"今日のトークンは {standing.cap:,} のうち {standing.spent:,} を使い、残りは {max(0, standing.left):,} です。",
    )
    if calls := budget.calls_left(assignment.fires.typical_tokens(standing.needed)):
        return Text(f"About {calls:,} more call{'s' * (calls != 1)}.", f"あと約{calls:,}回呼べます。") + spent
    none_left = Text("No calls are left.", "上限に達していて、残りは0回です。") + spent
    if mode := budget.mode_with_room():
        return none_left + Text(
            f" There is room in {mode.label.en} mode.", f"{mode.label.ja}モードなら空きがあります。"
        )
    if budget.state is BudgetState.EXHAUSTED:
        return none_left + Text(
            " `jarvis budget resume` lifts the cap.", "`jarvis budget resume` で再開できます。"
        )
    return none_left


def _mode(assignment: Assignment[NoDetails]) -> Text:
    label, expires_at = assignment.mode.label, assignment.mode_expires_at
    text = Text(f"I am in {label.en} mode.", f"今は{label.ja}モードです。")
    if expires_at is None:
        return text
    left = _length(math.ceil((expires_at - assignment.context.now) / timedelta(minutes=1)))
    return text + Text(f" It ends in {left.en}.", f"あと{left.ja}で待機モードに戻ります。")


def _meeting(assignment: Assignment[NoDetails]) -> Text:
    context, fire = assignment.context, assignment.fire
    scope = scope_of(context, fire, parse_request("", context.rules))
    if scope.present is None:
        return Text("I have heard no meeting begin.", "会議はまだ始まっていないようです。")
    began = scope.present.start.astimezone(context.settings.zone)
    length = _length((scope.asked_at - began) // timedelta(minutes=1))
    return Text(
        f"The meeting began at {began:%H:%M}, {length.en} ago.",
        f"会議は{began:%H:%M}に始まり、{length.ja}たちました。",
    )


def _length(minutes: int) -> Text:
    hours, rest = divmod(minutes, 60)
    if not hours:
        return Text(f"{minutes} minute{'s' * (minutes != 1)}", f"{minutes}分")
    return (
        Text(f"{hours} h {rest} min", f"{hours}時間{rest}分") if rest else Text(f"{hours} h", f"{hours}時間")
    )


TASK = OwnState()
