"""Whether a good answer needs the whole meeting, or only the passages on one subject.

By its words, a request needs the whole meeting when it asks about the talk and names no subject to look for.
Comparing its meaning with examples finds the wordings that the word lists lack.
"""

import re
from heapq import nlargest
from statistics import fmean

from jarvis_fsm.core.history import Meanings
from jarvis_fsm.hearing.normal import PAUSES
from jarvis_fsm.hearing.phrases import phrases, says, without
from jarvis_fsm.hearing.request import ParsedRequest
from jarvis_fsm.hearing.terms import KANJI
from jarvis_fsm.model.rules import Rules

_WORD = re.compile(rf"[{KANJI}]+|[ァ-ヺー]{{2,}}|[a-z][a-z0-9]+")
_KANA = re.compile("[ぁ-ゖ]")
_PAUSE = re.compile(f"[{PAUSES}]+")


def is_about_whole_meeting(request: ParsedRequest, rules: Rules, meanings: Meanings | None) -> bool:
    if says(request.text, rules.requests.whole_meeting.narrowing):
        return False
    wording = _Wording(request, rules)
    if wording.asks_for_every():
        return True
    if wording.sets_a_topic():
        return False
    if wording.gathers():
        return True
    if wording.asks_one_fact():
        return False
    return wording.is_open_question() or (meanings is not None and wording.is_like_examples(meanings))


class _Wording:
    """One request, read with the `whole_meeting` lists. A cue is a word that asks to gather something."""

    def __init__(self, request: ParsedRequest, rules: Rules) -> None:
        own = self._rules = rules.requests.whole_meeting
        self._request, self._text = request, request.text
        self._cues = [own.overviews, own.kinds, own.personal, rules.tasks.summary.words]
        if request.when or says(self._text, own.every, own.of_the_talk, own.this_meeting):
            self._cues.append(own.countables)
        if request.compares:
            self._cues += [rules.requests.comparing.changes, rules.requests.comparing.words]
        self._no_subjects = [
            *self._cues,
            own.every,
            own.of_the_talk,
            own.this_meeting,
            own.topic_markers,
            own.broad_areas,
            own.neutral,
            rules.requests.when.meetings,
        ]
        self._clauses = {clause: self._subjects(clause) for clause in self._split()}
        self._subject_count = sum(map(len, self._clauses.values()))

    def asks_for_every(self) -> bool:
        """As in "every supplier that was mentioned", which has a subject and still needs the whole meeting."""
        own, text = self._rules, self._text
        return (
            says(text, own.every) and says(text, own.of_the_talk, own.personal) and not self.asks_one_fact()
        )

    def sets_a_topic(self) -> bool:
        """An English marker counts beside a cue or at the start of a clause, and not in "I was on the train"."""
        markers = phrases(self._rules.topic_markers)
        return any(
            not clause.isascii() or markers.starting(clause) or says(clause, *self._cues)
            for clause, subjects in self._clauses.items()
            if subjects and markers.within(without(clause, *self._cues))
        )

    def gathers(self) -> bool:
        own = self._rules
        if says(self._text, own.this_meeting) and says(self._text, own.overviews):
            return True
        return any(
            says(clause, *self._cues) and len(subjects) <= self._room_for_names(clause)
            for clause, subjects in self._clauses.items()
        )

    def asks_one_fact(self) -> bool:
        return says(without(self._text, *self._cues), self._rules.one_fact)

    def is_open_question(self) -> bool:
        """As in "what are we waiting for?": there is nothing to search the talk for, so all of it is needed."""
        own, text = self._rules, self._text
        is_about_us = says(text, own.of_the_talk, own.this_meeting, own.ourselves)
        return not self._subject_count and says(text, own.open_questions) and is_about_us

    def is_like_examples(self, meanings: Meanings) -> bool:
        examples, spoken = self._rules.examples, self._request.spoken
        whole, other = (meanings.of_examples(spoken, kind) for kind in (examples.whole, examples.other))
        if not whole or not other:
            return False
        like, unlike = (100 * fmean(nlargest(examples.nearest, kind)) for kind in (whole, other))
        lead = examples.lead_percent * (1 + self._subject_count)
        return like >= max(examples.least_percent, unlike + lead)

    def _room_for_names(self, clause: str) -> int:
        """Each personal cue may come with one, as in "Ken's tasks"."""
        return len({end for _, end in phrases(self._rules.personal).spans(clause)})

    def _split(self) -> list[str]:
        """A reason or an audience is a clause of its own, so that its words are not taken for the subject."""
        text = self._text
        for start, end in phrases(self._rules.clause_breaks).spans(without(text, *self._cues)):
            text = text[:start] + PAUSES[0] * (end - start) + text[end:]
        return [clause.strip() for clause in _PAUSE.split(text)]

    def _subjects(self, clause: str) -> list[str]:
        words = _WORD.finditer(without(clause, *self._no_subjects))
        return [word[0] for word in words if not self._is_verb(clause, *word.span())]

    def _is_verb(self, clause: str, start: int, end: int) -> bool:
        own, word = self._rules, clause[start:end]
        if word.isascii():
            is_inflected = word.endswith(own.verb_endings.words)
            return is_inflected or bool(phrases(own.before_verbs).ending(clause[:start].rstrip()))
        if len(word) == 1 and _KANA.match(clause, end):
            return not phrases(own.after_nouns).starting(clause, end)
        return bool(phrases(own.verb_endings).starting(clause, end))
