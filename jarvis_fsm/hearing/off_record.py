"""Whether a request asks to take talk off the record, and how far back."""

import re
from dataclasses import dataclass
from datetime import timedelta

from jarvis_fsm.hearing.normal import clauses, normalise
from jarvis_fsm.hearing.numerals import in_figures
from jarvis_fsm.hearing.phrases import any_of, phrases, says
from jarvis_fsm.model.instant_rules import OffRecordRules


@dataclass(frozen=True, slots=True)
class StrikeRequest:
    reach: timedelta | None  # None is the last stretch of talk


def strike_request(spoken: str, rules: OffRecordRules) -> StrikeRequest | None:
    """The whole request must ask for it, or one clause of it: 「今のはオフレコで、まだ発表前だから」."""
    text = normalise(spoken)
    if "「" in text or says(text, rules.unless) or ("?" in text and not says(text, rules.polite)):
        return None
    for part in (text, *clauses(text)):
        reach, rest = _take_length(part, rules)
        if _asks_for_secrecy(rest, rules) or _asks_to_erase(rest, rules, names_a_length=reach is not None):
            return StrikeRequest(reach)
    return None


def _take_length(text: str, rules: OffRecordRules) -> tuple[timedelta | None, str]:
    units, counts = (
        {normalise(word): value for word, value in one.items()} for one in (rules.units, rules.counts)
    )
    pattern = rf"(?<![\d.])(\d{{1,4}}(?:\.\d+)?|{any_of(counts)}) ?({any_of(units)})"
    if not (found := re.search(pattern, text) or re.search(pattern, in_figures(text))):
        return None, text
    count = counts.get(found[1]) or float(found[1])
    return timedelta(seconds=count * units[found[2]]), found.string.replace(found[0], " ")


def _asks_for_secrecy(text: str, rules: OffRecordRules) -> bool:
    """Whatever comes before the words, which may be the secret itself."""
    around = phrases(rules.around, rules.references, rules.erasing, rules.polite)
    return any(len(text) in around.reach(text, end) for _, end in phrases(rules.secrecy).spans(text))


def _asks_to_erase(text: str, rules: OffRecordRules, *, names_a_length: bool) -> bool:
    """What is to be erased must be the talk, and not a slide or a timer."""
    if not (names_a_length or says(text, rules.references)):
        return False
    around = phrases(rules.around, rules.references, rules.talk, rules.polite)
    for start, end in phrases(rules.erasing).spans(text):
        head = text[:start]
        subject_end = min(around.reach_back(head))
        if len(text) in around.reach(text, end) and (not subject_end or says(head[subject_end:], rules.talk)):
            return True
    return False
