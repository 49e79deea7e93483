"""Taking the last of the talk off the record. Anyone in the room can ask, so it reaches back only a few minutes."""

from dataclasses import replace
from datetime import datetime, timedelta

from jarvis_fsm.core.events import Strike
from jarvis_fsm.core.meetings.finding import TICK
from jarvis_fsm.core.tasks.protocol import Assignment, CardExtras, NoDetails, Plan, Post, Task
from jarvis_fsm.hearing.off_record import strike_request
from jarvis_fsm.hearing.request import ParsedRequest
from jarvis_fsm.model.fire import Fire, TaskName
from jarvis_fsm.model.instant_rules import OffRecordRules
from jarvis_fsm.model.length import length_text
from jarvis_fsm.model.memory import ROOM, TimeSpan
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.talk import Utterance
from jarvis_fsm.model.text import Text

_TITLE = Text("Off the record", "オフレコ")
_LONGEST_UTTERANCE = timedelta(minutes=1)


class OffRecord(Task[NoDetails]):
    name, details, is_instant = TaskName("off_record"), NoDetails, True
    waits_for_more = False
    priority = 9  # whatever else the words may ask for, a secret must not be sent

    def takes(self, request: ParsedRequest, rules: Rules) -> bool:
        return strike_request(request.uncut, rules) is not None

    def plan(self, assignment: Assignment[NoDetails]) -> Plan:
        fire, at, rules = assignment.fire, assignment.asked_at, assignment.context.rules
        request = strike_request(fire.request, rules)
        named = request.reach if request else None
        longest = timedelta(minutes=rules.off_record.longest_minutes)
        talk = _talk_since(at - min(named or longest, longest), assignment)
        if not named:
            talk = _last_stretch(talk, rules.off_record)
        start = talk[0].start if talk else at
        reply = _how_much(len(talk), at - start)
        if named and named > longest:
            reply += _limit(rules.off_record)
        title, text = (assignment.in_callers_language(words) for words in (_TITLE, reply))
        # A retry is heard long after its line, and the talk since then is not meant.
        end = (at if fire.parent_id else fire.spoken_until) + TICK
        assignment.fire = replace(
            fire, text=title, request=title, lead="", naming=None, line_id=None, reason=_TITLE
        )
        return Post(text, does=Strike(TimeSpan(start, end, ROOM), fire.id))

    def card(self, fire: Fire, details: NoDetails) -> CardExtras:
        return CardExtras(tag=_TITLE)


def _talk_since(since: datetime, assignment: Assignment[NoDetails]) -> list[Utterance]:
    """The room's, up to the request. A line that was being spoken then counts."""
    history, request_id = assignment.context.history, assignment.fire.line_id
    lines = history.lines_between(since - _LONGEST_UTTERANCE, assignment.asked_at + TICK, track=ROOM)
    return [line.utterance for line in lines if line.id != request_id and line.utterance.end >= since]


def _last_stretch(talk: list[Utterance], rules: OffRecordRules) -> list[Utterance]:
    """Back from the last words to a long pause."""
    stretch = talk[-1:]
    for said in reversed(talk[:-1]):
        pause, back = stretch[-1].start - said.end, talk[-1].end - said.end
        if pause.total_seconds() >= rules.pause_seconds or back.total_seconds() > rules.stretch_seconds:
            break
        stretch.append(said)
    return stretch[::-1]


def _how_much(lines: int, length: timedelta) -> Text:
    if not lines:
        return Text(
            "There was no talk before that to erase. The request itself is gone, and was not sent.",
            "その前に消す会話はありませんでした。この依頼の発言は消去し、どこにも送っていません。",
        )
    span = length_text(length)
    return Text(
        f"Erased {lines} line{'s' * (lines != 1)} from the last {span.en}, and any answer that drew on the talk.",
        f"直前{span.ja}の発言{lines}件と、それを使った回答を消去しました。",
    )


def _limit(rules: OffRecordRules) -> Text:
    return Text(
        f" A spoken request reaches back {rules.longest_minutes:g} minutes at most. For more, use `jarvis forget`.",
        f"声で消せるのは{rules.longest_minutes:g}分前までです。それより前は `jarvis forget` で消せます。",
    )


TASK = OffRecord()
