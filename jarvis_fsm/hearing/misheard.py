"""Words that may be a garbled retraction, as ご飯堂です is of 誤反応です. The audio decides whether they are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from jarvis_fsm.hearing.normal import GAPS, Normalised, normalise
from jarvis_fsm.hearing.occurrence import Occurrence
from jarvis_fsm.hearing.sound import Ear
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.rules import HearingRules

_LONGEST_STRETCH = 40  # a retraction is short, so ordinary talk is mostly ruled out by its length


@dataclass(frozen=True, slots=True)
class Mishearing:
    """`keyword` may have been said where the line has `written`."""

    start: int
    written: str
    keyword: str


class MisheardRetractions:
    def __init__(self, rules: HearingRules, ear: Ear) -> None:
        retract, self._ear = rules.retract, ear
        self._rules = retract.acoustic
        self._before = Words(retract.before, retract.name_particles, rules.wake.lead_ins, rules.wake.fillers)
        self._after = Words(retract.after)
        self._sounds = {word: ear.sound(normalise(word)) for word in retract.acoustic.keywords.words}

    def find(self, line: Normalised, names: Sequence[Occurrence]) -> list[Mishearing]:
        """Each keyword that sounds like all of the line, or all of it on one side of the name. The closest comes first."""
        stretches, least = [(0, len(line.text))], self._rules.suspect_similarity
        if names:
            least = self._rules.named_suspect_similarity
            stretches = [(0, names[0].sighting.start), (names[-1].rest_start, len(line.text))]
        scored = sorted(
            (-similarity, start, end, keyword)
            for stretch in stretches
            for start, end in self._cores(line.text, *stretch)
            for similarity, keyword in self._alike(line.text[start:end], least)
        )
        closest: dict[str, Mishearing] = {}
        for _, start, end, keyword in scored:
            closest.setdefault(keyword, Mishearing(line.offsets[start], line.quote(start, end), keyword))
        return list(closest.values())

    def _cores(self, text: str, first: int, last: int) -> Iterator[tuple[int, int]]:
        """What is left of a stretch without some or all of the words that may surround a keyword."""
        if len(stretch := text[first:last]) > _LONGEST_STRETCH:
            return
        ends = self._after.reach_back(stretch)
        for start in self._before.reach(stretch):
            for end in ends:
                if start < end and stretch[start] not in GAPS and stretch[end - 1] not in GAPS:
                    yield first + start, first + end

    def _alike(self, core: str, least: float) -> Iterator[tuple[float, str]]:
        heard = self._ear.sound(core)
        for keyword, sound in self._sounds.items():
            if keyword.isascii() == core.isascii() and (
                (similarity := self._ear.similarity(heard, sound)) >= least
            ):
                yield similarity, keyword
