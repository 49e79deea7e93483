"""Trying a rule on the examples and on the past, before it applies."""

from collections.abc import Sequence
from dataclasses import dataclass

from jarvis_fsm import hearing
from jarvis_fsm.core.history import History
from jarvis_fsm.core.learning.lessons import with_lesson
from jarvis_fsm.hearing.examples import failing_examples, label
from jarvis_fsm.hearing.learned import covers
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.lesson import Lesson, LessonKind
from jarvis_fsm.model.verdict import Kind, Retraction


@dataclass(frozen=True, slots=True)
class Change:
    text: str
    before: str
    after: str


class Trial:
    def __init__(self, judge: "hearing.Judge", lesson: Lesson) -> None:
        self.lesson, self._before = lesson, judge
        self.judge = hearing.Judge(with_lesson(judge.rules, lesson, applies=True))
        self._reach = judge.rules.learning.checked_history

    def conflict(self, fires: Sequence[Fire], history: History) -> str:
        """A line whose right verdict the rule would change, or the empty string."""
        failing = {example for example, _ in failing_examples(self._before)}
        if broken := [example.text for example, _ in failing_examples(self.judge) if example not in failing]:
            return broken[0]
        lesson = self.lesson
        if lesson.kind is LessonKind.ADD_NAME:
            return self._woken_line(history, {fire.line_id for fire in fires if fire.id in lesson.evidence})
        opposed = filter(_was_called if lesson.kind.ignores else is_false_fire, fires)
        return next(
            (fire.text for fire in opposed if concerns(self._before, lesson.kind, lesson.pattern, fire)), ""
        )

    def changes(self, history: History | None) -> list[Change]:
        """Each example and past line whose verdict would differ, whether or not it was right."""
        texts = [example.text for example in self._before.rules.examples]
        texts += [line.utterance.text for line in history.latest_lines(self._reach)] if history else []
        judged = (
            Change(text, label(self._before(text)), label(self.judge(text))) for text in dict.fromkeys(texts)
        )
        return [change for change in judged if change.before != change.after]

    def _woken_line(self, history: History, reported: set[int | None]) -> str:
        lines = history.latest_lines(self._reach)
        texts = (
            line.utterance.text for line in lines if line.verdict is Kind.IGNORE and line.id not in reported
        )
        return next(
            (
                text
                for text in texts
                if self.judge(text).kind is Kind.FIRE and self._before(text).naming is None
            ),
            "",
        )


def concerns(judge: "hearing.Judge", kind: LessonKind, pattern: str, fire: Fire) -> bool:
    """Whether this fire is of the kind that such a rule is about."""
    endings = judge.endings.of(fire.request) if kind is LessonKind.IGNORE_ENDING else ()
    return fire.naming is not None and covers(kind, pattern, fire.naming, endings)


def is_false_fire(fire: Fire) -> bool:
    return fire.is_false_fire


def _was_called(fire: Fire) -> bool:
    return fire.retraction in (None, Retraction.CANCELLED, Retraction.WRONG)
