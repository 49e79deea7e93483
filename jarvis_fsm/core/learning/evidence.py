"""Learning from false fires and from reported misses.

The evidence is the fires themselves, so this only has to look at the ones that an event changed.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.fires import CALLED, Fires
from jarvis_fsm.core.learning.lessons import Lessons
from jarvis_fsm.core.learning.trial import Trial, concerns, is_false_fire
from jarvis_fsm.core.machines.lesson import Trigger
from jarvis_fsm.hearing.learned import shared_phrase, shared_word
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.lesson import Lesson, LessonKind, LessonState, WrittenRule
from jarvis_fsm.model.states import FireState
from jarvis_fsm.model.verdict import Naming, Retraction


class Learning:
    def __init__(self, context: Context, fires: Fires, lessons: Lessons) -> None:
        self._context, self._fires, self._lessons = context, fires, lessons
        self._last_fire_id = fires.last_id

    def review(self) -> None:
        for fire in self._context.changed_fires():
            if fire.naming is None:
                continue
            if fire.id > self._last_fire_id and (applied := self._lessons.get(fire.naming.lesson)):
                self._lessons.save(replace(applied, applied=applied.applied + 1))
            if is_false_fire(fire) or _is_miss(fire):
                if fire.state is FireState.RETRACTED or fire.id > self._last_fire_id:
                    self._learn_from(fire, fire.naming)
            else:
                self._withdraw(fire)
        self._last_fire_id = self._fires.last_id

    def take_up(self, rules: Iterable[WrittenRule]) -> None:
        """Rules that other homes have learned. One that this home has any record of, even of removing it, is left as it is."""
        for rule in rules:
            if self._lessons.get(rule.key) is None:
                lesson = replace(self._lessons.draft(rule.kind, rule.pattern), count=rule.count, shared=True)
                self._lessons.step(self._tried(lesson), Trigger.LEARN)

    def _learn_from(self, fire: Fire, naming: Naming) -> None:
        """Where two rules fit the same evidence, the first harmless one is taken, and otherwise the last is proposed."""
        chosen = None
        for lesson in self._candidates(fire, naming):
            if lesson.state is LessonState.REMOVED:
                return
            chosen = self._tried(lesson) if lesson.state is not LessonState.ACTIVE else lesson
            if chosen.state is LessonState.ACTIVE or not chosen.conflict:
                break
        if chosen and not self._lessons.step(chosen, Trigger.LEARN):
            self._lessons.save(chosen)

    def _candidates(self, fire: Fire, naming: Naming) -> Iterator[Lesson]:
        rules, judge = self._context.rules.learning, self._context.judge
        is_alike = is_false_fire if is_false_fire(fire) else _is_miss
        needed = rules.false_fires if is_false_fire(fire) else rules.misses
        cases = list(filter(is_alike, self._past_calls()))
        for kind, shared in self._shared_patterns(fire, naming, cases, needed).items():
            known = (
                lesson.pattern
                for lesson in self._lessons
                if lesson.kind is kind and lesson.state is not LessonState.GATHERING
            )
            pattern = next((pattern for pattern in known if concerns(judge, kind, pattern, fire)), shared)
            evidence = {case.id for case in cases if pattern and concerns(judge, kind, pattern, case)}
            if len(evidence) >= needed:
                lesson = self._lessons.draft(kind, pattern)
                count = lesson.count + len(evidence - set(lesson.evidence))
                yield replace(lesson, evidence=tuple(sorted({*evidence, *lesson.evidence})), count=count)

    def _shared_patterns(
        self, fire: Fire, naming: Naming, cases: list[Fire], needed: int
    ) -> dict[LessonKind, str]:
        """What this fire has in common with enough of the cases, for each kind of rule that it could teach."""
        follows = [case.naming.follows for case in cases if case.naming]
        if not is_false_fire(fire):
            if naming.found:
                return {LessonKind.CALL_AFTER: shared_phrase(naming.follows, follows, needed)}
            return {LessonKind.ADD_NAME: naming.spelling}
        after, endings_of = self._context.rules.ng.after, self._context.judge.endings.of
        particles = [word for pattern in after for word in pattern.words.words if len(word) == 1]
        own = endings_of(fire.request)
        endings = Counter(ending for case in cases if own for ending in endings_of(case.request))
        return {
            LessonKind.IGNORE_NAME: naming.spelling,
            LessonKind.IGNORE_AFTER: shared_word(naming.follows, follows, needed, particles),
            LessonKind.IGNORE_ENDING: next((ending for ending in own if endings[ending] >= needed), ""),
        }

    def _tried(self, lesson: Lesson) -> Lesson:
        trial = Trial(self._context.judge, lesson)
        return replace(lesson, conflict=trial.conflict(self._past_calls(), self._context.history))

    def _past_calls(self) -> list[Fire]:
        return self._fires.latest(CALLED, self._context.rules.learning.checked_history)

    def _withdraw(self, fire: Fire) -> None:
        rules = self._context.rules.learning
        for lesson in self._lessons:
            if fire.id in lesson.evidence:
                evidence = tuple(other for other in lesson.evidence if other != fire.id)
                weaker = self._lessons.save(replace(lesson, evidence=evidence, count=lesson.count - 1))
                if weaker.count < (rules.false_fires if lesson.kind.ignores else rules.misses):
                    self._lessons.step(weaker, Trigger.WITHDRAW)


def _is_miss(fire: Fire) -> bool:
    return fire.reported_miss and fire.retraction is not Retraction.FALSE_FIRE
