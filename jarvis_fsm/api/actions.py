"""What a person can ask of Jarvis. Each action is `POST /api/<name>`, and its JSON body becomes one event."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime

from jarvis_fsm.core import events
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.states import Mode
from jarvis_fsm.model.talk import LONGEST_LINE, YEARS, Utterance
from jarvis_fsm.model.text import JarvisError, Text, well_formed
from jarvis_fsm.model.verdict import Retraction

Body = Mapping[str, object]

_LARGEST_NUMBER = 10**9


def text_of(body: Body, key: str = "text") -> str:
    text = body.get(key)
    if not isinstance(text, str) or not text.strip() or len(text) > LONGEST_LINE:
        raise JarvisError(
            Text(
                f"Give a text of 1 to {LONGEST_LINE:,} characters.",
                f"1〜{LONGEST_LINE:,} 文字のテキストを指定してください。",
            )
        )
    return well_formed(text).strip()


def _number(body: Body, key: str) -> int:
    value = body.get(key)
    if not isinstance(value, int) or isinstance(value, bool) or not 0 <= value <= _LARGEST_NUMBER:
        limit = f"{_LARGEST_NUMBER:,}"
        raise JarvisError(
            Text(
                f"“{key}” must be a whole number from 0 to {limit}.",
                f"「{key}」は 0〜{limit} の整数で指定してください。",
            )
        )
    return value


def _mode(body: Body) -> Mode:
    if body.get("mode") not in list(Mode):
        raise JarvisError(
            Text(f"“mode” must be one of {', '.join(Mode)}.", f"「mode」は {', '.join(Mode)} のどれかです。")
        )
    return Mode(str(body["mode"]))


def time_of(body: Body, key: str) -> datetime:
    with suppress(ValueError):
        time = datetime.fromisoformat(str(body.get(key)))
        if time.tzinfo and time.year in YEARS:
            return time
    raise JarvisError(
        Text(
            f"“{key}” must be a time such as 2026-05-05T10:00:00+09:00.",
            f"「{key}」は 2026-05-05T10:00:00+09:00 の形で指定してください。",
        )
    )


def _minutes(body: Body, now: datetime) -> events.WriteMinutes:
    if "from" not in body and "to" not in body:
        return events.WriteMinutes()
    return events.WriteMinutes(TimeSpan(time_of(body, "from"), time_of(body, "to") if "to" in body else now))


def _retract(body: Body, now: datetime) -> events.Retract:
    retraction = Retraction.CANCELLED if body.get("teach") is False else Retraction.FALSE_FIRE
    return events.Retract(None if body.get("id") is None else _number(body, "id"), retraction)


ACTIONS: dict[str, Callable[[Body, datetime], events.Event]] = {
    "say": lambda body, now: events.Heard(Utterance(text_of(body), now, now, source="say")),
    "ask": lambda body, now: events.Typed(text_of(body)),
    "mode": lambda body, now: events.ChooseMode(_mode(body)),
    "budget/resume": lambda body, now: events.ResumeBudget(_number({"extra": 0, **body}, "extra")),
    "retract": _retract,
    "undo": lambda body, now: events.Undo(_number(body, "id")),
    "answer": lambda body, now: events.AnswerThis(_number(body, "id")),
    "answer-line": lambda body, now: events.AnswerLine(_number(body, "id")),
    "rules/accept": lambda body, now: events.AcceptRule(text_of(body, "rule")),
    "rules/forget": lambda body, now: events.ForgetRule(text_of(body, "rule")),
    "notice/press": lambda body, now: events.CloseNotice(text_of(body, "notice"), pressed=True),
    "notice/dismiss": lambda body, now: events.CloseNotice(text_of(body, "notice"), pressed=False),
    "pause": lambda body, now: events.Pause(paused=True),
    "resume": lambda body, now: events.Pause(paused=False),
    "minutes": _minutes,
    "look-up": lambda body, now: events.LookUp(_number(body, "id")),
    "forget": lambda body, now: events.Forget(time_of(body, "from"), time_of(body, "to")),
    "export": lambda body, now: events.Export(),
}
