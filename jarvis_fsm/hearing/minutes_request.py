"""Whether a request asks for the minutes of a meeting, and whether it says how they are to be written."""

from jarvis_fsm.hearing.normal import GAPS
from jarvis_fsm.hearing.phrases import phrases, says
from jarvis_fsm.hearing.request import ParsedRequest
from jarvis_fsm.model.request_rules import MinutesRequestRules
from jarvis_fsm.model.rules import Rules


def asks_for_minutes(request: ParsedRequest, rules: Rules) -> bool:
    """True for 「議事録を英語で作って」. False for a question about minutes, and for minutes on the clock."""
    own, text = rules.requests.minutes, request.text
    places = phrases(rules.tasks.minutes.words, own.words).spans(text)
    if not any(_is_wanted(text, start, end, own) for start, end in places):
        return False
    return says(text, own.asking, own.wishes) or not has_wish(request, rules)


def has_wish(request: ParsedRequest, rules: Rules) -> bool:
    """Whether it holds any word besides those that ask for plain minutes of some meeting."""
    own, released = rules.requests, rules.tasks.minutes
    plain = phrases(released.words, released.around, own.minutes.words, own.minutes.plain, own.when.meetings)
    return not plain.cover(request.text)


def _is_wanted(text: str, start: int, end: int, rules: MinutesRequestRules) -> bool:
    """Whether the word for minutes at this place could be the thing that is asked for.

    A question may be part of the wish: "minutes that say who does what", 「議事録を、誰が何をするか分かるように書いて」.
    """
    before, after = text[:start].rstrip(), text[end:].strip(GAPS)
    if phrases(rules.never_after).ending(before) or phrases(rules.never_before).starting(after):
        return False
    if text[start].isascii():
        return not before[-1:].isdigit() and not says(before.rpartition("、")[2], rules.questions)
    return not says(after, rules.questions) or bool(phrases(rules.asking).ending(after))
