"""The words next to the name that make it a mention."""

import re

from jarvis_fsm.hearing.normal import GAPS, is_hiragana, is_latin
from jarvis_fsm.hearing.occurrence import Occurrence
from jarvis_fsm.hearing.shape import Form, Shape, Shapes
from jarvis_fsm.hearing.words import WordIndex, Words
from jarvis_fsm.model.rules import HearingRules, Pattern
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import Kind, RuleRef, Verdict

_ENGLISH_WORD = re.compile(r"[a-z]+")
# No word begins with these, so a kana before one of them is not a particle: はんこ, はっきり.
_NEVER_FIRST = tuple("んっゃゅょ")


class Mentions:
    def __init__(self, rules: HearingRules, shapes: Shapes) -> None:
        self._shapes = shapes
        self._patterns = WordIndex((pattern.words, pattern) for pattern in rules.ng.after)
        self._exceptions = Words(rules.ng.exceptions)
        self._after_particle = Words(rules.ng.after_particle)
        self._for_a_person = Words(rules.ng.for_a_person)
        self._surely_asks = Words(rules.wake.request.words, rules.wake.request.object_markers)
        self._verb_endings = rules.ng.verb_endings
        self._before = Words(rules.ng.before, rules.ng.particles_before)
        self._before_a_request = Words(rules.ng.before)
        self._lead_ins = Words(rules.wake.lead_ins, rules.wake.fillers, either_kana=True)

    def by_next_word(self, name: Occurrence, shape: Shape) -> Verdict | None:
        rest = name.rest
        word, pattern = self._patterns.starting(rest)
        exception = self._exceptions.starting(rest)
        if exception and len(exception) >= len(word):
            return None
        if word and pattern:
            return None if self._lifted(name, shape, word, pattern) else _followed_by(word, pattern.ref)
        verb = _ENGLISH_WORD.match(rest)
        if verb and not name.paused and verb[0].endswith(self._verb_endings.words):
            return (
                None
                if self._shapes.opening(rest) or shape.sign == "?"
                else _followed_by(verb[0], self._verb_endings.ref)
            )
        return None

    def by_previous_word(self, name: Occurrence, *, request_follows: bool = False) -> Verdict | None:
        before = name.before.rstrip("「")
        if before.endswith(" ") and is_latin(before[-2:-1]):
            before = before[:-1]
        elif before.endswith(" ") and is_latin(name.sighting.spelling[0]):
            before = before[:-1] if self._shapes.ending(before).form is Form.UNFINISHED else ""
        word = (self._before_a_request if request_follows else self._before).ending(before)
        ending = self._shapes.ending(before)
        if (
            not word
            or len(self._lead_ins.ending(before)) >= len(word)
            or (ending.asks and len(ending.sign) > len(word))
        ):
            return None
        reason = Text(
            f"The name comes after “{word}”, so it is a mention.",
            f"名前の前に「{word}」があるので、言及です。",
        )
        return Verdict(Kind.IGNORE, self._before.ref, reason)

    def opens_clause(self, name: Occurrence) -> bool:
        """Whether nothing but lead-ins stands between the name and the last pause."""
        before = name.before
        return any(
            start == 0
            or (
                before[start - 1] in GAPS
                and not (before[start - 1] == " " and is_latin(before[start - 2 : start - 1]))
            )
            for start in self._lead_ins.reach_back(before)
        )

    def _lifted(self, name: Occurrence, shape: Shape, word: str, pattern: Pattern) -> bool:
        following = name.rest[len(word) : len(word) + 1]
        if (
            len(word) == 1
            and is_hiragana(word)
            and following.startswith(_NEVER_FIRST)
            and not name.rest.startswith("って", 1)
        ):
            return True
        request = shape.form is Form.REQUEST
        # English verbs open questions too, so there only the question mark tells.
        question = "?" in name.rest if word.isascii() else shape.form is Form.QUESTION
        kana = is_hiragana(following) and self._could_be_one_word(name, len(word))
        facts = {"pause": name.paused, "request": request, "question": question, "kana": kana}
        return any(all(facts[fact] for fact in condition.split("+")) for condition in pattern.unless)

    def _could_be_one_word(self, name: Occurrence, particle_length: int) -> bool:
        """A request with an object or a verb of its own leaves the name no part to play in it."""
        rest = name.rest.rstrip(GAPS)
        is_particle = self._after_particle.starting(rest, particle_length) or self._for_a_person.ending(rest)
        return not is_particle and self.opens_clause(name) and bool(self._surely_asks.within(rest))


def _followed_by(word: str, rule: RuleRef) -> Verdict:
    reason = Text(
        f"“{word}” follows the name, so it is a mention.", f"名前の直後が「{word}」なので、言及です。"
    )
    return Verdict(Kind.IGNORE, rule, reason)
