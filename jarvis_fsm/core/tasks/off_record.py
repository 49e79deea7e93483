"""Taking the last of the talk off the record. Anyone in the room can ask, so it reaches back only a few minutes."""

import math
from dataclasses import replace
from datetime import datetime, timedelta

from jarvis_fsm.core.events import Strike
from jarvis_fsm.core.meetings.finding import TICK
from jarvis_fsm.core.tasks.protocol import Assignment, CardExtras, NoDetails, Plan, Post, Task
from jarvis_fsm.hearing.off_record import strike_request
from jarvis_fsm.hearing.request import ParsedRequest
from jarvis_fsm.model.fire import Fire, TaskName
from jarvis_fsm.model.instant_rules import OffRecordRules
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
        return strike_request(request.spoken, rules.off_record) is not None

    def plan(self, assignment: Assignment[NoDetails]) -> Plan:
        fire, at, rules = assignment.fire, assignment.asked_at, assignment.context.rules.off_record
        wanted = (asked := strike_request(fire.request, rules)) and asked.reach
        longest = timedelta(minutes=rules.longest_minutes)
        since = at - min(wanted or longest, longest)
        lines = assignment.context.history.lines_between(since - _LONGEST_UTTERANCE, at + TICK, track=ROOM)
        talk = [line.utterance for line in lines if line.id != fire.line_id and line.utterance.end >= since]
        talk = talk if wanted else _last_stretch(talk, rules)
        start = talk[0].start if talk else at
        reply = _how_much(len(talk), at - start)
        if wanted and wanted > longest:
            reply += _limit(rules)
        title, text = (assignment.in_callers_language(words) for words in (_TITLE, reply))
        # A retry is heard long after its line, and the talk since then is not meant.
        end = (at if fire.parent_id else fire.spoken_until) + TICK
        assignment.fire = replace(
            fire, text=title, request=title, lead="", naming=None, line_id=None, reason=_TITLE
        )
        return Post(text, does=Strike(TimeSpan(start, end, ROOM), fire.id))

    def card(self, fire: Fire, details: NoDetails) -> CardExtras:
        return CardExtras(tag=_TITLE)


def _last_stretch(talk: list[Utterance], rules: OffRecordRules) -> list[Utterance]:
    """Back from the last words to a long pause."""
    stretch = talk[-1:]
    for said in reversed(talk[:-1]):
        pause, back = (_seconds(said.end, until) for until in (stretch[-1].start, talk[-1].end))
        if pause >= rules.pause_seconds or back > rules.stretch_seconds:
            break
        stretch.append(said)
    return stretch[::-1]


def _seconds(start: datetime, end: datetime) -> float:
    return (end - start).total_seconds()


def _how_much(lines: int, length: timedelta) -> Text:
    if not lines:
        return Text(
            "There was no talk before that to erase. The request itself is gone, and was not sent.",
            "その前に消す会話はありませんでした。この依頼の発言は消去し、どこにも送っていません。",
        )
    minutes, seconds = divmod(max(1, math.ceil(length.total_seconds())), 60)
    english = " ".join(f"{count} {unit}" for count, unit in ((minutes, "min"), (seconds, "s")) if count)
    japanese = "".join(f"{count}{unit}" for count, unit in ((minutes, "分"), (seconds, "秒")) if count)
    return Text(
        f"Erased {lines} line{'s' * (lines != 1)} from the last {english}, and any answer that drew on the talk.",
        f"直前{japanese}の発言{lines}件と、それを使った回答を消去しました。",
    )


def _limit(rules: OffRecordRules) -> Text:
    return Text(
        f" A spoken request reaches back {rules.longest_minutes:g} minutes at most. For more, use `jarvis forget`.",
        f"声で消せるのは{rules.longest_minutes:g}分前までです。それより前は `jarvis forget` で消せます。",
    )


TASK = OffRecord()
