"""Setting a timer or a reminder, cancelling one, and saying what is left. `core.timers` rings them."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from jarvis_fsm.core.events import CancelTimers, Event, SetTimer
from jarvis_fsm.core.tasks.protocol import Assignment, CardExtras, Plan, Post, Task
from jarvis_fsm.core.timers.due import instant_of
from jarvis_fsm.core.timers.wording import TASK_NAME, TITLE, Wording, running, sources, subject_of
from jarvis_fsm.hearing.normal import letters, normalise
from jarvis_fsm.hearing.request import ParsedRequest
from jarvis_fsm.hearing.timers.request import Asking, Cancelling, Setting, Which, timer_request
from jarvis_fsm.hearing.timers.times import Clock
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.markdown import as_text
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.states import FireState
from jarvis_fsm.model.text import Text, is_english
from jarvis_fsm.model.timer import Timer, TimerDetails

_ANY_DAY = date(2000, 1, 1)  # whether a request is about a timer does not depend on the date
_NOT_SET = Text(" Nothing is set.", "セットしていません。")
_NONE_RUNNING = Text("No timer is running.", "動いているタイマーはありません。")
_UNATTENDED = Text(
    " It rings only while Jarvis is running, so start it with `jarvis run`.",
    "鳴るのは Jarvis の稼働中だけです。`jarvis run` で起動してください。",
)


class TimerTask(Task[TimerDetails]):
    name, details, is_instant = TASK_NAME, TimerDetails, True
    priority = 5  # a reminder's subject may be the minutes, or something to look up

    @property
    def title(self) -> Text:
        return TITLE

    def takes(self, request: ParsedRequest, rules: Rules) -> bool:
        return timer_request(request.spoken, rules, _ANY_DAY) is not None

    def plan(self, assignment: Assignment[TimerDetails]) -> Plan:
        return _Reply(assignment).post()

    def card(self, fire: Fire, details: TimerDetails) -> CardExtras:
        return CardExtras(tag=TITLE)


class _Reply:
    def __init__(self, assignment: Assignment[TimerDetails]) -> None:
        self._assignment, self._context = assignment, assignment.context
        self._rules, self._running = self._context.rules.timers, running(self._context)
        self._wording = Wording(self._context, assignment.fires)
        self._said_at = min(assignment.fire.spoken_until, self._context.now)

    def post(self) -> Post:
        context = self._context
        match timer_request(
            self._assignment.fire.request, context.rules, context.settings.day_of(self._said_at)
        ):
            case Setting() as setting:
                return self._set(setting)
            case Cancelling(which):
                return self._cancel(which)
            case Asking(which):
                return self._report(self._named(which) or self._running)
            case _:
                return self._report(self._running)

    def _set(self, setting: Setting) -> Post:
        time, fire = setting.time, self._assignment.fire
        if setting.repeats:
            return self._say(
                Text("A timer rings once, and cannot repeat.", "繰り返しのタイマーには対応していないため、")
                + _NOT_SET
            )
        if not time or (isinstance(time, Clock) and not time.exists):
            return self._say(_no_time(setting))
        if isinstance(time, Clock):
            due, length = self._instant(time), None
        else:
            due, length = self._said_at + time, time
        mistaken = self._just_set() if setting.corrects else []
        if refusal := self._refusal(due, others=len(self._running) - len(mistaken)):
            return self._say(refusal + _NOT_SET)
        timer = Timer(fire.id, self._said_at, due, length, "en" if is_english(fire.request) else "ja")
        subject = setting.subject or "".join(subject_of(self._assignment.fires, old.id) for old in mistaken)
        self._assignment.details = TimerDetails(subject)
        name, moment = self._wording.name(timer, subject), self._wording.moment(due)
        text = Text(f"I have set a {name.en}.", f"{name.ja}をセットしました。")
        if isinstance(time, Clock):
            text += self._how_it_was_read(time, timer)
        else:
            text += Text(f" It rings at {moment.en}.", f"{moment.ja}に鳴ります。")
        for old in map(self._wording.name, mistaken):
            text += Text(f" It replaces the {old.en}.", f"{old.ja}は取り消しました。")
        event = SetTimer(timer, replaces=tuple(old.id for old in mistaken))
        return self._say(text if self._context.attended else text + _UNATTENDED, mistaken, event)

    def _just_set(self) -> list[Timer]:
        """The timer that the call before this one set, if that is recent enough to be taken back."""
        fire, window = self._assignment.fire, self._context.rules.retract.named_window_seconds
        ids = [
            call.id
            for call in self._assignment.fires.before({FireState.POSTED}, fire.spoken_at, 2)
            if call.id != fire.id
        ]
        since = self._said_at - timedelta(seconds=window)
        return [timer for timer in self._running if timer.id in ids[:1] and timer.set_at >= since]

    def _instant(self, clock: Clock) -> datetime:
        return instant_of(clock, self._said_at, self._context.settings.zone, self._rules.times)

    def _refusal(self, due: datetime, others: int) -> Text | None:
        days, most = self._rules.longest_days, self._rules.most
        if due - self._said_at > timedelta(days):
            return Text(f"A timer can be {days} days ahead at most.", f"タイマーは{days}日先までのため、")
        if due <= self._context.now:
            moment = self._wording.moment(due)
            return Text(
                f"I took that as {moment.en}, which has passed.",
                f"{moment.ja}と受け取りましたが、もう過ぎているため、",
            )
        if others >= most:
            return Text(
                f"{most} timers are running, which is the most there can be.",
                f"タイマーは同時に{most}件までのため、",
            )
        return None

    def _how_it_was_read(self, clock: Clock, timer: Timer) -> Text:
        day_of, wait = self._context.settings.day_of, self._wording.wait(timer)
        text = Text(f" That is in {wait.en}.", f"あと{wait.ja}です。")
        if clock.day is None and day_of(timer.due) != day_of(self._said_at):
            return Text(" That time has passed today.", "今日はもうその時刻を過ぎています。") + text
        return text

    def _cancel(self, which: Which) -> Post:
        is_named = which != Which()
        if not is_named and self._has_just_rung():
            stopped = Text("That timer has rung, and is over.", "そのタイマーは鳴り終わりました。")
            others = Text(" These are still running:", "次のタイマーは動いたままです。")
            return self._list(stopped + others, self._running) if self._running else self._say(stopped)
        if not self._running:
            return self._say(_NONE_RUNNING)
        if not (timers := self._named(which)):
            return self._list(
                Text(
                    "No timer matches that. These are running:",
                    "該当するタイマーがありません。動いているのは次のとおりです。",
                ),
                self._running,
            )
        if len(timers) > 1 and not which.every_one:
            question = Text(
                "Which one? Ask again with its subject or its time, or say all.",
                "どれを止めますか？件名か時間、または「全部」を添えて、もう一度どうぞ。",
            )
            return self._list(question, timers)
        names = [self._wording.name(timer) for timer in timers]
        english, japanese = ", and the ".join(name.en for name in names), "、".join(name.ja for name in names)
        text = Text(f"I have cancelled the {english}.", f"{japanese}を取り消しました。")
        return self._say(text, timers, CancelTimers(tuple(timer.id for timer in timers)))

    def _has_just_rung(self) -> bool:
        since = self._context.now - timedelta(seconds=self._rules.just_rang_seconds)
        rings = (timer.rang_at for timer in self._context.timers.values())
        return any(at and since < at <= self._context.now for at in rings)

    def _report(self, timers: list[Timer]) -> Post:
        if len(timers) > 1:
            return self._list(
                Text(f"{len(timers)} timers are running:", f"タイマーは{len(timers)}件です。"), timers
            )
        for timer in timers:
            name, left = self._wording.name(timer), self._wording.left(timer)
            return self._say(Text(f"Your {name.en}: {left.en}.", f"{name.ja}: {left.ja}。"), timers)
        return self._say(_NONE_RUNNING)

    def _named(self, which: Which) -> list[Timer]:
        timers = [
            timer
            for timer in self._running
            if self._has_time(timer, which) and self._has_subject(timer, which)
        ]
        return [max(timers, key=lambda timer: timer.id)] if which.latest and timers else timers

    def _has_time(self, timer: Timer, which: Which) -> bool:
        if not isinstance(clock := which.time, Clock):
            return which.time in (None, timer.length)
        minute = timer.due.replace(second=0, microsecond=0)
        just_before = minute - timedelta(seconds=1)
        return (
            clock.exists
            and instant_of(clock, just_before, self._context.settings.zone, self._rules.times) == minute
        )

    def _has_subject(self, timer: Timer, which: Which) -> bool:
        subject = letters(normalise(subject_of(self._assignment.fires, timer.id)))
        return all(letters(word) in subject for word in normalise(which.subject).split())

    def _list(self, heading: Text, timers: list[Timer]) -> Post:
        return self._say(heading + self._wording.listed(timers), timers)

    def _say(self, text: Text, about: list[Timer] | None = None, does: Event | None = None) -> Post:
        assignment = self._assignment
        assignment.fire = replace(assignment.fire, passages=sources(assignment.fires, about or ()))
        return Post(assignment.in_callers_language(text), does)


def _no_time(setting: Setting) -> Text:
    words = as_text(setting.subject)
    subject = Text(f" for “{words}”", f"「{words}」の") if words else Text("", "")
    return Text(
        f"I could not make out a time{subject.en}, so nothing is set. Ask again with a length or a time of day.",
        f"{subject.ja}時間が分からなかったため、セットしていません。長さか時刻を添えて、もう一度どうぞ。",
    )


TASK = TimerTask()
