"""Whether one occurrence of the name is a call, and what it asks for."""

from dataclasses import replace

from jarvis_fsm.hearing.invitation import Invitations
from jarvis_fsm.hearing.mention import Mentions
from jarvis_fsm.hearing.normal import GAPS, PAUSES, clauses, is_latin
from jarvis_fsm.hearing.occurrence import Occurrence
from jarvis_fsm.hearing.shape import Form, Shape, Shapes
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.rules import HearingRules
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import Kind, Verdict

_GREETING = Text("Thanks and greetings ask for nothing.", "お礼やあいさつで、依頼はありません。")
_NO_REQUEST = Text("Nothing beside the name asks for anything.", "名前の前後に依頼も質問もありません。")


class CallForms:
    def __init__(self, rules: HearingRules, shapes: Shapes) -> None:
        wake = rules.wake
        self._shapes = shapes
        self._mentions = Mentions(rules, shapes)
        self._invitations = Invitations(rules, shapes, self._mentions)
        self._names = wake.names.ref
        self._fillers = Words(wake.fillers, either_kana=True)
        self._preamble = Words(wake.lead_ins, wake.fillers, either_kana=True)
        self._greetings = Words(wake.greetings)
        self._pleasantries = Words(wake.greetings, wake.lead_ins, wake.fillers, wake.softeners)
        self._name_last_after = Words(wake.name_last_after)
        self._fresh_starts = Words(wake.request.fresh_starts)
        self._object_markers = Words(wake.request.object_markers)

    def judge(self, name: Occurrence) -> Verdict:
        if invitation := self._invitations.judge(name):
            return invitation
        shape = self._shapes.of(name.rest)
        if not name.rest or (name.repeated and not (name.paused and shape.asks)):
            return self._name_last(name)
        if mention := self._mentions.by_next_word(name, shape):
            return mention
        if name.paused and not shape.asks and (earlier := self._name_last(name)).kind is Kind.FIRE:
            return earlier
        requests = shape.form is Form.REQUEST or (name.paused and shape.asks)
        if mention := self._mentions.by_previous_word(name, request_follows=requests):
            return mention
        if self.is_greeting(name.rest):
            return Verdict(Kind.IGNORE, self._greetings.ref, _GREETING)
        if name.sighting.ordinary and not self._needs_the_name(name, shape):
            spelling = name.sighting.spelling
            reason = Text(
                f"“{spelling}” makes sense as ordinary words.",
                f"「{spelling}」は普通の言葉として意味が通ります。",
            )
            return Verdict(Kind.IGNORE, self._names, reason)
        if self._is_request(name, shape):
            return self.request(name.said_after, name.rest, lead=self._lead(name))
        return Verdict(Kind.IGNORE, shape.rule, _NO_REQUEST)

    def request(self, said: str, text: str, lead: str = "") -> Verdict:
        """The verdict on words known to be meant for Jarvis: `said` as spoken, and `text` normalised."""
        if self._fillers.cover(text):
            reason = Text("The request is still to come.", "依頼の続きを待ちます。")
            return Verdict(
                Kind.FIRE, self._fillers.ref, reason, request=said, lead=lead, unfinished=True, hesitant=True
            )
        shape = self._shapes.of(text)
        if shape.asks:
            reason = Text(
                f"A call: “{shape.sign}” asks for something.",
                f"呼びかけです。「{shape.sign}」が依頼か質問を示します。",
            )
        else:
            reason = Text(
                "A call: the words after the name are the request.",
                "呼びかけです。名前に続く言葉が依頼です。",
            )
        unfinished = self._shapes.trails_off(text)
        complete = shape.asks and ("?" in text or "。" in text.rstrip(GAPS) or self._shapes.ending(text).asks)
        rule = shape.rule if shape.asks else self._names
        return Verdict(
            Kind.FIRE,
            rule,
            reason,
            request=said,
            lead=lead,
            asks=shape.asks,
            unfinished=unfinished,
            complete=complete,
        )

    def is_mention(self, name: Occurrence) -> bool:
        """Whether the name is bound to a word beside it, as in 「ジャービスを会議モードにして」."""
        if name.paused or not name.rest:
            return False
        mentions = self._mentions
        return bool(
            mentions.by_next_word(name, self._shapes.of(name.rest)) or mentions.by_previous_word(name)
        )

    def is_greeting(self, text: str) -> bool:
        """Whether `text` greets or thanks, and asks for nothing after that."""
        parts = clauses(text)
        others = [clause for clause in parts if not self._pleasantries.cover(clause)]
        if not any(self._greetings.within(clause) and clause not in others for clause in parts[:2]):
            return False
        return not self._shapes.of("、".join(others) + ("?" if others and "?" in text else "")).asks

    def _is_request(self, name: Occurrence, shape: Shape) -> bool:
        if shape.asks or self._fillers.cover(name.rest):
            return name.paused or self._mentions.opens_clause(name) or self._leads_with(name.rest)
        if shape.form is Form.REMARK:
            return False
        if not self._mentions.opens_clause(name):
            return name.paused and shape.form is not Form.STATEMENT and not is_latin(name.rest[0])
        return name.paused or shape.form is not Form.STATEMENT or bool(self._fresh_starts.starting(name.rest))

    def _leads_with(self, rest: str) -> bool:
        """Mid-sentence with no comma, an English request must begin at once."""
        return not is_latin(rest[0]) or not rest.isascii() or self._shapes.opening(rest) is not None

    def _needs_the_name(self, name: Occurrence, shape: Shape) -> bool:
        """Whether a sound-alike is left with no part in the sentence: 「じゃあビス取って」 has one for ビス."""
        afresh = bool(self._fresh_starts.starting(name.rest))
        if name.sighting.similarity < 100:
            return afresh and shape.asks
        if afresh or name.paused:
            return True
        return shape.asks and (
            bool(self._object_markers.within(name.rest)) or len(name.rest.rstrip(GAPS)) > 6
        )

    def _name_last(self, name: Occurrence) -> Verdict:
        before = name.before
        if self._preamble.cover(before) and not self._greetings.within(before):
            return self._bare(name)
        sentence = before.rstrip(GAPS).rpartition("。")[2] + ("?" if "?" in before[-3:] + name.gap else "")
        if self.is_greeting(sentence) or self._greetings.ending(sentence.rstrip(GAPS)):
            return Verdict(Kind.IGNORE, self._greetings.ref, _GREETING)
        paused = before.rstrip(" 「").endswith(tuple(PAUSES))
        shape = self._shapes.of(sentence)
        if not paused and is_latin(before.rstrip(GAPS)[-1:]) and sentence.isascii():
            addressed = self._addressed_in_english(sentence.rstrip(GAPS))
        elif mention := self._mentions.by_previous_word(name):
            return mention
        else:
            # With no pause, a question mark after the name may be asking about it: 「あれジャービス?」.
            addressed = paused or before.endswith(" ") or self._shapes.of(sentence.rstrip("?")).asks
        has_object = paused and shape.form is Form.PHRASE and bool(self._object_markers.within(sentence))
        if (
            addressed
            and (shape.asks or has_object)
            and not (name.sighting.ordinary and name.sighting.similarity < 100)
        ):
            return replace(self.request(name.said_before, sentence), unfinished=False, complete=True)
        if any(before[start - 1] in "。?" for start in self._preamble.reach_back(before) if start):
            return self._bare(name)
        return Verdict(Kind.IGNORE, self._names, _NO_REQUEST)

    def _addressed_in_english(self, sentence: str) -> bool:
        word = self._name_last_after.ending(sentence)
        return bool(word) and len(sentence.split()) > 2  # "is that Jarvis?" asks about it

    def _bare(self, name: Occurrence) -> Verdict:
        if name.sighting.ordinary and name.sighting.similarity < 100:
            return Verdict(Kind.IGNORE, self._names, _NO_REQUEST)
        reason = Text("The name alone: the request is still to come.", "名前だけです。依頼を待ちます。")
        return Verdict(Kind.AWAIT, self._names, reason, lead=self._lead(name))

    def _lead(self, name: Occurrence) -> str:
        return "" if self._preamble.cover(name.before) else name.said_before
