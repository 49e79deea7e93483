""" "That's wrong, it's 1,200": the call was real, and its answer is not right."""

from collections.abc import Callable
from dataclasses import replace

from jarvis_fsm.hearing.normal import GAPS, clauses, is_hiragana
from jarvis_fsm.hearing.occurrence import Occurrence
from jarvis_fsm.hearing.phrases import phrases, spelt_out
from jarvis_fsm.hearing.shape import Form, Shapes
from jarvis_fsm.hearing.sound import Ear
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.rules import HearingRules
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import Kind, Retraction, Verdict

_LONGEST_OBJECTION = 40


class Corrections:
    """A correction is an objection (それ違うよ), the right answer (正しくは1,200円), or both, and asks for nothing."""

    def __init__(self, rules: HearingRules, ear: Ear, shapes: Shapes) -> None:
        self._ear, self._shapes = ear, shapes
        retract, wrong = rules.retract, rules.retract.wrong
        padding = (retract.before, rules.wake.lead_ins, rules.wake.fillers)
        self._wrong = Words(replace(wrong.words, words=tuple(spelt_out(wrong.words))), spell=ear.read)
        self._no = Words(retract.corrections, spell=ear.read)
        self._subjects = Words(wrong.subjects, spell=ear.read)
        self._before = Words(
            *padding, wrong.subjects, wrong.padding, wrong.links, retract.corrections, spell=ear.read
        )
        self._links = Words(wrong.links)
        self._after = Words(retract.after, wrong.endings, spell=ear.read)
        self._sentence_ends = Words(wrong.sentence_ends)
        self._contrasts = Words(wrong.contrasts)
        self._rightly = phrases(wrong.rightly)
        self._statements = phrases(wrong.rightly, wrong.statements)
        self._asks_again = phrases(wrong.asks_again)
        self._not_called = phrases(wrong.not_called)

    def beside(self, name: Occurrence, denies_the_call: Callable[[str], bool]) -> Verdict | None:
        """`denies_the_call` is true of a clause such as 呼んでないよ, which outranks any objection."""
        if "?" in name.gap + name.rest or (not name.paused and self._links.starting(name.rest)):
            return None
        objections, said = self._split(clauses(name.rest))
        is_plain = any(map(self._blames_the_answer, objections))
        if not objections and (name.paused or not name.rest):
            objections = self._objections_before(name)
            # With more after the name, they may have been said to a person: 「それ違うよ。ジャービス、議事録」.
            is_plain = not said and any(map(self._blames_the_answer, objections))
        text = "、".join(said)
        sign = objections[0] if objections else self._sign_without_objection(name, text)
        if not sign:
            return None
        if self._not_called.within(text) or any(map(denies_the_call, said)):
            reason = Text(f"“{text}” says that nobody called.", f"「{text}」は呼んでいないという意味です。")
            denial = Verdict(Kind.RETRACT, self._not_called.ref, reason, retraction=Retraction.FALSE_FIRE)
            return denial if objections and not self._shapes.of(text).asks else None
        if not self._corrects(text, is_plain=is_plain):
            return None
        reason = Text(f"“{sign}” says that the last answer is wrong.", f"「{sign}」は直前の回答の訂正です。")
        return Verdict(Kind.RETRACT, self._wrong.ref, reason, retraction=Retraction.WRONG)

    def _objections_before(self, name: Occurrence) -> list[str]:
        objections, others = self._split(clauses(name.before))
        return [] if others else objections

    def _sign_without_objection(self, name: Occurrence, text: str) -> str:
        """The word that makes a correction of 「正しくは1,200円」 or 「1,000円じゃなくて1,200円だよ」."""
        if (word := self._rightly.starting(text)) and word != text:
            return word
        has_figure = any(map(str.isdigit, text if name.paused else text[:1]))
        word = self._contrasts.within(text) if has_figure else ""
        return word if word and self._shapes.of(text).form is Form.REMARK else ""

    def _corrects(self, text: str, *, is_plain: bool) -> bool:
        """After a mere "no", a noun is a new request (違う、B案). After それ違うよ it is the right answer."""
        if not text:
            return is_plain
        stated = self._statements.starting(text)
        shape = self._shapes.of(text[len(stated) :])
        if shape.form is Form.REMARK:
            return True
        if shape.asks or self._asks_again.within(text):
            return False
        return bool(stated) or shape.form is Form.STATEMENT or (is_plain and shape.form is Form.PHRASE)

    def _split(self, parts: list[str]) -> tuple[list[str], list[str]]:
        """The objections that open these clauses, and what is said after them."""
        objections: list[str] = []
        for index, clause in enumerate(parts):
            if end := self._objection_end(clause):
                objections.append(clause[:end].strip())
                if rest := clause[end:].strip(GAPS):
                    return objections, [rest, *parts[index + 1 :]]
            elif len(clause) > _LONGEST_OBJECTION or not self._before.cover(self._ear.read(clause)):
                return objections, parts[index:]
        return objections, []

    def _objection_end(self, clause: str) -> int:
        """Where an objection that opens the clause ends, or 0. Whisper may run on with no pause: それ違うよ1200円だよ."""
        reading = self._ear.read(clause[:_LONGEST_OBJECTION])
        if not (self._wrong.within(reading) or self._no.within(reading)):
            return 0
        for end in range(min(len(clause), _LONGEST_OBJECTION), 0, -1):
            head = clause[:end]
            if (
                self._may_end_at(clause, end)
                and (self._says(head, self._wrong) or self._says(head, self._no))
                and not self._is_question(head)
            ):
                return end
        return 0

    def _is_question(self, clause: str) -> bool:
        return (self._shapes.opening(clause) or self._shapes.ending(clause)).form is Form.QUESTION

    def _may_end_at(self, clause: str, end: int) -> bool:
        following = clause[end : end + 1]
        return (
            not following
            or following.isdigit()
            or bool(self._statements.starting(clause, end))
            or (not is_hiragana(following) and bool(self._sentence_ends.ending(clause[:end])))
        )

    def _says(self, clause: str, keywords: Words) -> bool:
        """Whether the clause is one of the keywords, give or take the words that may stand round it."""
        text = self._ear.read(clause)
        ends = self._after.reach_back(text)
        return any(
            start + len(word) in ends
            for start in self._before.reach(text)
            for word in keywords.all_at(text, start)
        )

    def _blames_the_answer(self, objection: str) -> bool:
        """A mere 違う may as well mean "not you"."""
        text = self._ear.read(objection)
        return self._says(objection, self._wrong) or any(
            self._subjects.starting(text, start) for start in self._before.reach(text)
        )
