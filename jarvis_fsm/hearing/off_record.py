"""Whether a request asks to take talk off the record, and how far back."""

import re
from dataclasses import dataclass
from datetime import timedelta

from jarvis_fsm.hearing.normal import GAPS, clauses, is_hiragana, normalise
from jarvis_fsm.hearing.phrases import phrases, says, without
from jarvis_fsm.hearing.timers.times import Times
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.values import WordList

_READ_AT_EACH_END = 300  # characters; the secret may be long, and come before or after the request
_QUOTATION = re.compile("「[^「」]*」")
_SENTENCE_END = re.compile("(?<=[。?])")


@dataclass(frozen=True, slots=True)
class StrikeRequest:
    reach: timedelta | None  # None is the last stretch of talk


def strike_request(spoken: str, rules: Rules) -> StrikeRequest | None:
    """One sentence or clause is enough, since the rest may be the secret: 「九億だっけ？今のはオフレコで」."""
    if len(spoken) > 2 * _READ_AT_EACH_END:
        spoken = f"{spoken[:_READ_AT_EACH_END]}。{spoken[-_READ_AT_EACH_END:]}"
    own, text = rules.off_record, _QUOTATION.sub(" ", normalise(spoken))
    if not says(text, own.secrecy, own.erasing):
        return None
    for words in (*_SENTENCE_END.split(text), text):
        if says(words, own.unless) or ("?" in words and not says(words, own.polite)):
            continue
        for part in (words, *clauses(words)):
            reach, rest = _take_length(part, rules)
            if _asks_for_secrecy(rest, rules):
                return StrikeRequest(reach)
            names_talk = bool(reach) or says(rest, own.references)
            if names_talk and _asks_to_erase(rest, rules) and not _moves_on(part, text, rules):
                return StrikeRequest(reach)
    return None


def _take_length(text: str, rules: Rules) -> tuple[timedelta | None, str]:
    """How far back, and the other words. A length in the secret does not count: 「30分遅刻した件はオフレコで」."""
    own = rules.off_record
    known = _idle(rules, own.talk, own.secrecy, own.erasing)
    for length, (start, end) in Times(rules).lengths(text):
        head, tail = text[:start], text[end:]
        if phrases(own.references).ending(head.rstrip("、 ")) or known.cover(tail):
            return length, f"{head} {tail}"
    return None, text


def _asks_for_secrecy(text: str, rules: Rules) -> bool:
    """Whatever comes before the words, which may be the secret itself."""
    own = rules.off_record
    return any(_is_an_ending(text[end:], rules) for _, end in phrases(own.secrecy).spans(text))


def _is_an_ending(text: str, rules: Rules) -> bool:
    """Japanese has too many to list, and a miss sends the secret. So any hiragana will do, and so will a reason."""
    own = rules.off_record
    idle = _idle(rules, own.erasing)
    if says(text, own.undoing):
        return False
    if idle.cover(text):
        return True
    unknown = without(text, own.around, own.erasing)
    is_reason = bool(phrases(own.reasons).ending(text.rstrip(GAPS)))
    return is_reason or all(is_hiragana(letter) or letter in GAPS for letter in unknown)


def _asks_to_erase(text: str, rules: Rules) -> bool:
    """What is to be erased must be the talk, and not a slide or a timer."""
    own = rules.off_record
    idle = _idle(rules, own.talk, own.erasing)
    for start, end in phrases(own.erasing).spans(text):
        subject_end = min(idle.reach_back(text[:start]))
        opens = not subject_end or says(text[subject_end:start], own.talk)
        if (
            opens
            and not _names_a_document(text[:start], rules)
            and (idle.cover(text[end:]) or _describes_talk(text[end:], rules))
        ):
            return True
    return False


def _names_a_document(text: str, rules: Rules) -> bool:
    """「この資料の最後の部分」 does, and 「さっきの資料の話」 does not."""
    own = rules.off_record
    return any(not phrases(own.topics).starting(text, end) for _, end in phrases(own.documents).spans(text))


def _describes_talk(text: str, rules: Rules) -> bool:
    """An English object with words of its own: "what Tom said", "the bit about the merger"."""
    own, idle = rules.off_record, _idle(rules)
    return any(
        (idle.cover(text[:start]) or says(text[start:end], own.said))
        and (idle.cover(text[end:]) or phrases(own.topics).starting(text[end:].lstrip()))
        for start, end in phrases(own.talk, own.said).spans(text)
    )


def _moves_on(clause: str, text: str, rules: Rules) -> bool:
    """Whether the clause only drops an idea, on the way to another request: 「それは忘れて、別の案を出して」."""
    own, later = rules.off_record, text.partition(clause)[2]
    return (
        says(clause, own.dropping) and not says(clause, own.talk, own.said) and not _idle(rules).cover(later)
    )


def _idle(rules: Rules, *more: WordList) -> Words:
    """The words that change nothing in such a request, and `more`."""
    own = rules.off_record
    return phrases(own.around, own.references, own.polite, rules.wake.fillers, rules.wake.lead_ins, *more)
