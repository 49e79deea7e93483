"""What kind of sentence some words make: a request, a question, a remark…"""

import re
from dataclasses import dataclass
from enum import Enum, auto

from jarvis_fsm.hearing.normal import GAPS, clauses, is_latin
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.rules import HearingRules
from jarvis_fsm.model.verdict import RuleRef

_SENTENCE = re.compile(r"[^。?]+\??")


class Form(Enum):
    """From the surest sign of a call to the least."""

    REQUEST = auto()
    QUESTION = auto()
    UNFINISHED = auto()
    PHRASE = auto()  # a noun or a bare verb, which could be either
    STATEMENT = auto()
    REMARK = auto()


@dataclass(frozen=True, slots=True)
class Shape:
    form: Form
    sign: str  # the word that shows it
    rule: RuleRef

    @property
    def asks(self) -> bool:
        return self.form in (Form.REQUEST, Form.QUESTION)


class Shapes:
    """Japanese shows its form at the end of a sentence, and English at the start."""

    def __init__(self, rules: HearingRules) -> None:
        request = rules.wake.request
        self._words = Words(request.words)
        self._not_followed_by = Words(request.not_followed_by)
        self._openers = Words(request.openers)
        self._question_openers = Words(request.question_openers)
        self._question_words = Words(request.question_words)
        self._not_question_words = Words(request.not_question_words)
        self._statement_words = Words(rules.ng.statement_words)
        self._preamble = Words(rules.wake.lead_ins, rules.wake.fillers)
        self._endings = {
            Form.REQUEST: Words(request.endings),
            Form.QUESTION: Words(request.question_endings),
            Form.REMARK: Words(rules.ng.remark_endings),
            Form.STATEMENT: Words(rules.ng.statement_endings),
            Form.UNFINISHED: Words(request.unfinished),
        }

    def of(self, text: str) -> Shape:
        """The first sentence's shape, unless another one asks for something."""
        shapes = [self._of_sentence(sentence) for sentence in _SENTENCE.findall(text) if sentence.strip(GAPS)]
        asking = [shape for shape in shapes if shape.asks]
        if asking:
            return min(asking, key=lambda shape: shape.form.value)
        return shapes[0] if shapes else Shape(Form.PHRASE, "", self._words.ref)

    def ending(self, text: str) -> Shape:
        """What the last word alone shows. The longest ending in any list decides."""
        text = text.rstrip(GAPS)
        shapes = [Shape(form, words.ending(text), words.ref) for form, words in self._endings.items()]
        best = max(shapes, key=lambda shape: len(shape.sign))
        return best if best.sign else Shape(Form.PHRASE, "", self._words.ref)

    def trails_off(self, text: str) -> bool:
        """Whether more is plainly coming."""
        tail = text.rstrip(" 「」")
        if tail.endswith("?") or (tail.endswith("。") and not tail.endswith("。。")):
            return False
        word = self._endings[Form.UNFINISHED].ending(text.rstrip(GAPS))
        return 0 < len(word) >= len(self.ending(text).sign) or tail.endswith(("、", "。。"))

    def opening(self, clause: str) -> Shape | None:
        """What the first word of an English clause shows."""
        for start in sorted(self._preamble.reach(clause)):
            if word := self._openers.starting(clause, start):
                return Shape(Form.REQUEST, word, self._openers.ref)
            if word := self._question_openers.starting(clause, start):
                return Shape(Form.QUESTION, word, self._question_openers.ref)
        return None

    def asking_word(self, sentence: str) -> str:
        """A request word or a question word, wherever it stands."""
        return self._request_word(sentence) or self.question_word(sentence)

    def question_word(self, sentence: str) -> str:
        excluded = {at for start, end in self._not_question_words.spans(sentence) for at in range(start, end)}
        spans = self._question_words.spans(sentence)
        return next(
            (sentence[start:end] for start, end in spans if not excluded.issuperset(range(start, end))), ""
        )

    def _of_sentence(self, sentence: str) -> Shape:
        ending = self.ending(sentence)
        if ending.form is Form.REQUEST:
            return ending
        if word := self._request_word(sentence):
            return Shape(Form.REQUEST, word, self._words.ref)
        for clause in clauses(sentence):
            if is_latin(clause[0]) and (opening := self.opening(clause)):
                return opening
        if sentence.endswith("?"):
            return Shape(Form.QUESTION, "?", self._endings[Form.QUESTION].ref)
        if ending.form in (Form.QUESTION, Form.REMARK):
            return ending
        if word := self.question_word(sentence):
            return Shape(Form.QUESTION, word, self._question_words.ref)
        if word := self._statement_words.within(sentence):
            return Shape(Form.STATEMENT, word, self._statement_words.ref)
        return ending

    def _request_word(self, sentence: str) -> str:
        for start, end in self._words.spans(sentence):
            if not self._not_followed_by.starting(sentence, end):
                return sentence[start:end]
        return ""
