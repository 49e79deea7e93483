"""A learned rule's record: where it came from, and what has become of it."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from jarvis_fsm.model.text import Text

SHIELD = "🛡"


class LessonKind(StrEnum):
    IGNORE_AFTER = "ignore_after"
    IGNORE_NAME = "ignore_name"
    CALL_AFTER = "call_after"
    ADD_NAME = "add_name"
    IGNORE_ENDING = "ignore_ending"

    @property
    def ignores(self) -> bool:
        """Whether it stops calls, and so is learned from false fires rather than from misses."""
        return self not in (LessonKind.CALL_AFTER, LessonKind.ADD_NAME)

    def describe(self, pattern: str) -> Text:
        return {
            LessonKind.IGNORE_AFTER: Text(
                f"The name followed by “{pattern}” is not a call.",
                f"名前の後が「{pattern}」なら呼びかけではありません。",
            ),
            LessonKind.IGNORE_NAME: Text(
                f"“{pattern}” is not the name.", f"「{pattern}」は名前ではありません。"
            ),
            LessonKind.CALL_AFTER: Text(
                f"The name followed by “{pattern}” is a call.", f"名前の後が「{pattern}」なら呼びかけです。"
            ),
            LessonKind.ADD_NAME: Text(f"“{pattern}” is the name.", f"「{pattern}」は名前です。"),
            LessonKind.IGNORE_ENDING: Text(
                f"A remark that ends in “{pattern}” is not a call.",
                f"「{pattern}」で終わる感想は呼びかけではありません。",
            ),
        }[self]


class LessonState(StrEnum):
    GATHERING = "gathering"  # its evidence is short of the threshold
    PROPOSED = "proposed"
    ACTIVE = "active"
    REMOVED = "removed"


@dataclass(frozen=True, slots=True)
class Lesson:
    id: int
    kind: LessonKind
    pattern: str
    state: LessonState
    since: datetime
    count: int = 0  # outlives the evidence; 0 for a rule that the user wrote
    evidence: tuple[int, ...] = ()  # fire ids
    conflict: str = ""  # the line whose verdict it would change, which is why it is only proposed
    applied: int = 0
    owed: bool = False  # learned.yaml does not show its state yet
    shared: bool = False  # it was taken up from the persona file, which so has its line already
    typed: bool = False  # the owner added it in ng_patterns.md
    removed_from: LessonState | None = None  # the state that it had, while it is removed

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.pattern}"

    @property
    def has_applied(self) -> bool:
        """Whether it applies, or did until it was removed."""
        return LessonState.ACTIVE in (self.state, self.removed_from)


@dataclass(frozen=True, slots=True)
class WrittenRule:
    """A rule as a line of Markdown gives it, with its pattern normalised."""

    kind: LessonKind
    pattern: str
    count: int = 0

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.pattern}"
