"""A learned rule's lifecycle. Only a person brings back one that was removed."""

from enum import StrEnum, auto

from jarvis_fsm.core.machines.table import Table, Transition
from jarvis_fsm.model.lesson import Lesson, LessonState


class Trigger(StrEnum):
    LEARN = auto()  # its evidence has reached the threshold
    WITHDRAW = auto()  # an undo has taken it back below
    ACCEPT = auto()
    REMOVE = auto()
    RESTORE = auto()


def is_harmless(lesson: Lesson) -> bool:
    return not lesson.conflict


def was_proposed(lesson: Lesson) -> bool:
    """An earlier release kept no record of that, but only a rule with a conflict was ever proposed."""
    return lesson.removed_from is LessonState.PROPOSED if lesson.removed_from else bool(lesson.conflict)


TABLE: Table[LessonState, Trigger, Lesson] = Table(
    "lesson",
    LessonState.GATHERING,
    (
        Transition(Trigger.LEARN, LessonState.GATHERING, LessonState.ACTIVE, when=is_harmless),
        Transition(Trigger.LEARN, LessonState.GATHERING, LessonState.PROPOSED),
        Transition(Trigger.ACCEPT, LessonState.GATHERING, LessonState.ACTIVE),
        Transition(Trigger.LEARN, LessonState.PROPOSED, LessonState.ACTIVE, when=is_harmless),
        Transition(Trigger.ACCEPT, LessonState.PROPOSED, LessonState.ACTIVE),
        Transition(Trigger.WITHDRAW, LessonState.PROPOSED, LessonState.GATHERING),
        Transition(Trigger.REMOVE, LessonState.PROPOSED, LessonState.REMOVED),
        Transition(Trigger.WITHDRAW, LessonState.ACTIVE, LessonState.GATHERING),
        Transition(Trigger.REMOVE, LessonState.ACTIVE, LessonState.REMOVED),
        Transition(Trigger.ACCEPT, LessonState.REMOVED, LessonState.ACTIVE),
        Transition(Trigger.RESTORE, LessonState.REMOVED, LessonState.PROPOSED, when=was_proposed),
        Transition(Trigger.RESTORE, LessonState.REMOVED, LessonState.ACTIVE),
    ),
)
