"""The order of judgement: noise, quotation, namesake, retraction, command, invitation, mention, call."""

from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice

from rapidfuzz import fuzz

from jarvis_fsm.hearing.call import CallForms
from jarvis_fsm.hearing.command import Commands
from jarvis_fsm.hearing.endings import Endings
from jarvis_fsm.hearing.learned import Learned, normal_pattern
from jarvis_fsm.hearing.misheard import MisheardRetractions, Mishearing
from jarvis_fsm.hearing.name import NameFinder
from jarvis_fsm.hearing.namesakes import Namesakes
from jarvis_fsm.hearing.noise import NoiseFilter
from jarvis_fsm.hearing.normal import letters, normalise, normalised
from jarvis_fsm.hearing.occurrence import Occurrence, occurrences
from jarvis_fsm.hearing.off_record import strike_request
from jarvis_fsm.hearing.phrases import says
from jarvis_fsm.hearing.quotation import Quotations
from jarvis_fsm.hearing.retraction import Retractions
from jarvis_fsm.hearing.shape import Shapes
from jarvis_fsm.hearing.sound import Ear
from jarvis_fsm.hearing.vocabulary import Vocabulary
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.lesson import SHIELD, LessonKind
from jarvis_fsm.model.rules import HearingRules, Rules
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import ORDERS, Kind, Naming, Verdict

_ORDER = (Kind.RETRACT, Kind.MODE, Kind.COMMAND, Kind.FIRE, Kind.AWAIT, Kind.IGNORE)
_NOISE = Text("Whisper writes this when nobody speaks.", "無音のときに Whisper が書く定型句か繰り返しです。")
_NO_NAME = Text("The name is not in this line.", "名前が含まれていません。")


@lru_cache(maxsize=4)
def _stages(words: HearingRules) -> tuple[Ear, Namesakes, Quotations, Retractions, Commands, CallForms]:
    """The slow part of compiling, which learning a rule need not repeat."""
    ear, shapes = Ear(words.sounds), Shapes(words)
    quotations = Quotations(words, shapes)
    return (
        ear,
        Namesakes(words),
        quotations,
        Retractions(words, ear, shapes, quotations),
        Commands(words, ear, shapes),
        CallForms(words, shapes),
    )


_vocabulary = lru_cache(maxsize=2)(Vocabulary)
_endings = lru_cache(maxsize=2)(Endings)


class Judge:
    """One set of rules, compiled. Judging is a pure function of the text."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        ear, self._namesakes, self._quotations, self._retractions, self._commands, self._calls = _stages(
            rules.vocabulary
        )
        self._ear = ear
        learned = rules.learned.learned
        spellings = [
            normal_pattern(rule.kind, rule.pattern) for rule in learned if rule.kind is LessonKind.ADD_NAME
        ]
        self._noise = NoiseFilter(rules.ng.noise)
        self._finder = NameFinder(rules, ear, spellings)
        self._learned = Learned(learned)
        self._jobs = {job: Words(words) for job, words in rules.job_words.items()}
        self._honorifics = Words(rules.wake.honorifics)
        self._not_honorifics = Words(rules.wake.not_honorifics)

    def __call__(self, text: str) -> Verdict:
        line = normalised(text)
        if self._noise.matches(line):
            return Verdict(Kind.IGNORE, self._noise.ref, _NOISE, noise=True)
        names = occurrences(line, self._finder.find(line.text), self._honorifics, self._not_honorifics)
        judged = [(self._judge(name), name) for name in names]
        judged = [pair for pair in judged if _counts(*pair)]
        if not judged:
            order = self._retractions.without_name(line.text) or self._commands.without_name(line.text)
            return order or Verdict(Kind.IGNORE, self.rules.wake.names.ref, _NO_NAME)
        verdict, name = min(judged, key=lambda pair: _precedence(*pair))
        if verdict.kind is Kind.IGNORE:
            verdict = self._retractions.without_name(line.text) or verdict
        passed_over = [
            other.reason for other, _ in judged[:3] if other.kind is Kind.IGNORE and other is not verdict
        ]
        return replace(verdict, naming=verdict.naming or name.naming, steps=(_found(name), *passed_over))

    def carry_on(self, request: str, text: str, *, cut: bool) -> Verdict:
        """Judge `text`, which has no name in it, as the rest of a call that has asked for `request` so far."""
        comma = " " if text.isascii() else "" if cut else "、"
        said = f"{request.rstrip('、,')}{comma}{text}" if request else text
        verdict = self(f"{self.rules.name}、{said}")
        if verdict.kind not in (Kind.IGNORE, Kind.AWAIT) or verdict.rule.id.startswith(SHIELD):
            return verdict
        if not request and self._calls.is_greeting(normalise(text)):
            return verdict
        if not request and verdict.rule in {
            pattern.ref for pattern in self.rules.ng.after if not pattern.unless
        }:
            return verdict
        return replace(self._calls.request(said, normalise(said)), naming=verdict.naming)

    def typed(self, text: str) -> Verdict:
        """Judge words that were typed to Jarvis. Unless they are a command or a retraction, they are a request."""
        verdict = self(text)
        if verdict.naming is None:
            verdict = self(f"{self.rules.name}、{text}")
        if verdict.kind in ORDERS:
            return verdict
        return self._calls.request(text, normalise(text))

    def is_part_of(self, text: str, answer: str) -> bool:
        """Whether `text`, name and all, is a passage of `answer`."""
        heard, written = letters(normalise(text)), letters(normalise(answer))
        if len(heard) > len(written) * 1.1:
            return False
        cutoff = self.rules.wake.timing.read_aloud_similarity
        match = fuzz.partial_ratio_alignment(heard, written, score_cutoff=cutoff)
        if match is None:
            return False
        passage = written[max(0, match.dest_start - 2) : match.dest_end + 2]
        return any(letters(normalise(name)) in passage for name in self.rules.wake.names.words)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return _vocabulary(self.rules.glossary.words)

    @cached_property
    def endings(self) -> Endings:
        return _endings(self.rules.vocabulary, self.rules.learning.endings)

    def name_spans(self, text: str) -> list[tuple[int, int]]:
        line = normalised(text)
        return [(line.offsets[name.start], line.offsets[name.end]) for name in self._finder.find(line.text)]

    def suspects(self, text: str) -> list[tuple[int, str]]:
        """Where in `text` the name might have been said, and what is written there. The start is always one."""
        line, rules = normalised(text), self.rules.wake.acoustic
        spans = [(name.start, name.end) for name in self._finder.find(line.text)]
        spans += [
            span
            for span in self._finder.suspects(line.text, rules.suspect_similarity)
            if span[0] not in dict(spans)
        ]
        found = {
            line.offsets[start]: line.quote(start, end) for start, end in reversed(spans[: rules.suspects])
        }
        return sorted(({0: text[: len(self.rules.name)]} | found).items())

    def suspect_modes(self, text: str) -> list[str]:
        return self._commands.suspects(normalise(text))

    def suspect_retractions(self, text: str) -> list[Mishearing]:
        """The keywords that sound most like a part of `text`, and that would make it a retraction."""
        line = normalised(text)
        names = occurrences(line, self._finder.find(line.text), self._honorifics, self._not_honorifics)
        fitting = (
            one
            for one in self._misheard.find(line, names)
            if self(text[: one.start] + one.keyword + text[one.start + len(one.written) :].rstrip("?？")).kind
            is Kind.RETRACT
        )
        return list(islice(fitting, self.rules.retract.acoustic.suspects))

    def opens_with_other_person(self, text: str) -> bool:
        return bool(Words(self.rules.wake.other_people).starting(normalise(text)))

    def disowned(self, naming: Naming) -> Verdict | None:
        """The verdict of a learned rule that says this spelling is not the name."""
        return self._learned.find(LessonKind.IGNORE_NAME, naming)

    def guess_name(self, text: str) -> Naming | None:
        """How the name was probably spelt, in a line where it was not found."""
        spelling = self._finder.guess(normalise(text), self.rules.learning.missed_name_similarity)
        return Naming(spelling, "", listed=False, found=False) if spelling else None

    @cached_property
    def _misheard(self) -> MisheardRetractions:
        return MisheardRetractions(self.rules, self._ear)

    def _judge(self, name: Occurrence) -> Verdict:
        return (
            self.disowned(name.naming)
            or self._quotations.judge(name)
            or self._namesakes.judge(name)
            or self._retractions.beside(name)
            or self._command(name)
            or self._call_or_mention(name)
        )

    def _command(self, name: Occurrence) -> Verdict | None:
        verdict = self._commands.beside(name) or self._commands.job(name.rest or name.before, self._jobs)
        return None if verdict is None or self._calls.is_mention(name) else verdict

    def _call_or_mention(self, name: Occurrence) -> Verdict:
        naming, learned = name.naming, self._learned
        if taught := learned.find(LessonKind.CALL_AFTER, naming):
            verdict = self._calls.request(name.said_after, name.rest)
            return replace(verdict, rule=taught.rule, reason=taught.reason, naming=taught.naming)
        verdict = self._calls.judge(name)
        if verdict.rule == self.rules.ng.remark_endings.ref and self._strikes(name):
            return self._calls.request(name.said_after, name.rest)
        if verdict.kind is Kind.FIRE and (taught := self._learned_mention(naming, verdict.request)):
            return taught
        if taught := learned.find(LessonKind.ADD_NAME, naming):
            return replace(verdict, naming=taught.naming)
        return verdict

    def _strikes(self, name: Occurrence) -> bool:
        """Taking talk off the record is often put as a remark: 「ジャービス、今のは残さなくていいよ」."""
        points_back = says(name.rest, self.rules.off_record.references)
        return name.paused and points_back and strike_request(name.said_after, self.rules) is not None

    def _learned_mention(self, naming: Naming, request: str) -> Verdict | None:
        learned, by_ending = self._learned, LessonKind.IGNORE_ENDING
        endings = self.endings.of(request) if learned.has(by_ending) else ()
        return learned.find(LessonKind.IGNORE_AFTER, naming) or learned.find(by_ending, naming, endings)


def _counts(verdict: Verdict, name: Occurrence) -> bool:
    """A far-fetched spelling is the name only where nothing else explains the line. With an honorific it is a person's."""
    if not name.sighting.far_fetched:
        return True
    return not name.has_honorific and (verdict.asks or verdict.kind in ORDERS)


def _precedence(verdict: Verdict, name: Occurrence) -> tuple[int, bool]:
    """Which occurrence speaks for the line. Among equals it is the first that is not just said again."""
    is_stammer = verdict.kind is Kind.AWAIT and name.repeated
    return len(_ORDER) if is_stammer else _ORDER.index(verdict.kind), name.repeated


def _found(name: Occurrence) -> Text:
    sighting = name.sighting
    spelling = name.line.quote(sighting.start, sighting.end)
    if sighting.listed:
        return Text(f"“{spelling}” is a listed name.", f"「{spelling}」は登録された名前です。")
    score = f"{sighting.similarity:.0f}%"
    return Text(
        f"“{spelling}” sounds like the name ({score}).", f"「{spelling}」は名前に似た音です（{score}）。"
    )
