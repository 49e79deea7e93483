"""Whether a request asks to keep a fact, to list the facts, or to remove one."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from jarvis_fsm.hearing.normal import GAPS, PAUSES, Normalised, is_hiragana, is_latin, normalised
from jarvis_fsm.hearing.numerals import in_figures
from jarvis_fsm.hearing.phrases import phrases, says, without
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.fact_rules import FactRules, KeepingRules
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.values import WordList

_EDGES = " \t\n\u3000、。，,:：;!！?？—–"
_SPACE = PAUSES + " "

_Preamble = tuple[WordList, ...]  # what may be said before the words that ask


class Wish(Enum):
    KEEP = auto()
    KEEP_LINE_BEFORE = auto()
    KEEP_WHAT_FOLLOWS = auto()  # the fact is yet to be said
    LIST = auto()
    REMOVE = auto()
    REMOVE_BY_ID = auto()
    REMOVE_LATEST = auto()


@dataclass(frozen=True, slots=True)
class FactRequest:
    wish: Wish
    words: str = ""  # the fact, or the subject or id of the one to remove, in the speaker's own spelling


def fact_request(spoken: str, rules: Rules) -> FactRequest | None:
    facts, wake = rules.facts, rules.wake
    said = _past_fillers(normalised(spoken), phrases(facts.around, wake.fillers))
    preamble = (facts.around, facts.polite, wake.fillers, wake.lead_ins)
    if _asks_for_the_list(said.text, preamble, facts):
        return FactRequest(Wish.LIST)
    return _fact_last(said, preamble, facts) or _fact_first(said, facts) or _removal(said, preamble, facts)


def _past_fillers(said: Normalised, fillers: Words) -> Normalised:
    """Without those that open it and that a gap sets off."""
    start = max(at for at in fillers.reach(said.text) if not at or said.text[at - 1] in _SPACE)
    return Normalised(said.original, said.text[start:], said.offsets[start:])


def _asks_for_the_list(text: str, preamble: _Preamble, rules: FactRules) -> bool:
    allowed = phrases(rules.listing, rules.listing_around, rules.keeping.endings, *preamble)
    return says(text, rules.listing) and allowed.cover(text)


def _fact_last(said: Normalised, preamble: _Preamble, rules: FactRules) -> FactRequest | None:
    """「覚えておいて、A社の担当は佐藤さん」, "remember that…"."""
    text, keeping = said.text, rules.keeping
    lead = phrases(*preamble, keeping.pointing, keeping.promising, keeping.particles)
    if not (span := _opening(text, lead, phrases(keeping.words, keeping.noting))):
        return None
    head, asking, start = text[: span[0]], text[slice(*span)], _past_endings(text, span[1], keeping)
    rest = text[start:]
    is_polite = says(head, rules.polite) or says(text[span[1] : start], keeping.endings)
    if phrases(keeping.pointing, keeping.promising, keeping.endings).cover(rest):
        if "?" in text and not is_polite:
            return None
        points = says(text, keeping.pointing) and not says(text, keeping.promising)
        return FactRequest(Wish.KEEP_LINE_BEFORE if points else Wish.KEEP_WHAT_FOLLOWS)
    is_set_off = rest[0] in PAUSES + "「" or (rest[0] == " " and not asking.isascii())
    start = len(text) - len(rest.lstrip(_SPACE))
    link = phrases(keeping.before_fact).starting(text, start)
    if not is_set_off and phrases(keeping.not_before).starting(text, start):
        return None
    if asking.isascii() and not (is_set_off or link) and (says(asking, keeping.noting) or "?" in rest):
        return None
    if link == "this" and text[start + len(link) :][:1] not in PAUSES:
        link = ""  # "remember this room is booked"
    fact = text[start + len(link) :].strip(_SPACE)
    if _asks(fact, keeping) or ("?" in rest.lstrip(_SPACE) and not says(head, rules.polite)):
        return None
    return FactRequest(Wish.KEEP, _quote(said, start + len(link), len(text)))


def _fact_first(said: Normalised, rules: FactRules) -> FactRequest | None:
    """「A社の担当は佐藤さんって覚えといて」, "…, remember that"."""
    text, keeping = said.text, rules.keeping
    tail = phrases(keeping.endings, keeping.before_fact)
    if not (span := _closing(text, phrases(keeping.words, keeping.noting), tail)):
        return None
    asking, after = text[slice(*span)], text[span[1] :]
    if "?" in after and not says(after, keeping.endings):
        return None
    end = _before_words(text, span[0], phrases(rules.around), keeping)
    link = _last_word(text[:end], phrases(keeping.after_fact, keeping.particles), keeping)
    is_set_off = text[end : end + 1] in PAUSES or (link and link not in keeping.particles.words)
    if not is_set_off and (asking.isascii() or says(asking, keeping.noting)):
        return None
    end -= len(link)
    fact = text[:end].strip(_SPACE)
    if not fact or _asks(fact, keeping):
        return None
    if phrases(keeping.pointing).starting(fact) and not (asking.isascii() or says(fact, keeping.stating)):
        return FactRequest(Wish.KEEP_LINE_BEFORE)
    return FactRequest(Wish.KEEP, _quote(said, 0, end))


def _removal(said: Normalised, preamble: _Preamble, rules: FactRules) -> FactRequest | None:
    text, removing, endings = said.text, rules.removing, rules.keeping.endings
    words = phrases(removing.words)
    if (span := _opening(text, phrases(*preamble), words)) and is_latin(text[span[0]]):
        start, end = span[1], _before_words(text, len(text), phrases(endings), rules.keeping)
        if any(pause in text[start:end] for pause in PAUSES) or says(text[start:end], removing.unless):
            return None
    elif (span := _closing(text, words, phrases(endings))) and not is_latin(text[span[0]]):
        start, end = 0, span[0]
    else:
        return None
    if "?" in text and not says(text, rules.polite, endings):
        return None
    subject = without(text, removing.padding, removing.latest)[start:end]
    filler = phrases(
        rules.keeping.particles, rules.keeping.pointing, rules.listing_around, removing.numbering
    )
    numbers = re.findall(r"\d{1,9}", figures := in_figures(subject))
    if len(numbers) == 1 and filler.cover(figures.replace(numbers[0], " ").replace("#", " ")):
        return FactRequest(Wish.REMOVE_BY_ID, numbers[0])
    if says(text, removing.latest) and filler.cover(subject.replace("the", " ")):
        return FactRequest(Wish.REMOVE_LATEST)
    if filler.cover(subject.replace("about", " ")) and not says(text[start:end], removing.padding):
        return None  # "forget it"
    return FactRequest(Wish.REMOVE, _quote(said, start, end))


def _opening(text: str, lead: Words, words: Words) -> tuple[int, int] | None:
    """Where one of `words` stands, with nothing but `lead` before it."""
    return next(
        ((at, at + len(word)) for at in sorted(lead.reach(text)) if (word := words.starting(text, at))), None
    )


def _closing(text: str, words: Words, tail: Words) -> tuple[int, int] | None:
    """Where one of `words` stands, with nothing but `tail` after it."""
    ends = tail.reach_back(text)
    return min(((end - len(word), end) for end in ends for word in words.all_before(text, end)), default=None)


def _past_endings(text: str, at: int, rules: KeepingRules) -> int:
    """A lone kana before more hiragana begins the fact: 「覚えておいてねこの名前はタマ」."""
    while word := phrases(rules.endings).starting(text, at):
        if len(word) == 1 and is_hiragana(text[at + 1 : at + 2]):
            break
        at += len(word)
    return at


def _before_words(text: str, end: int, words: Words, rules: KeepingRules) -> int:
    """Where the text before `end` stops, once these words are left out. A lone kana may end another word, and stays."""
    while True:
        end = len(text[:end].rstrip(_SPACE))
        if len(word := _last_word(text[:end], words, rules)) < 2:
            return end
        end -= len(word)


def _last_word(text: str, words: Words, rules: KeepingRules) -> str:
    """Which of these words ends the text. The と of こと is none."""
    word = words.ending(text)
    return word if len(word) > len(phrases(rules.own_endings).ending(text)) else ""


def _asks(fact: str, rules: KeepingRules) -> bool:
    return "?" in fact or bool(phrases(rules.not_ending).ending(fact.rstrip(GAPS)))


def _quote(said: Normalised, start: int, end: int) -> str:
    words = said.quote(start, max(start, end)).strip(_EDGES).removeprefix(". ").removesuffix(".")
    return words[1:-1] if re.fullmatch(r"「[^「」]+」|\"[^\"]+\"", words) else words
