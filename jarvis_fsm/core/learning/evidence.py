"""Learning from false fires and from reported misses.

The evidence is the fires themselves, so this only has to look at the ones that an event changed.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from jarvis_fsm import hearing
from jarvis_fsm.core.context import Context
from jarvis_fsm.core.fires import CALLED, Fires
from jarvis_fsm.core.learning.lessons import Lessons, with_lesson
from jarvis_fsm.core.machines.lesson import Trigger
from jarvis_fsm.hearing.examples import failing_examples
from jarvis_fsm.hearing.learned import covers, shared_phrase, shared_word
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.lesson import Lesson, LessonKind, LessonState
from jarvis_fsm.model.states import FireState
from jarvis_fsm.model.verdict import Kind, Naming, Retraction

_FROM_FALSE_FIRES = (LessonKind.IGNORE_NAME, LessonKind.IGNORE_AFTER)


@dataclass(frozen=True, slots=True)
class _Case:
    fire_id: int
    naming: Naming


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
            if _is_false_fire(fire) or _is_miss(fire):
                if fire.state is FireState.RETRACTED or fire.id > self._last_fire_id:
                    self._learn_from(fire, fire.naming)
            else:
                self._withdraw(fire)
        self._last_fire_id = self._fires.last_id

    def _learn_from(self, fire: Fire, naming: Naming) -> None:
        """Where two rules fit the same evidence, the first harmless one is taken, and otherwise the last is proposed."""
        history = self._fires.latest(CALLED, self._context.rules.learning.checked_history)
        doubtful = None
        for lesson in self._candidates(fire, naming, history):
            if lesson.state is LessonState.REMOVED:
                return
            if lesson.state is not LessonState.ACTIVE:
                lesson = replace(lesson, conflict=self._conflict(lesson, history))
            if not lesson.conflict or lesson.state is LessonState.ACTIVE:
                doubtful = lesson
                break
            doubtful = lesson
        if doubtful and not self._lessons.step(doubtful, Trigger.LEARN):
            self._lessons.save(doubtful)

    def _candidates(self, fire: Fire, naming: Naming, history: list[Fire]) -> Iterator[Lesson]:
        rules = self._context.rules
        if _is_false_fire(fire):
            cases, needed = _cases(history, _is_false_fire), rules.learning.false_fires
            particles = [word for pattern in rules.ng.after for word in pattern.words.words if len(word) == 1]
            word = shared_word(naming.follows, [case.naming.follows for case in cases], needed, particles)
            patterns = {LessonKind.IGNORE_NAME: naming.spelling, LessonKind.IGNORE_AFTER: word}
        else:
            cases, needed = _cases(history, _is_miss), rules.learning.misses
            phrase = shared_phrase(naming.follows, [case.naming.follows for case in cases], needed)
            patterns = (
                {LessonKind.CALL_AFTER: phrase} if naming.found else {LessonKind.ADD_NAME: naming.spelling}
            )
        for kind, pattern in patterns.items():
            known = (
                lesson
                for lesson in self._lessons
                if lesson.kind is kind and lesson.state is not LessonState.GATHERING
            )
            pattern = next(
                (lesson.pattern for lesson in known if covers(kind, lesson.pattern, naming)), pattern
            )
            evidence = tuple(sorted(case.fire_id for case in cases if covers(kind, pattern, case.naming)))
            if len(evidence) >= needed:
                lesson = self._lessons.draft(kind, pattern)
                count = lesson.count + len(set(evidence) - set(lesson.evidence))
                yield replace(lesson, evidence=tuple(sorted({*evidence, *lesson.evidence})), count=count)

    def _conflict(self, lesson: Lesson, history: list[Fire]) -> str:
        """A line whose right verdict the rule would change, or the empty string."""
        judge = hearing.Judge(with_lesson(self._context.rules, lesson, applies=True))
        failing = {example for example, _ in failing_examples(self._context.judge)}
        if broken := [example.text for example, _ in failing_examples(judge) if example not in failing]:
            return broken[0]
        if lesson.kind is LessonKind.ADD_NAME:
            reported = {fire.line_id for fire in history if fire.id in lesson.evidence}
            lines = self._context.history.latest_lines(self._context.rules.learning.checked_history)
            texts = (
                line.utterance.text
                for line in lines
                if line.verdict is Kind.IGNORE and line.id not in reported
            )
            return next(
                (
                    text
                    for text in texts
                    if judge(text).kind is Kind.FIRE and self._context.judge(text).naming is None
                ),
                "",
            )
        opposed = _was_called if lesson.kind in _FROM_FALSE_FIRES else _is_false_fire
        return next(
            (
                fire.text
                for fire in history
                if opposed(fire) and fire.naming and covers(lesson.kind, lesson.pattern, fire.naming)
            ),
            "",
        )

    def _withdraw(self, fire: Fire) -> None:
        rules = self._context.rules.learning
        for lesson in self._lessons:
            if fire.id in lesson.evidence:
                evidence = tuple(other for other in lesson.evidence if other != fire.id)
                weaker = self._lessons.save(replace(lesson, evidence=evidence, count=lesson.count - 1))
                if weaker.count < (rules.false_fires if lesson.kind in _FROM_FALSE_FIRES else rules.misses):
                    self._lessons.step(weaker, Trigger.WITHDRAW)


def _cases(fires: list[Fire], wanted: Callable[[Fire], bool]) -> list[_Case]:
    return [_Case(fire.id, fire.naming) for fire in fires if fire.naming and wanted(fire)]


def _is_false_fire(fire: Fire) -> bool:
    """One that a person asked for is not the rules' fault."""
    return fire.retraction is Retraction.FALSE_FIRE and not fire.by_request


def _is_miss(fire: Fire) -> bool:
    return fire.reported_miss and fire.retraction is not Retraction.FALSE_FIRE


def _was_called(fire: Fire) -> bool:
    return fire.retraction in (None, Retraction.CANCELLED)
