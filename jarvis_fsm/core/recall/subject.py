"""Whether a request is about the talk at all, judged by the request alone.

How like the talk it is cannot tell: among hundreds of lines, some are as like "will it rain?" as any is like a real question.
"""

from enum import Enum, auto
from heapq import nlargest
from statistics import fmean

from jarvis_fsm.core.history import Meanings
from jarvis_fsm.hearing.request import ParsedRequest
from jarvis_fsm.model.rules import Rules


class Subject(Enum):
    TALK = auto()
    GENERAL = auto()
    UNSURE = auto()


def subject_of(request: ParsedRequest, rules: Rules, meanings: Meanings | None) -> Subject:
    if request.refers_back or request.compares:
        return Subject.TALK
    own = rules.requests.subject
    talk, general = (
        meanings and meanings.of_examples(request.spoken, kind) for kind in (own.of_the_talk, own.general)
    )
    if not (talk and general):
        return Subject.UNSURE
    lead = 100 * (fmean(nlargest(own.nearest, talk)) - fmean(nlargest(own.nearest, general)))
    return Subject.UNSURE if abs(lead) < own.lead_percent else Subject.TALK if lead > 0 else Subject.GENERAL
