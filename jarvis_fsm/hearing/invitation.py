"""Asking for Jarvis's view in the third person: 「ジャービスならどうする？」, "What would Jarvis do?"."""

import re

from jarvis_fsm.hearing.mention import Mentions
from jarvis_fsm.hearing.normal import GAPS, PAUSES, clauses
from jarvis_fsm.hearing.occurrence import Occurrence
from jarvis_fsm.hearing.phrases import phrases
from jarvis_fsm.hearing.shape import Form, Shapes
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.rules import HearingRules
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import Kind, RuleRef, Verdict

_FIRST_SENTENCE = re.compile(r"[^。?]*\??")
_REASON = Text("A call: it asks for a view.", "呼びかけです。意見を求めています。")


class Invitations:
    def __init__(self, rules: HearingRules, shapes: Shapes, mentions: Mentions) -> None:
        self._shapes, self._mentions = shapes, mentions
        wake, words = rules.wake, rules.wake.invitations
        self._you = words.you
        self._suppositions = phrases(words.suppositions)
        self._viewpoints = phrases(words.viewpoints)
        self._question_endings = phrases(words.question_endings)
        self._verb_endings = phrases(words.verb_endings)
        self._not_questions = phrases(words.not_questions)
        self._owners = phrases(words.owners)
        self._givers = phrases(words.givers)
        self._opinions = phrases(words.opinions)
        self._asking = phrases(words.asking)
        self._wondering = phrases(words.wondering)
        self._frames = [(phrases(frame.before), phrases(frame.after)) for frame in words.frames]
        self._topics = phrases(words.topics)
        self._preamble = Words(wake.lead_ins, wake.fillers, either_kana=True)
        self._honorifics = Words(wake.honorifics)

    def judge(self, name: Occurrence) -> Verdict | None:
        if name.sighting.ordinary or name.sighting.far_fetched:
            return None
        sentence = "" if name.paused else _FIRST_SENTENCE.findall(name.rest)[0]
        if rule := self._frame(name, sentence):
            return _call(rule, name.line.original.strip())
        question = self._question(sentence)
        rule = question or self._opinion(sentence)
        if not rule or self._is_said_to_another(name):
            return None
        if question and (word := self._wondering.within(sentence)):
            reason = Text(
                f"“{word}” shows that people are wondering among themselves.",
                f"「{word}」があるので、人どうしの話です。",
            )
            return Verdict(Kind.IGNORE, self._wondering.ref, reason)
        lead = "" if self._preamble.cover(name.before) else name.said_before
        return _call(rule, self._you + name.said_after, lead)

    def _question(self, sentence: str) -> RuleRef | None:
        """「ならどうする」, 「的には？」."""
        viewpoint = self._viewpoints.starting(sentence)
        if not (opening := viewpoint or self._suppositions.starting(sentence)):
            return None
        question, is_marked = sentence[len(opening) :].strip(GAPS), sentence.endswith("?")
        if self._shapes.question_word(question):
            asks = is_marked or self._ends_as_a_question(question)
        else:
            asks = is_marked and bool(viewpoint or not question)
        if viewpoint and not asks:
            asks = self._shapes.ending(sentence).form is Form.QUESTION and not sentence.endswith("、")
        return (self._viewpoints if viewpoint else self._suppositions).ref if asks else None

    def _ends_as_a_question(self, words: str) -> bool:
        ends_in_a_verb = self._verb_endings.ending(words) and not self._not_questions.within(words)
        return bool(ends_in_a_verb or self._question_endings.ending(words))

    def _opinion(self, sentence: str) -> RuleRef | None:
        """「の意見は」, 「からも一言」."""
        if sentence.endswith("、"):
            return None
        for links in (self._givers, self._owners):
            for link in links.all_at(sentence, 0):
                start = len(link) + sentence.startswith("、", len(link))
                if links is self._givers and sentence[start:] == "?":
                    return links.ref
                for opinion in self._opinions.all_at(sentence, start):
                    rest = sentence[start + len(opinion) :]
                    if self._asking.cover(rest) and (rest or links is self._givers):
                        return self._opinions.ref
        return None

    def _frame(self, name: Occurrence, sentence: str) -> RuleRef | None:
        before = name.before.rstrip(" ")
        for opening, closing in self._frames:
            first, second = opening.ending(before), closing.starting(sentence)
            if (opening.forms and not first) or (closing.forms and not second):
                continue
            earlier = re.split(f"[{PAUSES}]", before.removesuffix(first))[-1]
            rest = sentence[len(second) :].strip(GAPS)
            if self._preamble.cover(earlier) and (not rest or self._topics.starting(rest)):
                return (opening if first else closing).ref
        return None

    def _is_said_to_another(self, name: Occurrence) -> bool:
        """「田中さん、ジャービスの意見はどう？」, 「さっきのジャービスの意見は？」."""
        addressee = any(self._honorifics.ending(clause) for clause in clauses(name.before)[-1:])
        return addressee or bool(self._mentions.by_previous_word(name, request_follows=True))


def _call(rule: RuleRef, request: str, lead: str = "") -> Verdict:
    return Verdict(Kind.FIRE, rule, _REASON, request=request, lead=lead, asks=True, complete=True)
