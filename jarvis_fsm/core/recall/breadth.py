"""Whether a good answer needs the whole meeting, or only the passages on one subject.

A request needs the whole meeting when it asks to gather something, such as the decisions, and names no subject to gather it on.
"""

import re

from jarvis_fsm.core.history import Meanings
from jarvis_fsm.hearing.normal import PAUSES
from jarvis_fsm.hearing.phrases import phrases, without
from jarvis_fsm.hearing.request import ParsedRequest
from jarvis_fsm.hearing.terms import KANJI
from jarvis_fsm.model.request_rules import WholeMeetingRules
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.values import WordList

_WORD = re.compile(rf"[{KANJI}]+(?:[ぁ-ゖ][{KANJI}]+)*|[ァ-ヺー]{{2,}}|[a-z][a-z0-9]+")
_PAUSE = re.compile(f"[{PAUSES}]+")


def is_about_whole_meeting(request: ParsedRequest, rules: Rules, meanings: Meanings | None) -> bool:
    return _by_words(request, rules)


def _by_words(request: ParsedRequest, rules: Rules) -> bool:
    own, text = rules.requests.whole_meeting, request.text
    if phrases(own.narrowing).within(text):
        return False
    wants_every = bool(phrases(own.every).within(text))
    is_of_the_talk = bool(phrases(own.of_the_talk).within(text))
    if wants_every and is_of_the_talk:
        return True
    cues = [own.overviews, own.kinds, own.duties, rules.tasks.summary.words]
    if wants_every or is_of_the_talk or request.when:
        cues.append(own.countables)
    if request.compares:
        cues += [rules.requests.comparing.changes, rules.requests.comparing.words]
    gathers = False
    for clause in _clauses(text, own, cues):
        subjects = _subjects(clause, rules, cues)
        is_topic = bool(subjects and phrases(own.topic_markers).within(without(clause, phrases(*cues))))
        if is_topic:
            return False
        owners = 1 if phrases(own.duties).within(clause) else 0  # the Ken of "Ken's tasks"
        gathers |= bool(phrases(*cues).within(clause)) and len(subjects) <= owners
    return gathers


def _clauses(text: str, own: WholeMeetingRules, cues: list[WordList]) -> list[str]:
    """A reason or an audience is a clause of its own, so that its words are not taken for the subject."""
    outside_cues = without(text, phrases(*cues))
    for start, end in phrases(own.clause_breaks).spans(outside_cues):
        text = text[:start] + PAUSES[0] * (end - start) + text[end:]
    return _PAUSE.split(text)


def _subjects(clause: str, rules: Rules, cues: list[WordList]) -> list[str]:
    """The words of a clause that could name a subject. A lone kanji before kana that are no particle is a verb."""
    own = rules.requests.whole_meeting
    known = (own.countables, own.every, own.of_the_talk, own.broad_areas, own.neutral, own.topic_markers)
    rest = without(without(clause, phrases(*cues)), phrases(*known, rules.requests.when.meetings))
    return [
        word[0]
        for word in _WORD.finditer(rest)
        if len(word[0]) > 1
        or not re.match("[ぁ-ゖ]", rest[word.end() :])
        or phrases(own.particles).starting(rest, word.end())
    ]
