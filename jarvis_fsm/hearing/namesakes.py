"""A person called Jarvis, who is told from the assistant by a title or by the rest of their name."""

import re

from jarvis_fsm.hearing.normal import PAUSES
from jarvis_fsm.hearing.occurrence import Occurrence
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.rules import HearingRules
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import Kind, Verdict

_LONGEST_NAME = 40
_CAPITALISED = r"[A-Z](?:[a-zß-ÿ]+|['’][A-Z][a-z]+)(?:-?[A-Z][a-z]+)?"
_KATAKANA = "[ァ-ヺ][ァ-ヺー]+"
# These read the speaker's own spelling, since the normal form has neither capitals nor the dot between names.
_GIVEN_NAME = re.compile(rf"(?:(?<![A-Za-z'’])({_CAPITALISED})(?: [A-Z]\.)? +|({_KATAKANA})[・･＝=])$")
_FAMILY_NAME = re.compile(rf" +({_CAPITALISED})(?=,)|[・･＝=]({_KATAKANA})(?=さん|[氏様、,])")
_KATAKANA_BEFORE = re.compile(rf"({_KATAKANA}) ?$")


class Namesakes:
    def __init__(self, rules: HearingRules) -> None:
        wake, people = rules.wake, rules.ng.people
        self._titles = Words(people.titles)
        self._titles_after = Words(people.titles_after)
        self._not_names = Words(
            people.not_names,
            wake.names,
            wake.lead_ins,
            wake.fillers,
            wake.greetings,
            wake.name_last_after,
            wake.request.openers,
            wake.request.question_openers,
            rules.ng.before,
            rules.retract.before,
            rules.retract.with_name,
            rules.retract.corrections,
            rules.retract.cancel,
            either_kana=True,
        )

    def judge(self, name: Occurrence) -> Verdict | None:
        if title := self._titles.ending(name.before.rstrip(" ")) or self._title_after(name):
            return _a_person(title.rstrip("。"), self._titles)
        if other := self._other_name(name):
            return _a_person(other, self._not_names)
        return None

    def _title_after(self, name: Occurrence) -> str:
        """It must end the address: 「ジャービス部長へのメールを書いて」 is a call."""
        title = "" if name.paused else self._titles_after.starting(name.rest)
        ends = name.rest.startswith(tuple(PAUSES), len(title)) or name.rest == title
        return title if ends else ""

    def _other_name(self, name: Occurrence) -> str:
        line, start, end = name.line, name.sighting.start, name.sighting.end
        before = line.quote(max(0, start - _LONGEST_NAME), start)
        after = line.quote(end, min(len(line.text), end + _LONGEST_NAME))
        matches = [_GIVEN_NAME.search(before), _FAMILY_NAME.match(after)]
        if name.has_honorific:
            matches.append(_KATAKANA_BEFORE.search(before))
        words = (match[1] or match[2] for match in matches if match)
        return next((word for word in words if not self._not_names.cover(word.lower())), "")


def _a_person(word: str, words: Words) -> Verdict:
    reason = Text(
        f"With “{word}” beside it, the name is a person's.", f"「{word}」が付いているので、人の名前です。"
    )
    return Verdict(Kind.IGNORE, words.ref, reason)
