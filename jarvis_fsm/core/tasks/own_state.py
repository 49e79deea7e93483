"""Questions about Jarvis itself, which its machines answer: the budget, the mode, and how long the meeting has run."""

from jarvis_fsm.core.recall.scope import scope_of
from jarvis_fsm.core.tasks.protocol import Assignment, NoDetails, Plan, Post, Task
from jarvis_fsm.hearing.own_state import Topic, topics_asked
from jarvis_fsm.hearing.request import ParsedRequest, parse_request
from jarvis_fsm.model.fire import TaskName
from jarvis_fsm.model.length import minutes_text
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.states import BudgetState
from jarvis_fsm.model.text import Text


class OwnState(Task[NoDetails]):
    name, details, priority, is_instant = TaskName("own_state"), NoDetails, 3, True

    def takes(self, request: ParsedRequest, rules: Rules) -> bool:
        return bool(topics_asked(request.spoken, rules))

    def plan(self, assignment: Assignment[NoDetails]) -> Plan:
        reports = {Topic.MODE: _mode, Topic.BUDGET: _budget, Topic.MEETING: _meeting}
        # There are no topics if the rules have been edited since it took the request.
        topics = topics_asked(assignment.fire.request, assignment.context.rules) or list(Topic)
        return Post(
            "\n\n".join(assignment.in_callers_language(reports[topic](assignment)) for topic in topics)
        )


def _budget(assignment: Assignment[NoDetails]) -> Text:
    budget = assignment.budget
    standing = budget.standing()
    left = max(0, standing.left)
    spent = Text(
        f" Today {standing.spent:,} of {standing.cap:,} tokens are spent, and {left:,} are left.",
        f"今日のトークンは {standing.cap:,} のうち {standing.spent:,} を使い、残りは {left:,} です。",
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
    left = minutes_text(expires_at - assignment.context.now)
    return text + Text(f" It ends in {left.en}.", f"あと{left.ja}で待機モードに戻ります。")


def _meeting(assignment: Assignment[NoDetails]) -> Text:
    context, fire = assignment.context, assignment.fire
    scope = scope_of(context, fire, parse_request("", context.rules))
    if scope.present is None:
        return Text("I have heard no meeting begin.", "会議はまだ始まっていないようです。")
    began = scope.present.start.astimezone(context.settings.zone)
    length = minutes_text(scope.asked_at - began)
    return Text(
        f"The meeting began at {began:%H:%M}, {length.en} ago.",
        f"会議は{began:%H:%M}に始まり、{length.ja}たちました。",
    )


TASK = OwnState()
