"""A learned rule's lifecycle. Only a person brings back one that was removed."""

from enum import StrEnum, auto

from jarvis_fsm.core.machines.table import Table, Transition
from jarvis_fsm.model.lesson import Lesson, LessonState


class Trigger(StrEnum):
    LEARN = auto()  # its evidence has reached the threshold
    WITHDRAW = auto()  # an undo has taken it back below
    ACCEPT = auto()
    REMOVE = auto()


def is_harmless(lesson: Lesson) -> bool:
    return not lesson.conflict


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
    ),
)
