"""Whether a request asks for the minutes of a meeting, and whether it says how they are to be written."""

from jarvis_fsm.hearing.phrases import phrases
from jarvis_fsm.hearing.request import ParsedRequest
from jarvis_fsm.model.rules import Rules


def asks_for_minutes(request: ParsedRequest, rules: Rules) -> bool:
    """True for 「議事録を英語で作って」. False for a question about minutes, and for minutes on the clock."""
    own, text = rules.requests.minutes, request.text
    for start, end in phrases(rules.tasks.minutes.words, own.words).spans(text):
        before, after = text[:start].rstrip(), text[end:].lstrip()
        is_duration = text[start].isascii() and before[-1:].isdigit()
        if (
            is_duration
            or phrases(own.never_after).ending(before)
            or phrases(own.never_before).starting(after)
        ):
            continue
        # In "write minutes that say who does what" and 「誰が何をするか議事録にして」, the question is part of the wish.
        if phrases(own.questions).within(before if text[start].isascii() else after) and not phrases(
            own.asking
        ).ending(after.rstrip("。? ") if not text[start].isascii() else ""):
            continue
        if phrases(own.asking, own.wishes).within(text) or not has_wish(request, rules):
            return True
    return False


def has_wish(request: ParsedRequest, rules: Rules) -> bool:
    """Whether it holds any word besides those that ask for plain minutes of some meeting."""
    own, released = rules.requests, rules.tasks.minutes
    plain = phrases(released.words, released.around, own.minutes.words, own.minutes.plain, own.when.meetings)
    return not plain.cover(request.text)
