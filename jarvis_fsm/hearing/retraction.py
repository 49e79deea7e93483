""" "No, not you" and "that's wrong": a keyword that is the whole clause, not part of its content."""

from dataclasses import dataclass

from jarvis_fsm.hearing.correction import Corrections
from jarvis_fsm.hearing.normal import GAPS, clauses
from jarvis_fsm.hearing.occurrence import Occurrence
from jarvis_fsm.hearing.quotation import Quotations
from jarvis_fsm.hearing.shape import Form, Shapes
from jarvis_fsm.hearing.sound import Ear
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.rules import HearingRules
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import Kind, Retraction, Verdict

_LONGEST_CLAUSE = 60
_SHORTEST_BY_SOUND = 6  # phonemes; anything shorter resembles too many words
_SHORTEST_INEXACT = 10  # the same with no name beside it: 黙ってて is one sound from 溜まってて
_LONGEST_BY_SOUND = 24  # characters in a line with no name


@dataclass(frozen=True, slots=True)
class _Keyword:
    clause: str
    words: Words  # the list that it is in


class Retractions:
    def __init__(self, rules: HearingRules, ear: Ear, shapes: Shapes, quotations: Quotations) -> None:
        self._ear, self._shapes, self._quotations = ear, shapes, quotations
        retract = rules.retract
        self._similarity = retract.similarity
        self._nameless_similarity = retract.nameless_similarity
        self._never = Words(retract.never, spell=ear.read)
        self._keywords = Words(retract.keywords, spell=ear.read)
        self._with_name = Words(retract.with_name, spell=ear.read)
        self._cancel = Words(retract.cancel, spell=ear.read)
        self._corrections = Words(retract.corrections, spell=ear.read)
        self._alone = Words(retract.alone, spell=ear.read)
        self._before = Words(retract.before, rules.wake.lead_ins, rules.wake.fillers, spell=ear.read)
        self._after = Words(retract.after, spell=ear.read)
        self._honorifics = Words(rules.wake.honorifics)
        self._name_particles = Words(retract.name_particles)
        self._wrong = Corrections(rules, ear, shapes)
        self._strongest_first = (self._keywords, self._with_name, self._cancel, self._corrections)
        sounds = {ear.sound(form) for form in self._keywords.forms if not form.isascii()}
        self._sounds = [sound for sound in sounds if len(sound) >= _SHORTEST_BY_SOUND]

    def beside(self, name: Occurrence) -> Verdict | None:
        return self._wrong.beside(name, self._denies_the_call) or self._keyword_beside(name)

    def _keyword_beside(self, name: Occurrence) -> Verdict | None:
        """A keyword in the clause just after the name, or just before it."""
        after = clauses(name.rest)
        found, remainder = self._first(after, by_sound=True)
        if not found and not name.paused:
            found, remainder = self._after_particle(name)
        if not found and (name.paused or not after):
            found, remainder = self._first(clauses(name.before)[::-1], by_sound=False)[0], after
            if found and found.words is self._corrections and not self._only_keywords(clauses(name.before)):
                return None
        if not found or self._asks_instead(found, remainder, name.rest):
            return None
        return self._verdict(found)

    def without_name(self, text: str) -> Verdict | None:
        """A keyword that opens the line. 「呼んでない?」 asks a person, and 「違うよ」 answers one."""
        if self._alone.within(reading := self._ear.read(text[:_LONGEST_CLAUSE])) and self._alone.cover(
            reading
        ):
            if len(text) > _LONGEST_CLAUSE or "?" in text:
                return None
            reason = Text(
                "A bare “no”, which may be meant for a person.",
                "単独の「違う」です。人への返事かもしれません。",
            )
            return Verdict(Kind.RETRACT, self._alone.ref, reason, retraction=Retraction.UNCONFIRMED)
        if self._never.within(reading):
            return None
        if not self._keywords.within(reading):
            return (
                self._verdict(_Keyword(text.strip(GAPS), self._keywords))
                if self._sounds_whole(text)
                else None
            )
        found, remainder = self._first(clauses(text), by_sound=False)
        if remainder and (
            self._honorifics.ending(remainder[0]) or (remainder[0].isascii() and " " not in remainder[0])
        ):
            return None  # "Not you, Sarah"
        if not found or found.words is not self._keywords or f"{found.clause}?" in text:
            return None
        return None if self._quotations.reports(text) else self._verdict(found)

    def _after_particle(self, name: Occurrence) -> tuple[_Keyword | None, list[str]]:
        for particle in self._name_particles.all_at(name.rest, 0):
            found, remainder = self._first(clauses(name.rest[len(particle) :]), by_sound=False)
            if (
                found
                and found.words in (self._keywords, self._with_name)
                and f"{found.clause}?" not in name.rest
            ):
                return found, remainder
        return None, []

    def _asks_instead(self, found: _Keyword, remainder: list[str], rest: str) -> bool:
        """Whether what follows the keyword makes the line a new call."""
        said = [clause for clause in remainder if not self._is_padding(clause) and not self._parse(clause)]
        if not said:
            return found.words is self._corrections and "?" in rest
        shape = self._shapes.of("、".join(said) + ("?" if rest.rstrip().endswith("?") else ""))
        if found.words in (self._corrections, self._cancel):
            return shape.form is not Form.REMARK
        return shape.asks

    def _denies_the_call(self, clause: str) -> bool:
        return self._parse(clause) in (self._keywords, self._with_name)

    def _first(self, parts: list[str], *, by_sound: bool) -> tuple[_Keyword | None, list[str]]:
        """The strongest keyword in the opening run of keyword clauses, and the clauses after that run."""
        found: list[_Keyword] = []
        remainder: list[str] = []
        for index, clause in enumerate(parts):
            if words := self._parse(clause) or (by_sound and self._resembles(clause)):
                found.append(_Keyword(clause, words))
            elif not self._is_padding(clause):
                remainder = parts[index:]
                break
        return min(
            found, key=lambda keyword: self._strongest_first.index(keyword.words), default=None
        ), remainder

    def _only_keywords(self, parts: list[str]) -> bool:
        return not self._first(parts, by_sound=False)[1]

    def _is_padding(self, clause: str) -> bool:
        return len(clause) <= _LONGEST_CLAUSE and self._before.cover(self._ear.read(clause))

    def _parse(self, clause: str) -> Words | None:
        """The strongest list used, if the clause is nothing but keywords with their `before` and `after` words."""
        if len(clause) > _LONGEST_CLAUSE:
            return None
        text = self._ear.read(clause)
        unreached = len(self._strongest_first)
        best = {0: unreached}  # position -> rank of the strongest keyword on the way there
        for at in range(len(text)):
            if at not in best:
                continue
            for start in self._before.reach(text, at):
                for rank, words in enumerate(self._strongest_first):
                    for word in words.all_at(text, start):
                        for end in self._after.reach(text, start + len(word)):
                            best[end] = min(best.get(end, unreached), best[at], rank)
        rank = best.get(len(text), unreached)
        return self._strongest_first[rank] if rank < unreached else None

    def _resembles(self, clause: str) -> Words | None:
        if len(clause) > _LONGEST_CLAUSE or clause.isascii():
            return None
        for heard in self._core_sounds(clause):
            for sound in self._sounds:
                if (
                    abs(len(sound) - len(heard)) <= 1
                    and self._ear.similarity(heard, sound) >= self._similarity
                ):
                    return self._keywords
        return None

    def _sounds_whole(self, text: str) -> bool:
        """Whether the line is a keyword in another spelling. A kanji with no reading leaves no room for a slip."""
        if len(text) > _LONGEST_BY_SOUND or text.isascii() or "?" in text:
            return False
        cores = self._core_sounds(text)
        return not cores.isdisjoint(self._sounds) or any(
            len(heard) == len(sound) and self._ear.similarity(heard, sound) >= self._nameless_similarity
            for heard in cores
            if len(heard) >= _SHORTEST_INEXACT and heard.isascii()
            for sound in self._sounds
        )

    def _core_sounds(self, clause: str) -> set[str]:
        """The clause's sound, without some or all of its `before` and `after` words."""
        text = self._ear.read(clause)
        ends = self._after.reach_back(text)
        cores = {text[start:end] for start in self._before.reach(text) for end in ends}
        return {self._ear.sound(core) for core in cores if core.strip(GAPS)}

    def _verdict(self, found: _Keyword) -> Verdict:
        reason = Text(
            f"“{found.clause}” takes the last answer back.", f"「{found.clause}」は直前の回答の取り消しです。"
        )
        retraction = Retraction.CANCELLED if found.words is self._cancel else Retraction.FALSE_FIRE
        return Verdict(Kind.RETRACT, found.words.ref, reason, retraction=retraction)
