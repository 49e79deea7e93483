"""Whether a request for tasks wants no more than a list of them, and whose."""

from collections.abc import Iterable
from dataclasses import replace

from jarvis_fsm.hearing.normal import normalise
from jarvis_fsm.hearing.phrases import phrases
from jarvis_fsm.hearing.request import ParsedRequest
from jarvis_fsm.hearing.todos.people import People, names_in
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.rules import Rules


def owners_asked_about(
    request: ParsedRequest, asker: str | None, owners: Iterable[str | None], rules: Rules
) -> list[str] | None:
    """Those of `owners` that it names, and none for everyone's tasks. None if it asks for more than a list."""
    own, people = rules.todos.asking, People(rules.todos.people)
    names = {name for owner in owners for name in names_in(owner or "")}
    spellings = {part for name in names for part in (people.bare(name), *people.bare(name).split())}
    spoken = Words(replace(own.words, words=tuple(spellings)))
    text, named = request.text, []
    for start, end in spoken.spans(request.text):
        named.append(request.text[start:end])
        text = text[:start] + " " * (end - start) + text[end:]
    plain = (own.words, own.still_open, own.myself, own.fillers, rules.todos.people.honorifics)
    allowed = phrases(*plain, rules.recall.stop_words, rules.requests.when.meetings)
    if request.compares or phrases(own.questions).within(text) or not allowed.cover(normalise(text)):
        return None
    # Someone whose name no task has may be there under another, so they get everyone's.
    if (
        not named
        and asker
        and request.says(own.myself)
        and any(people.includes(one, [asker]) for one in names)
    ):
        return [asker]
    return named
