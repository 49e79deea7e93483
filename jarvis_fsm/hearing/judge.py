"""The order of judgement: noise, quotation, retraction, command, mention, call."""

from dataclasses import replace

from rapidfuzz import fuzz

from jarvis_fsm.hearing.call import Calls
from jarvis_fsm.hearing.command import Commands
from jarvis_fsm.hearing.name import NameFinder
from jarvis_fsm.hearing.noise import NoiseFilter
from jarvis_fsm.hearing.normal import letters, normalise, normalised
from jarvis_fsm.hearing.occurrence import Occurrence, occurrences
from jarvis_fsm.hearing.quotation import Quotations
from jarvis_fsm.hearing.retraction import Retractions
from jarvis_fsm.hearing.shape import Shapes
from jarvis_fsm.hearing.sound import Ear
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import Kind, Verdict

_NOISE = Text("Whisper writes this when nobody speaks.", "無音のときに Whisper が書く定型句か繰り返しです。")
_NO_NAME = Text("The name is not in this line.", "名前が含まれていません。")


class Judge:
    """One set of rules, compiled. Judging is a pure function of the text."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        ear, shapes = Ear(rules.sounds), Shapes(rules)
        self._noise = NoiseFilter(rules.ng.noise)
        self._finder = NameFinder(rules, ear)
        self._honorifics = Words(rules.wake.honorifics)
        self._not_honorifics = Words(rules.wake.not_honorifics)
        self._quotations = Quotations(rules, shapes)
        self._retractions = Retractions(rules, ear, shapes, self._quotations)
        self._commands = Commands(rules, ear, shapes)
        self._calls = Calls(rules, shapes)

    def __call__(self, text: str) -> Verdict:
        line = normalised(text)
        if self._noise.matches(line):
            return Verdict(Kind.IGNORE, self._noise.ref, _NOISE, noise=True)
        names = occurrences(line, self._finder.find(line.text), self._honorifics, self._not_honorifics)
        if not names:
            verdict = self._retractions.without_name(line.text) or self._commands.without_name(line.text)
            return verdict or Verdict(Kind.IGNORE, self.rules.wake.names.ref, _NO_NAME)
        judged = [(self._judge(name), name) for name in names]
        verdict, name = min(judged, key=lambda pair: _precedence(*pair))
        if verdict.kind is Kind.IGNORE:
            verdict = self._retractions.without_name(line.text) or verdict
        passed_over = [
            other.reason for other, _ in judged[:3] if other.kind is Kind.IGNORE and other is not verdict
        ]
        return replace(verdict, naming=name.naming, steps=(_found(name), *passed_over))

    def carry_on(self, request: str, text: str, *, cut: bool) -> Verdict:
        """Judge `text`, which has no name in it, as the rest of a call that has asked for `request` so far."""
        comma = " " if text.isascii() else "" if cut else "、"
        said = f"{request.rstrip('、,')}{comma}{text}" if request else text
        verdict = self(f"{self.rules.name}、{said}")
        if verdict.kind not in (Kind.IGNORE, Kind.AWAIT):
            return verdict
        if not request and self._calls.is_greeting(normalise(text)):
            return verdict
        if not request and verdict.rule in {
            pattern.ref for pattern in self.rules.ng.after if not pattern.unless
        }:
            return verdict
        return self._calls.request(said, normalise(said))

    def typed(self, text: str) -> Verdict:
        """Judge words that were typed to Jarvis. Unless they are a command or a retraction, they are a request."""
        verdict = self(text)
        if verdict.naming is None:
            verdict = self(f"{self.rules.name}、{text}")
        if verdict.kind in (Kind.RETRACT, Kind.MODE, Kind.COMMAND):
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

    def _judge(self, name: Occurrence) -> Verdict:
        return (
            self._quotations.judge(name)
            or self._retractions.beside(name)
            or self._commands.beside(name)
            or self._calls.judge(name)
        )


def _precedence(verdict: Verdict, name: Occurrence) -> int:
    """Which occurrence speaks for the line, when they differ. Among equals it is the first."""
    if verdict.kind is Kind.AWAIT and name.repeated:
        return len(_ORDER)
    return _ORDER.index(verdict.kind)


_ORDER = (Kind.RETRACT, Kind.MODE, Kind.COMMAND, Kind.FIRE, Kind.AWAIT, Kind.IGNORE)


def _found(name: Occurrence) -> Text:
    sighting = name.sighting
    spelling = name.line.quote(sighting.start, sighting.end)
    if sighting.listed:
        return Text(f"“{spelling}” is a listed name.", f"「{spelling}」は登録された名前です。")
    score = f"{sighting.similarity:.0f}%"
    return Text(
        f"“{spelling}” sounds like the name ({score}).", f"「{spelling}」は名前に似た音です（{score}）。"
    )
