"""Calls that are quoted or reported, not made."""

import re

from jarvis_fsm.hearing.normal import GAPS
from jarvis_fsm.hearing.occurrence import Occurrence
from jarvis_fsm.hearing.shape import Form, Shapes
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.rules import HearingRules
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import Kind, Verdict

_FIRST_SENTENCE = re.compile(r"[^。?]*[。?]?")


class Quotations:
    def __init__(self, rules: HearingRules, shapes: Shapes) -> None:
        self._shapes = shapes
        self._after = Words(rules.ng.reported_after)
        self._before = Words(rules.ng.reported_before)
        self._later = Words(rules.ng.say_later)
        self._not_reporting = Words(rules.ng.not_reporting)
        self._lead_ins = Words(rules.wake.lead_ins, either_kana=True)

    def judge(self, name: Occurrence) -> Verdict | None:
        if _bracketed(name):
            reason = Text("The name is inside quotation marks.", "名前が引用符の中にあります。")
            return Verdict(Kind.IGNORE, self._after.ref, reason)
        for end in self._lead_ins.reach_back(name.before):
            if "。" not in name.before[end:] and (word := self._before.ending(name.before[:end])):
                return _reported(word, self._before)
        if word := self._reporting_word(name):
            return _reported(word, self._after)
        return None

    def reports(self, text: str) -> bool:
        """Whether `text` speaks of something being said."""
        return bool(self._after.within(text.translate(dict.fromkeys(map(ord, GAPS)))))

    def _reporting_word(self, name: Occurrence) -> str:
        for start, end in self._after.spans(name.rest):
            said = name.rest[:start]
            if said.strip(GAPS) and _FIRST_SENTENCE.fullmatch(said.rstrip(GAPS)) is None:
                break
            frame = _FIRST_SENTENCE.findall(name.rest[start:])[0]
            # 「田中さんが高いって言ってた理由を教えて」 reports someone else, and is itself a request.
            asks = (
                self._shapes.ending(frame).form is Form.REQUEST and len(frame.rstrip(GAPS)) > end - start + 4
            )
            asks = asks or self._shapes.of(frame).form is Form.QUESTION
            quotes_a_request = self._shapes.ending(said).form is Form.REQUEST
            asks_what_was_said = self._shapes.of(said).form is Form.QUESTION and len(frame) <= end - start + 5
            if name.paused and self._later.within(said) and not quotes_a_request:
                asks = asks or self._shapes.ending(frame).form is Form.REQUEST
            asks = asks or (name.paused and bool(self._not_reporting.ending(frame.rstrip(GAPS))))
            if not asks and (quotes_a_request or not (name.paused and asks_what_was_said)):
                return name.rest[start:end]
            break
        return ""


def _bracketed(name: Occurrence) -> bool:
    """Whisper also puts brackets round the name alone, and round a whole line. Neither is a quotation."""
    opened = name.before.rfind("「")
    if opened <= name.before.rfind("」"):
        return False
    inside, closed, outside = (name.gap + name.rest).partition("」")
    if not closed or not (name.before[opened:] + inside).strip(GAPS):
        return False
    return bool((name.before[:opened] + outside).strip(GAPS))


def _reported(word: str, words: Words) -> Verdict:
    reason = Text(
        f"“{word}” shows that a call is being reported.", f"「{word}」があるので、呼びかけの引用です。"
    )
    return Verdict(Kind.IGNORE, words.ref, reason)
