"""One occurrence of the name, with the words on each side."""

import re
from dataclasses import dataclass

from jarvis_fsm.hearing.name import Sighting
from jarvis_fsm.hearing.normal import GAPS, PAUSES, Normalised, letters
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.verdict import Naming

# An occurrence sees only as far as this many others, which keeps a line full of names linear in time.
_NEIGHBOURS = 3
_FOLLOWS_CHARACTERS = 40
_LEADING_PAUSE = re.compile(r"^(?:[\s、､，,。｡．!！?？:：;；・…—–―」』”]|[-/](?=\s|[^\x00-\x7f])|\.(?!\w))+")


@dataclass(frozen=True, slots=True)
class Occurrence:
    line: Normalised
    sighting: Sighting
    before: str
    gap: str  # the punctuation between the name, with its honorific, and `rest`
    rest: str
    rest_start: int
    repeated: bool  # the name comes again straight away

    @property
    def paused(self) -> bool:
        return any(mark in PAUSES for mark in self.gap)

    @property
    def has_honorific(self) -> bool:
        return self.rest_start - len(self.gap) > self.sighting.end

    @property
    def naming(self) -> Naming:
        return Naming(letters(self.sighting.spelling), self.rest[:_FOLLOWS_CHARACTERS], self.sighting.listed)

    @property
    def said_before(self) -> str:
        return self.line.quote(0, self.sighting.start).strip(' \u3000、,「"')

    @property
    def said_after(self) -> str:
        """Everything after the name as it was said. A bracket, slash or minus sign that opens it stays."""
        said = self.line.quote(self.rest_start - len(self.gap), len(self.line.text))
        return _LEADING_PAUSE.sub("", said).strip()


def occurrences(
    line: Normalised, sightings: list[Sighting], honorifics: Words, words: Words
) -> list[Occurrence]:
    """`words` are ordinary words that only begin like an honorific."""
    text, found = line.text, []
    for index, sighting in enumerate(sightings):
        floor = sightings[index - _NEIGHBOURS].end if index >= _NEIGHBOURS else 0
        later = sightings[index + 1 : index + 1 + _NEIGHBOURS]
        ceiling = later[-1].start if len(later) == _NEIGHBOURS else len(text)
        end = sighting.end
        spaced = end + text.startswith(" ", end)
        if len(honorific := honorifics.starting(text, spaced)) > len(words.starting(text, spaced)):
            end = spaced + len(honorific)
        after = text[end:ceiling]
        rest = after.lstrip(GAPS)
        gap = after[: len(after) - len(rest)]
        repeated = bool(later) and later[0].start == end + len(gap)
        found.append(
            Occurrence(line, sighting, text[floor : sighting.start], gap, rest, end + len(gap), repeated)
        )
    return found
