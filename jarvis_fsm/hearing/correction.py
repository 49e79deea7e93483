""" "That's wrong, it's 1,200": the call was real, and its answer is not right."""

import re
from collections.abc import Callable

from jarvis_fsm.hearing.normal import GAPS, clauses, is_hiragana
from jarvis_fsm.hearing.occurrence import Occurrence
from jarvis_fsm.hearing.phrases import expanded, phrases
from jarvis_fsm.hearing.shape import Form, Shapes
from jarvis_fsm.hearing.sound import Ear
from jarvis_fsm.hearing.terms import KANJI
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.rules import HearingRules
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import Kind, Retraction, Verdict

_LONGEST_OBJECTION = 40
_LONGEST_TOPIC = 14
_DIGITS = re.compile(r"[\d.]+")
_NOUN = re.compile(rf"[{KANJI}ァ-ーa-z0-9]{{2,12}}(?:の[{KANJI}ァ-ー]{{1,12}})?")  # 税率, A社の住所


class Corrections:
    """A correction is an objection (それ違うよ), the right answer (正しくは1,200円), or both, and asks for nothing."""

    def __init__(self, rules: HearingRules, ear: Ear, shapes: Shapes) -> None:
        self._ear, self._shapes = ear, shapes
        retract, wrong = rules.retract, rules.retract.wrong
        padding = (retract.before, rules.wake.lead_ins, rules.wake.fillers, expanded(wrong.padding))
        said_twice = (retract.corrections, expanded(wrong.words))  # 違う違う
        self._wrong = Words(expanded(wrong.words), spell=ear.read)
        self._no = Words(retract.corrections, expanded(wrong.faults), spell=ear.read)
        self._subjects = Words(wrong.subjects, spell=ear.read)
        self._before = Words(*padding, wrong.subjects, wrong.links, *said_twice, spell=ear.read)
        self._links = Words(wrong.links)
        self._after = Words(retract.after, wrong.endings, spell=ear.read)
        self._hedges = Words(wrong.endings)
        self._sentence_ends = Words(wrong.sentence_ends)
        self._specifics = phrases(wrong.specifics)
        self._contrasts = phrases(wrong.contrasts)
        self._denials = phrases(wrong.denials)
        self._units = Words(wrong.units, retract.after)
        self._rightly = phrases(wrong.rightly)
        self._statements = phrases(wrong.rightly, wrong.statements)
        self._reasons = Words(wrong.reasons)
        self._asks_again = phrases(wrong.asks_again)
        self._not_called = phrases(wrong.not_called)

    def beside(self, name: Occurrence, denies_the_call: Callable[[str], bool]) -> Verdict | None:
        """`denies_the_call` is true of a clause such as 呼んでないよ, which outranks any objection."""
        if "?" in name.gap + name.rest or (not name.paused and self._links.starting(name.rest)):
            return None
        objections, said = self._split(clauses(name.rest))
        is_plain = any(map(self._blames_the_answer, objections))
        if not objections and name.paused and (found := self._objections_to_a_noun(name.rest)):
            (objections, said), is_plain = found, True
        if not objections and (name.paused or not name.rest):
            objections = self._objections_before(name)
            # With more after the name, they may have been said to a person: 「それ違うよ。ジャービス、議事録」.
            is_plain = not said and any(map(self._blames_the_answer, objections))
        if not objections and name.paused and (found := self._closing_objection(name.rest)):
            (objections, said), is_plain = found, True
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

    def _objections_to_a_noun(self, text: str) -> tuple[list[str], list[str]] | None:
        """Like `_split`, past a subject that is not listed: 「税率が違うよ」."""
        for start in sorted(self._before.reach(text[:_LONGEST_OBJECTION])):
            noun = _NOUN.match(text, start)
            if noun and self._links.starting(text, noun.end()) and not self._shapes.question_word(noun[0]):
                objections, said = self._split(clauses(text[noun.end() :]))
                return (objections, said) if objections else None
        return None

    def _closing_objection(self, text: str) -> tuple[list[str], list[str]] | None:
        """Like `_split`, for one that follows its subject or its reason: 「今言った日付、間違いだよ」, 「税込みだから違うよ」."""
        *said, last = clauses(text) or [""]
        if reason_end := max((end for _, end in self._reasons.spans(last)), default=0):
            said, last = [*said, last[:reason_end]], last[reason_end:]
        is_last = said and last and self._objection_end(last) == len(last)
        return ([last], said) if is_last and not any(self._shapes.of(one).asks for one in said) else None

    def _objections_before(self, name: Occurrence) -> list[str]:
        objections, others = self._split(clauses(name.before))
        return [] if others else objections

    def _sign_without_objection(self, name: Occurrence, text: str) -> str:
        """The word that makes a correction of 「正しくは1,200円」, 「1,000円じゃなくて1,200円だよ」 or 「いえ、水曜です」."""
        if (word := self._rightly.starting(text)) and word != text:
            return word
        preamble = name.rest[: max(self._before.reach(name.rest[:_LONGEST_OBJECTION]))]
        denial = self._denials.within(preamble)
        word = denial or self._contrasts.within(name.rest)
        is_set_off = name.paused or denial or text[:1].isdigit()
        return word if word and is_set_off and self._is_specific(text) and self._states(text) else ""

    def _is_specific(self, text: str) -> bool:
        """Whether it has a figure, a day or a person, or sets one noun against another: 「東京じゃなくて大阪」."""
        if any(map(str.isdigit, text)) or self._specifics.within(text):
            return True
        noun = _NOUN.match(text := self._past_a_topic(text))
        if not noun or not (contrast := self._contrasts.starting(text, noun.end())):
            return False
        return bool(_NOUN.match(text[noun.end() + len(contrast) :].lstrip(GAPS)))

    def _past_a_topic(self, text: str) -> str:
        """What is said of a noun that opens the text: 500万 in 「予算は500万」. With no such noun, the whole text."""
        for start, end in self._links.spans(text[:_LONGEST_TOPIC]):
            topic, rest = text[:start], text[end:].lstrip(GAPS)
            is_inside_a_word = is_hiragana(topic[-1:]) and is_hiragana(rest[:1])
            if topic and rest and not is_inside_a_word:
                return text if self._shapes.question_word(topic) else rest
        return text

    def _states(self, text: str) -> bool:
        if self._asks_again.within(text):
            return False
        opens_as_one = bool(self._statements.starting(text, max(self._denials.reach(text))))
        return opens_as_one or self._shapes.of(text).form in (Form.REMARK, Form.STATEMENT)

    def _corrects(self, text: str, *, is_plain: bool) -> bool:
        """After a mere "no", a noun is a new request (違う、B案). After それ違うよ, or with a topic (納期は金曜), it is the right answer."""
        if not text:
            return is_plain
        stated = self._statements.starting(text)
        shape = self._shapes.of(text[len(stated) :])
        if shape.form is Form.REMARK:
            return True
        if shape.asks or self._asks_again.within(text):
            return False
        if stated or shape.form is Form.STATEMENT:
            return True
        has_topic = self._past_a_topic(text) != text
        return shape.form is Form.PHRASE and (is_plain or has_topic or self._is_figure(text))

    def _is_figure(self, text: str) -> bool:
        return text[0].isdigit() and self._units.cover(_DIGITS.sub(" ", text))

    def _split(self, parts: list[str]) -> tuple[list[str], list[str]]:
        """The objections that open these clauses, and what is said after them."""
        objections: list[str] = []
        start = 0  # of the clauses that lead up to the next objection, which may hold its subject: 「それ、違うよ」
        for index, clause in enumerate(parts):
            if end := self._objection_end(clause):
                objections.append("、".join([*parts[start:index], clause[:end].strip()]))
                start = index + 1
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
        if opening := self._shapes.opening(clause):
            return opening.form is Form.QUESTION
        reading = self._ear.read(clause)  # 違うかな and 違うんじゃないかな only look like questions
        is_hedged = self._hedges.ending(clause) or self._wrong.ending(reading) or self._no.ending(reading)
        return self._shapes.ending(clause).form is Form.QUESTION and not is_hedged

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
