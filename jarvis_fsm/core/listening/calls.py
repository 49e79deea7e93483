"""From a verdict to a fire: waiting for the rest of a request, and telling a new call from an echo."""

from dataclasses import replace
from datetime import datetime, timedelta

from jarvis_fsm.core.answering import Answering
from jarvis_fsm.core.context import Context
from jarvis_fsm.core.fires import Fires
from jarvis_fsm.core.machines.fire import Trigger
from jarvis_fsm.core.tasks import task_for
from jarvis_fsm.hearing.normal import letters, normalise
from jarvis_fsm.model.fire import Fire, Wait
from jarvis_fsm.model.states import FireState
from jarvis_fsm.model.talk import Origin, Utterance
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import Kind, Verdict

_STANDING = (FireState.FILTERED, FireState.RUNNING, FireState.POSTED)
_SEARCHED_FIRES = 5
_NO_REQUEST = Text("No request followed the name.", "名前の後に依頼がありませんでした。")
_DUPLICATE = Text("The same call was just heard.", "直前と同じ呼びかけです。")
_READ_ALOUD = Text("This is an answer being read aloud.", "回答の読み上げです。")


class Calls:
    def __init__(self, context: Context, fires: Fires, answering: Answering) -> None:
        self._context, self._fires, self._answering = context, fires, answering
        self.transcribing_since: datetime | None = None

    @property
    def awaiting(self) -> Fire | None:
        return next(iter(self._awaiting_at(self._context.now)), None)

    def awaiting_words_of(self, utterance: Utterance) -> Fire | None:
        """The fire that waits for this speaker, once every wait that ran out before they spoke has been ended."""
        waits = []
        for fire in self._awaiting_at(utterance.end):
            if fire.wait and utterance.start <= fire.wait.speech_until:
                waits.append((fire.wait.speaker, fire))
            else:
                self.stop_waiting(fire)
        speaker = utterance.sure_speaker
        own = (fire for caller, fire in waits if caller == speaker)
        anyones = (fire for caller, fire in waits if not (caller and speaker))
        return next(own, None) or next(anyones, None)

    def _awaiting_at(self, at: datetime) -> list[Fire]:
        """The last spoken first. Words from before a call are never the rest of it."""
        begun = (fire for fire in self._fires.open(FireState.AWAITING) if fire.spoken_at <= at)
        return sorted(begun, key=lambda fire: fire.spoken_at, reverse=True)

    @property
    def deadline(self) -> datetime | None:
        return min(filter(None, map(self._due, self._fires.open(FireState.AWAITING))), default=None)

    def catch_up(self) -> None:
        for fire in self._fires.open(FireState.AWAITING):
            if (due := self._due(fire)) and due <= self._context.now:
                self.stop_waiting(fire)

    def stop_waiting(self, fire: Fire | None = None) -> None:
        """Make do with what has been heard, for one fire or for all."""
        for waiting in [fire] if fire else self._fires.open(FireState.AWAITING):
            if waiting.wait and waiting.wait.fires:
                self._answering.accept(waiting)
            else:
                self._ignore(waiting, _NO_REQUEST)

    def drop_bare_name(self, correction: Utterance) -> None:
        """In 「ジャービス」…「それ違うよ」 the name only leads up to a correction of the answer before it."""
        if (fire := self.awaiting_words_of(correction)) and not fire.request:
            self.stop_waiting(fire)

    def _due(self, fire: Fire) -> datetime | None:
        """None while speech that began inside its window is still being transcribed."""
        if not fire.wait or (self.transcribing_since and self.transcribing_since <= fire.wait.speech_until):
            return None
        return fire.wait.due

    def begin(self, utterance: Utterance, verdict: Verdict, line_id: int) -> Fire:
        fire = self._fires.hear(utterance, verdict, line_id)
        self._advance(fire, utterance, verdict)
        return fire

    def carry_on(self, fire: Fire, utterance: Utterance, verdict: Verdict) -> None:
        """`verdict` is on the awaiting fire's request and this utterance together."""
        lag = self._context.now - utterance.end if utterance.origin is Origin.RECORDING else fire.lag
        fire = replace(
            fire,
            text=f"{fire.text} {utterance.text}",
            request=verdict.request,
            rule=str(verdict.rule),
            reason=verdict.reason,
            spoken_until=utterance.end,
            naming=fire.naming
            and verdict.naming
            and replace(verdict.naming, spelling=fire.naming.spelling, listed=fire.naming.listed),
            lag=lag,
        )
        self._advance(fire, utterance, verdict)

    def _advance(self, fire: Fire, utterance: Utterance, verdict: Verdict) -> None:
        if verdict.kind not in (Kind.FIRE, Kind.AWAIT):
            self._fires.step(fire, Trigger.IGNORE, fire.rule)
        elif wait := self._wait(fire, utterance, verdict):
            fire = replace(fire, wait=wait, request="" if verdict.hesitant else fire.request)
            if fire.state is FireState.AWAITING:
                self._fires.save(fire)
            else:
                self._fires.step(fire, Trigger.WAIT, fire.rule)
        elif echo := self._echo(fire):
            self._ignore(fire, echo)
        elif verdict.hesitant or verdict.kind is Kind.AWAIT:
            self._ignore(fire, _NO_REQUEST)
        else:
            self._answering.accept(fire)

    def _wait(self, fire: Fire, utterance: Utterance, verdict: Verdict) -> Wait | None:
        timing = self._context.rules.wake.timing
        if utterance.cut and not utterance.mid_sentence and verdict.asks and fire.wait and fire.wait.cut:
            return None  # the talk goes on, and somewhere in these two pieces the request has ended
        if verdict.kind is Kind.AWAIT:
            window = timedelta(seconds=timing.bare_name_seconds)
        elif self._may_go_on(utterance, verdict):
            window = timedelta(seconds=timing.unfinished_seconds)
        else:
            return None
        if (
            fire.wait
            and (fire.spoken_until - fire.spoken_at).total_seconds() >= timing.longest_joined_seconds
        ):
            return None
        if verdict.hesitant and fire.wait:
            window = max(window, fire.wait.speech_until - utterance.end)
        # Only the microphone reports speech in progress. Other text may come late, so its window runs from its arrival.
        since = utterance.end if utterance.origin is Origin.MICROPHONE else self._context.now
        worth_answering = verdict.kind is Kind.FIRE and not verdict.hesitant
        speaker = fire.wait.speaker if fire.wait else utterance.sure_speaker
        return Wait(utterance.end + window, since + window, worth_answering, utterance.cut, speaker)

    def _may_go_on(self, utterance: Utterance, verdict: Verdict) -> bool:
        sounds_unfinished = verdict.unfinished or (utterance.cut and not verdict.complete)
        task = task_for(verdict.request, rules := self._context.rules)
        return (sounds_unfinished and task.waits_for_more) or task.lacks_the_rest(verdict.request, rules)

    def _echo(self, fire: Fire) -> Text | None:
        timing = self._context.rules.wake.timing
        request = letters(normalise(fire.request))
        until = fire.spoken_until + timedelta(seconds=timing.duplicate_seconds)
        for other in self._fires.before(_STANDING, until, _SEARCHED_FIRES):
            apart = max(fire.spoken_at - other.spoken_until, other.spoken_at - fire.spoken_until)
            if apart.total_seconds() < timing.duplicate_seconds and request == letters(
                normalise(other.request)
            ):
                return _DUPLICATE
            recent = (
                fire.spoken_at + other.lag - other.changed_at
            ).total_seconds() <= timing.read_aloud_seconds
            if recent and self._context.judge.is_part_of(fire.text, other.answer):
                return _READ_ALOUD
        return None

    def _ignore(self, fire: Fire, reason: Text) -> None:
        rule = str(self._context.rules.wake.timing.ref)
        self._fires.step(replace(fire, rule=rule, reason=reason), Trigger.IGNORE, rule)
