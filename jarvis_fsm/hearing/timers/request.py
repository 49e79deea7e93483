"""Whether a request sets a timer, cancels one or asks what is left, and with which time and subject."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property

from jarvis_fsm.hearing.normal import GAPS, PAUSES, is_latin, normalised
from jarvis_fsm.hearing.phrases import phrases, says, without
from jarvis_fsm.hearing.timers.times import Clock, Mark, Named, Span, Times
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.text import is_english
from jarvis_fsm.model.values import WordList

_LONGEST_REQUEST = 300  # characters, as far as any task reads
_TAKEN = "\t"  # in place of each character that has been understood; normalised text has none of its own


@dataclass(frozen=True, slots=True)
class Setting:
    time: timedelta | Clock | None
    subject: str = ""
    repeats: bool = False
    corrects: bool = False  # 「違う、20分たったら教えて」


@dataclass(frozen=True, slots=True)
class Which:
    """How the timers that are meant were named. All that is empty was not said."""

    time: timedelta | Clock | None = None
    subject: str = ""
    every_one: bool = False
    latest: bool = False


@dataclass(frozen=True, slots=True)
class Cancelling:
    which: Which


@dataclass(frozen=True, slots=True)
class Asking:
    which: Which = Which()


def timer_request(spoken: str, rules: Rules, today: date) -> Setting | Cancelling | Asking | None:
    said = normalised(spoken[:_LONGEST_REQUEST])
    start = len(phrases(rules.retract.corrections).starting(said.text))
    corrects = 0 < start < len(said.text) and said.text[start] in GAPS
    reader = _Reader(said.quote(start + 1, -1) if corrects else said.original, rules, today)
    request = reader.cancelling() or reader.asking() or reader.setting()
    return replace(request, corrects=corrects) if isinstance(request, Setting) else request


class _Reader:
    """The verb must be where a request has it, last in Japanese and first in English. That keeps out talk about timers."""

    def __init__(self, spoken: str, rules: Rules, today: date) -> None:
        self._rules, self._own, self._today = rules, rules.timers, today
        self._said = normalised(spoken)
        self._text = self._said.text
        # The request's own words decide, since its subject may be in the other language.
        first = next(self._spans(self._own.nouns, self._own.reminding, self._own.telling), None)
        self._is_english = is_latin(self._text[first[0]]) if first else is_english(spoken)

    @cached_property
    def _time(self) -> Named | None:
        return Times(self._rules, in_english=self._is_english).best(self._text, self._today)

    @property
    def _time_spans(self) -> tuple[Span, ...]:
        return self._time.spans if self._time else ()

    @cached_property
    def _rest(self) -> str:
        """The text with spaces in place of its time."""
        return _blanked(self._text, self._time_spans, " ")

    def cancelling(self) -> Cancelling | None:
        own = self._own
        for noun in self._spans(own.nouns):
            for verb in self._spans(own.cancelling):
                if self._is_english:
                    asks = (
                        verb < noun
                        and self._is_idle(0, verb[0])
                        and self._ends_or_names(noun[1], own.every_one)
                    )
                else:
                    asks = noun < verb and self._is_idle(noun[1], None, own.cancelling, own.every_one)
                if asks and (self._is_english or not says(self._rest[noun[1] :], own.questions)):
                    return Cancelling(self._which(noun, own.cancelling))
        return None

    def asking(self) -> Asking | None:
        own, words = self._own, (self._own.asking, self._own.time_left)
        if says(self._text, own.time_left) and self._idle(own.time_left).cover(self._text):
            return Asking()
        for noun in self._spans(own.nouns):
            for start, _ in self._spans(*words):
                if self._is_english:
                    opens = self._is_idle(0, start, own.nouns)
                    asks = opens and self._ends_or_names(noun[1], own.every_one, own.setting, *words)
                else:
                    is_placed = start >= noun[1] or self._is_idle(0, noun[0], *words)
                    asks = is_placed and self._is_idle(noun[1], None, own.every_one, *words)
                if asks and not (
                    self._time and self._time.mark >= Mark.PLAIN and says(self._text, own.reminding)
                ):
                    return Asking(self._which(noun, *words))
        return None

    def setting(self) -> Setting | None:
        return self._reminder() or self._timer() or self._telling() or self._measuring() or self._ending()

    def _reminder(self) -> Setting | None:
        """「3時に見積もりの件をリマインドして」."""
        for verb in self._verbs(self._own.reminding):
            time = self._time
            if time and not (
                time.mark >= Mark.PLAIN or isinstance(time.time, Clock) or self._touches(time, verb)
            ):
                time = None
            subject = self._subject(verb, *(time.spans if time and time.mark > Mark.SUBJECT else ()))
            if self._is_english and phrases(self._own.questions).starting(self._rest[verb[1] :].lstrip(GAPS)):
                return None  # "remind me what we decided at three"
            if (time and time.mark > Mark.SUBJECT) or says(self._text, self._own.need_a_time):
                return self._setting(time, subject)
        return None

    def _timer(self) -> Setting | None:
        """「パスタのタイマーを8分かけて」, "set a timer for an hour"."""
        own = self._own
        for noun in self._spans(own.nouns):
            verbs = [verb for verb in self._spans(own.setting) if (verb < noun) == self._is_english]
            if self._is_english:
                verbs = [verb for verb in verbs if self._is_idle(0, verb[0])]
                asks = (bool(verbs) or self._is_idle(0, noun[0])) and self._ends_or_names(noun[1])
                words = [(0, verb[1]) for verb in verbs] + [noun]
            else:
                end = self._clause_end(noun[1], own.setting)
                asks, words = end is not None and not says(self._rest, own.questions), [(noun[0], end or 0)]
            if asks and (self._time or verbs):
                return self._setting(self._time, self._subject(*words, *self._time_spans))
        return None

    def _telling(self) -> Setting | None:
        """「10分たったら教えて」, but not 「3時に始まる会議を教えて」."""
        own = self._own
        for verb in self._verbs(own.telling):
            if not (time := self._time) or time.mark < Mark.PLAIN or says(self._rest, own.questions):
                return None
            between = _blanked(self._rest, [verb], " ").strip(GAPS)
            if self._is_english:
                is_quoted = bool(phrases(own.quoted).starting(between))
            else:
                marks = (own.quoted, own.topics) if isinstance(time.time, timedelta) else (own.quoted,)
                is_quoted = bool(phrases(*marks).ending(between)) or self._touches(time, verb)
            if is_quoted or time.mark is Mark.SURE or self._idle().cover(between):
                return self._setting(time, self._subject(verb, *time.spans))
        return None

    def _measuring(self) -> Setting | None:
        own = self._own
        if says(self._text, own.measuring) and self._time and isinstance(self._time.time, timedelta):
            return self._setting(self._time, "") if self._is_idle(0, None, own.measuring) else None
        return None

    def _ending(self) -> Setting | None:
        """「10分休憩にするから、終わったら教えて」: the length is said of something else, and the ring is at its end."""
        own, time = self._own, self._time
        if not (time and isinstance(time.time, timedelta)) or says(self._rest, own.questions):
            return None
        for start, _ in self._spans(own.at_its_end):
            asks = self._is_idle(start, None, own.at_its_end, own.telling, own.reminding)
            if asks and time.end <= start and says(self._text, own.telling, own.reminding):
                return self._setting(time, "")
        return None

    def _setting(self, time: Named | None, subject: str) -> Setting:
        repeating = self._spans(self._own.repeating)
        repeats = any(start <= time.end + 1 for start, _ in repeating) if time else any(repeating)
        return Setting(time.time if time else None, subject, repeats)

    def _which(self, noun: Span, *verbs: WordList) -> Which:
        own = self._own
        words = self._spans(own.every_one, own.latest, *verbs)
        subject = self._subject(noun, *words, *self._time_spans)
        if self._is_english:
            subject = " ".join(without(subject.lower(), own.around, own.setting).split())
        time = self._time.time if self._time else None
        return Which(time, subject, says(self._text, own.every_one), says(self._text, own.latest))

    def _spans(self, *words: WordList) -> Iterator[Span]:
        return phrases(*words).spans(self._text)

    def _verbs(self, words: WordList) -> Iterator[Span]:
        """Those that stand where a request's verb does, each with the polite words on its outer side."""
        for start, end in self._spans(words):
            if self._is_english:
                clause = max(self._text.rfind(pause, 0, start) for pause in "、。") + 1
                if self._is_idle(clause, start, self._own.times.joiners):
                    yield clause, end
            elif (clause_end := self._clause_end(end)) is not None:
                yield start, clause_end

    def _clause_end(self, start: int, *words: WordList) -> int | None:
        """Where the clause ends, if nothing but idle words lead there."""
        text = self._rest
        reached = self._idle(*words).reach(text, start)
        return max(
            (at for at in reached if at == len(text) or (at > start + 1 and text[at] in "、。")), default=None
        )

    def _idle(self, *more: WordList) -> Words:
        """The words that change nothing in such a request, and `more`."""
        return phrases(self._own.around, self._rules.wake.fillers, self._rules.wake.lead_ins, *more)

    def _is_idle(self, start: int, end: int | None, *words: WordList) -> bool:
        """Whether this stretch has nothing but the time, `words` and words that change nothing."""
        return self._idle(*words).cover(self._rest[start:end])

    def _ends_or_names(self, start: int, *words: WordList) -> bool:
        """After an English noun comes nothing more, or its subject: "the timer for the pasta", but not "the timer code"."""
        tail = self._rest[start:].lstrip(GAPS)
        return self._is_idle(start, None, *words) or bool(phrases(self._own.naming).starting(tail))

    def _touches(self, time: Named, verb: Span) -> bool:
        return self._is_idle(min(time.end, verb[1]), max(time.start, verb[0]))

    def _subject(self, *understood: Span) -> str:
        """What is left, in the speaker's own spelling."""
        own, pieces, at = self._own, [], 0
        for piece in _blanked(self._text, understood, _TAKEN).split(_TAKEN):
            if not self._idle(own.nouns, own.before_subject, own.after_subject).cover(piece):
                start, end = self._trimmed(piece)
                pieces.append(self._said.quote(at + start, at + end).strip())
            at += len(piece) + 1
        return " ".join(" ".join(pieces).split())

    def _trimmed(self, piece: str) -> Span:
        """Without the particles and articles at its ends. In Japanese, the A of 「A社」 is no article."""
        own, starts = self._own, phrases(self._own.before_subject).reach(piece)
        start = max(at for at in starts if self._is_english or not any(map(is_latin, piece[:at])))
        end = len(piece.rstrip(PAUSES + " "))
        endings = phrases(own.after_subject, own.whole_endings)
        while (word := endings.ending(piece[:end])) and end - len(word) > start:
            if not says(word, own.whole_endings):
                end = len(piece[: end - len(word)].rstrip(PAUSES + " "))
            if not is_latin(word[0]):
                break  # only one particle, since the word before it may end in the sound of another
        if "「" in piece[:start] and piece[:end].endswith("」"):
            end -= 1
        return start, max(start, end)


def _blanked(text: str, spans: Iterable[Span], filler: str) -> str:
    for start, end in spans:
        text = text[:start] + filler * (end - start) + text[end:]
    return text
