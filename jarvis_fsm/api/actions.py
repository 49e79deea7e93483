"""What a person can ask Jarvis to do. Each is `POST /api/<route>`, with its fields as a JSON body."""

from contextlib import closing
from datetime import datetime

from msgspec import field

from jarvis_fsm.api.fields import Day, Flag, Instant, ModeName, Number, String, WhichMeeting, Words, bad_field
from jarvis_fsm.api.operation import Action, Host, Needs, Operation
from jarvis_fsm.api.queries import figures_view, monday_named, report_view
from jarvis_fsm.api.replies import read_reply
from jarvis_fsm.api.results import Changes, Reply, Status
from jarvis_fsm.api.views import View
from jarvis_fsm.core import events
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.talk import Utterance
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.model.verdict import Retraction
from jarvis_fsm.store.database import open_for_reading
from jarvis_fsm.store.exports import Exports
from jarvis_fsm.store.store import Store


class Call(Action[Reply], frozen=True):
    """An action that starts a fire. In Python its result is the answer."""

    needs = Needs.AGENT

    def result(self, view: View) -> Reply:
        return read_reply(view)


class Ask(Call, frozen=True):
    """Makes a request, which needs no name. With `meeting`, it is about that one alone."""

    route = "ask"
    text: Words
    meeting: WhichMeeting | None = None

    def event(self, now: datetime) -> events.Event:
        return events.Typed(self.text, self.meeting)


class AnswerFire(Call, frozen=True):
    """Answers a fire that was ignored, blocked or missed, or that failed."""

    route = "answer"
    id: Number

    def event(self, now: datetime) -> events.Event:
        return events.AnswerThis(self.id)


class AnswerLine(Call, frozen=True):
    """Takes a line of the transcript as a call, and answers it."""

    route = "answer-line"
    id: Number

    def event(self, now: datetime) -> events.Event:
        return events.AnswerLine(self.id)


class LookUp(Call, frozen=True):
    """Asks a fire's request again, on the web."""

    route = "look-up"
    id: Number

    def event(self, now: datetime) -> events.Event:
        return events.LookUp(self.id)


class AcceptOffer(Call, frozen=True):
    """Does what a fire's card offers, such as reading the whole meeting."""

    route = "accept-offer"
    id: Number

    def event(self, now: datetime) -> events.Event:
        return events.AcceptOffer(self.id)


class Stop(Action[Changes], frozen=True):
    """Stops the work on a fire."""

    route = "stop"
    id: Number

    def event(self, now: datetime) -> events.Event:
        return events.StopFire(self.id)


class WriteMinutes(Call, frozen=True):
    """Writes the minutes of a `meeting`, by default the last, of a `day`, or of the talk from `start` until `end` or now."""

    route = "minutes"
    start: Instant | None = field(default=None, name="from")
    end: Instant | None = field(default=None, name="to")
    meeting: WhichMeeting | None = None
    day: Day | None = None

    def __post_init__(self) -> None:
        if sum(choice is not None for choice in (self.meeting, self.day, self.start or self.end)) > 1:
            raise JarvisError(
                Text(
                    "Give either a meeting, a day or a time.",
                    "会議、日付、時間のどれか一つを指定してください。",
                ),
                ErrorCode.BAD_INPUT,
            )
        if self.end and not self.start:
            raise bad_field("from", Instant)

    def event(self, now: datetime) -> events.Event:
        return events.WriteMinutes(
            TimeSpan(self.start, self.end or now) if self.start else None, self.meeting, self.day
        )


class Say(Action[Changes], frozen=True):
    """Hands over a line as if it had just been heard."""

    route = "say"
    needs = Needs.DAEMON
    text: Words

    def event(self, now: datetime) -> events.Event:
        return events.Heard(Utterance(self.text, now, now, source="say"))


class ChooseMode(Action[Changes], frozen=True):
    """Chooses a mode."""

    route = "mode"
    mode: ModeName

    def event(self, now: datetime) -> events.Event:
        return events.ChooseMode(self.mode)


class Pause(Action[Changes], frozen=True):
    """Closes the microphone."""

    route = "pause"

    def event(self, now: datetime) -> events.Event:
        return events.Pause(paused=True)


class Resume(Action[Changes], frozen=True):
    """Opens the microphone again."""

    route = "resume"

    def event(self, now: datetime) -> events.Event:
        return events.Pause(paused=False)


class ResumeBudget(Action[Changes], frozen=True):
    """Lifts an exhausted budget, with `extra` more tokens for today."""

    route = "budget/resume"
    extra: Number = 0

    def event(self, now: datetime) -> events.Event:
        return events.ResumeBudget(self.extra)


class Retract(Action[Changes], frozen=True):
    """Takes back a fire, by default the latest. Unless `teach` is false, Jarvis learns that it was not called."""

    route = "retract"
    id: Number | None = None
    teach: Flag | None = None

    def event(self, now: datetime) -> events.Event:
        return events.Retract(self.id, Retraction.CANCELLED if self.teach is False else Retraction.FALSE_FIRE)


class Undo(Action[Changes], frozen=True):
    """Restores a retracted fire, and withdraws its lesson."""

    route = "undo"
    id: Number

    def event(self, now: datetime) -> events.Event:
        return events.Undo(self.id)


class CancelTimer(Action[Changes], frozen=True):
    """Cancels a timer or a reminder."""

    route = "timers/cancel"
    id: Number

    def event(self, now: datetime) -> events.Event:
        return events.CancelTimers((self.id,))


class AcceptRule(Action[Changes], frozen=True):
    """Applies a proposed rule, given by its id or its pattern."""

    route = "rules/accept"
    rule: Words

    def event(self, now: datetime) -> events.Event:
        return events.AcceptRule(self.rule)


class ForgetRule(Action[Changes], frozen=True):
    """Removes a learned or proposed rule for good."""

    route = "rules/forget"
    rule: Words

    def event(self, now: datetime) -> events.Event:
        return events.ForgetRule(self.rule)


class RestoreRule(Action[Changes], frozen=True):
    """Brings a removed rule back as it was, applied or proposed."""

    route = "rules/restore"
    rule: Words

    def event(self, now: datetime) -> events.Event:
        return events.RestoreRule(self.rule)


class PressNotice(Action[Changes], frozen=True):
    """Presses a notice's button, which may start a call."""

    route = "notice/press"
    needs = Needs.AGENT
    notice: Words

    def event(self, now: datetime) -> events.Event:
        return events.CloseNotice(self.notice, pressed=True)


class DismissNotice(Action[Changes], frozen=True):
    """Closes a notice."""

    route = "notice/dismiss"
    notice: Words

    def event(self, now: datetime) -> events.Event:
        return events.CloseNotice(self.notice, pressed=False)


class Forget(Action[Changes], frozen=True):
    """Erases the talk of a span, and its answers, for good. `by_arrival` adds what came in then under a wrong time."""

    route = "forget"
    patience_seconds = 600  # the store is written anew
    start: Instant = field(name="from")
    end: Instant = field(name="to")
    by_arrival: Flag = False

    def event(self, now: datetime) -> events.Event:
        return events.Forget(self.start, self.end, self.by_arrival)


class ForgetExpired(Action[Changes], frozen=True):
    """Erases the expired talk that Jarvis has kept because there was so much of it."""

    route = "forget/expired"

    def event(self, now: datetime) -> events.Event:
        return events.ForgetExpired()


class Export(Action[Changes], frozen=True):
    """Writes the exported files again from the store."""

    route = "export"

    def event(self, now: datetime) -> events.Event:
        return events.Export()


class Reload(Operation[Status], frozen=True):
    """Loads the rules and config now."""

    route = "reload"
    method = "POST"

    def run(self, host: Host) -> View:
        host.reload()
        return host.status()


class WriteReport(Operation[View], frozen=True):
    """Writes a week's report to its file, and gives its `path`, `markdown` and `figures`."""

    route = "report/write"
    method = "POST"
    is_slow = True
    week: String | None = None
    language: String = "en"

    def run(self, host: Host) -> View:
        settings = host.settings
        monday = monday_named(self.week, settings)
        with closing(Store(open_for_reading(host.home.database))) as store:
            return report_view(store, settings, monday, self.language) | {
                "path": str(Exports(host.home.data, store, settings).report(monday)),
                "figures": figures_view(store, settings, monday),
            }
