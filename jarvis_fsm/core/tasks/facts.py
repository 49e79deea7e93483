"""Keeping a fact, listing the facts, and removing one, by voice."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from jarvis_fsm.core.events import SaveFact
from jarvis_fsm.core.facts.cards import FACTS, FactDetails, row
from jarvis_fsm.core.facts.kept import kept_facts, no_such_fact, same_fact, stated
from jarvis_fsm.core.facts.matching import bearing_on, named_by
from jarvis_fsm.core.meetings.finding import TICK
from jarvis_fsm.core.tasks.protocol import Assignment, CardExtras, Plan, Post, Task
from jarvis_fsm.hearing.facts import FactRequest, Wish, fact_request
from jarvis_fsm.hearing.request import ParsedRequest
from jarvis_fsm.model.fact import Fact
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.memory import ROOM
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.talk import Line
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.model.verdict import Kind

_Job = Assignment[FactDetails]

_KEPT = Text("I will remember this:", "覚えました。")
_KNOWN = Text("I already remember this:", "すでに覚えています。")
_REMOVED = Text("I have forgotten this:", "次の内容を忘れました。")
_LISTED = Text("I remember these, the newest first:", "覚えていることは次のとおりです（新しい順）。")
_NONE = Text("I have not been asked to remember anything.", "覚えていることはありません。")
_WHAT = Text(
    "What shall I remember? Ask again, with the fact in the same sentence.",
    "何を覚えますか？内容を続けて、もう一度言ってください。",
)
_NO_MATCH = Text(
    "No fact matches that, so nothing was removed.", "当てはまる記憶がないため、何も消していません。"
)
_WHICH = Text(
    "Nothing was removed. Say which one to forget, by its words or its number:",
    "まだ何も消していません。どれを忘れるか、内容か番号で指定してください。",
)


class Facts(Task[FactDetails]):
    name, details, is_instant = FACTS, FactDetails, True
    priority = 4  # a fact may speak of the minutes or a summary, but "forget the timer" is a timer's

    def takes(self, request: ParsedRequest, rules: Rules) -> bool:
        return fact_request(request.spoken, rules) is not None

    def lacks_the_rest(self, request: str, rules: Rules) -> bool:
        return fact_request(request, rules) == FactRequest(Wish.KEEP_WHAT_FOLLOWS)

    def plan(self, assignment: _Job) -> Plan:
        context, fire = assignment.context, assignment.fire
        match fact_request(fire.request, context.rules):
            case FactRequest(Wish.KEEP, text) if text:
                return _keep(assignment, text)
            case FactRequest(Wish.KEEP_LINE_BEFORE | Wish.KEEP_WHAT_FOLLOWS) if fire.lead:
                return _keep(assignment, fire.lead.rstrip("、。,. "))
            case FactRequest(Wish.KEEP_LINE_BEFORE) if line := _line_before(assignment):
                return _keep(assignment, line.utterance.labelled, line.utterance.start)
            case FactRequest(Wish.LIST):
                facts = kept_facts(context)
                return Post(_card(assignment, _LISTED if facts else _NONE, facts))
            case FactRequest(Wish.REMOVE | Wish.REMOVE_BY_ID | Wish.REMOVE_LATEST) as asked:
                return _remove(assignment, asked)
        return Post(assignment.in_callers_language(_WHAT))

    def card(self, fire: Fire, details: FactDetails) -> CardExtras:
        return CardExtras(tag=Text("Facts", "記憶"))


def _keep(assignment: _Job, text: str, *also_said_at: datetime) -> Post:
    context = assignment.context
    try:
        fact = stated(context, text, assignment.asked_at, (*also_said_at, *_starts_of_call(assignment)))
    except JarvisError as error:
        return Post(assignment.in_callers_language(error.text))
    known = same_fact(context, text)
    assignment.details = FactDetails(known or fact.without_text(), fact)
    return Post(_card(assignment, _KNOWN if known else _KEPT, [fact]), does=SaveFact(fact))


def _remove(assignment: _Job, asked: FactRequest) -> Post:
    facts, rules = kept_facts(assignment.context), assignment.context.rules
    if asked.wish is Wish.REMOVE_BY_ID:
        if not (found := [fact for fact in facts if fact.id == int(asked.words)]):
            return Post(assignment.in_callers_language(no_such_fact(int(asked.words))))
    elif asked.wish is Wish.REMOVE_LATEST:
        found = facts[:1]
    else:
        named = named_by(asked.words, facts, rules)
        if not (found := named or []):
            near = facts if named is None else bearing_on(asked.words, facts, rules)
            return Post(_card(assignment, _WHICH if near else _NO_MATCH, near))
    if len(found) != 1:
        return Post(_card(assignment, _WHICH if found else _NO_MATCH, found))
    assignment.details = FactDetails(found[0], found[0].without_text())
    return Post(_card(assignment, _REMOVED, found), does=SaveFact(found[0].without_text()))


def _card(assignment: _Job, heading: Text, facts: Sequence[Fact]) -> str:
    """The card's text. The fire notes which facts are in it, so that it is erased with any of them."""
    settings = assignment.context.settings
    shown = facts[: settings.rules.facts.most_listed]
    assignment.fire = replace(assignment.fire, fact_ids=tuple(fact.id for fact in shown))
    parts = [assignment.in_callers_language(heading), "\n".join(row(fact, settings) for fact in shown)]
    if more := len(facts) - len(shown):
        rest = Text(
            f"And {more:,} more, which `jarvis facts` lists.",
            f"ほか {more:,} 件は `jarvis facts` で一覧できます。",
        )
        parts.append(assignment.in_callers_language(rest))
    return "\n\n".join(filter(None, parts))


def _line_before(assignment: _Job) -> Line | None:
    """The last of the talk that was not said to Jarvis."""
    context, at = assignment.context, assignment.asked_at
    since = at - timedelta(seconds=context.rules.facts.line_before_seconds)
    lines = reversed(context.history.lines_between(since, at + TICK, track=ROOM))
    return next((line for line in lines if line.verdict is Kind.IGNORE and line.rule != "gap"), None)


def _starts_of_call(assignment: _Job) -> list[datetime]:
    """When each of its lines began. The last may be too new for the history."""
    context, fire = assignment.context, assignment.fire
    stored = context.history.lines_between(assignment.asked_at, fire.spoken_until + TICK, track=ROOM)
    lines = (*stored, *(effect for effect in context.effects if isinstance(effect, Line)))
    own = (line for line in lines if line.fire_id and line.fire_id in (fire.id, fire.parent_id))
    return sorted({assignment.asked_at, *(line.utterance.start for line in own)})


TASK = Facts()
