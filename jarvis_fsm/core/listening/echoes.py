"""Talk that has been heard already: Jarvis's own voice, speech that reached both inputs, and a transcript read twice."""

from collections import deque
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from jarvis_fsm.core.context import Context
from jarvis_fsm.hearing.normal import clauses, letters, normalise
from jarvis_fsm.model.memory import ROOM
from jarvis_fsm.model.talk import Line, Origin, Utterance
from jarvis_fsm.model.verdict import Kind, Verdict

_KEPT_VOICES = 5
_SEARCHED_LINES = 6
_ROUNDING = timedelta(milliseconds=1)  # an exported transcript rounds its times down to this
_LONGER = 1.5  # a line this much longer than its twin holds talk of its own


@dataclass(frozen=True, slots=True)
class _Voice:
    letters: str
    start: datetime
    end: datetime | None = None


class Echoes:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._voices: deque[_Voice] = deque(maxlen=_KEPT_VOICES)

    def speaking(self, text: str) -> None:
        if self._voices and self._voices[-1].end is None:
            self._voices[-1] = replace(self._voices[-1], end=self._context.now)
        if text:
            self._voices.append(_Voice(_letters(text), self._context.now))

    def is_stored_already(self, utterance: Utterance) -> bool:
        """Whether a line that came with its own time is in the transcript, with the same speaker and words."""
        if utterance.origin is Origin.MICROPHONE or utterance.start == self._context.now:
            return False
        same_time = self._context.history.lines_between(
            utterance.start, utterance.start + _ROUNDING, track=ROOM
        )
        return any(self._is_same(line, utterance) for line in same_time)

    def _is_same(self, line: Line, new: Utterance) -> bool:
        """The stored line was mended by the vocabulary of its day, which may have grown or shrunk since."""
        stored = line.utterance
        if stored.labelled == new.labelled or (stored.speaker, line.unmended) == (new.speaker, new.text):
            return True
        mend = self._context.judge.vocabulary.mend
        return stored.speaker == new.speaker and mend(new.text) in (stored.text, mend(stored.text))

    def without_own_voice(self, utterance: Utterance) -> Utterance | None:
        """Of a line that is mostly Jarvis speaking, only a "not you" said over it is left."""
        timing, heard = self._context.rules.wake.timing, _letters(utterance.text)
        tail = timedelta(seconds=timing.own_voice_seconds)
        for voice in self._voices:
            during = utterance.end >= voice.start and (
                voice.end is None or utterance.start <= voice.end + tail
            )
            if during and _likeness(heard, voice.letters) >= timing.own_voice_similarity:
                over = (
                    clause
                    for clause in clauses(normalise(utterance.text))
                    if letters(clause) not in voice.letters
                    and self._context.judge(clause).kind is Kind.RETRACT
                )
                return next((replace(utterance, text=clause, opinions=()) for clause in over), None)
        return utterance

    def was_on_other_input(self, utterance: Utterance, verdict: Verdict) -> bool:
        """A copy is kept after all when it is a call or a command and the first was too garbled to be one."""
        if (
            utterance.origin is not Origin.MICROPHONE
            or self._context.settings.config.microphone.second_device is None
        ):
            return False
        timing, heard = self._context.rules.wake.timing, _letters(utterance.text)
        slack = timedelta(seconds=timing.other_input_seconds)
        for line in self._context.history.lines_before(utterance.end + slack, _SEARCHED_LINES, track=ROOM):
            other, first = line.utterance, _letters(line.utterance.text)
            overlaps = utterance.start - slack <= other.end and other.start - slack <= utterance.end
            if other.source == utterance.source or other.origin is not Origin.MICROPHONE or not overlaps:
                continue
            alike = _likeness(heard, first) >= timing.other_input_similarity
            if verdict.kind is Kind.IGNORE and alike and len(heard) <= len(first) * _LONGER:
                return True
            in_step = abs(other.start - utterance.start) <= slack and abs(other.end - utterance.end) <= slack
            garbled = in_step and _likeness(heard, first) >= timing.own_voice_similarity
            if verdict.kind is line.verdict is not Kind.IGNORE and (alike or garbled):
                return True
        return False


def _letters(text: str) -> str:
    return letters(normalise(text))


def _likeness(heard: str, known: str) -> float:
    """How much of `heard` is a passage of `known`."""
    from rapidfuzz import fuzz  # slow to import, and `jarvis state` needs none

    return fuzz.partial_ratio(heard, known) if len(heard) <= len(known) else fuzz.ratio(heard, known)
