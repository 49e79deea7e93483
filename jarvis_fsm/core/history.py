"""How the orchestrator reads the past."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Protocol

from jarvis_fsm.model.fact import Fact
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.ledger import SavedState
from jarvis_fsm.model.lesson import Lesson
from jarvis_fsm.model.meeting import Attendance, Boundary, Meeting
from jarvis_fsm.model.memory import Part, Passage, TimeSpan
from jarvis_fsm.model.note import Note
from jarvis_fsm.model.states import Account, FireState, Mode
from jarvis_fsm.model.talk import Line, LineStart


class Meanings(Protocol):
    """How alike texts are in meaning, as a cosine: about 0 for unrelated ones, and 1 for the same.

    Lines are indexed in the background. One that has not been indexed yet is left out of every result.
    """

    def of_lines(self, text: str, line_ids: Sequence[int]) -> dict[int, float]:
        """How like `text` each of these lines is."""

    def between_lines(self, line_id: int, others: Sequence[int]) -> dict[int, float]:
        """How like this line each of the others is."""

    def nearest(self, text: str, span: TimeSpan, limit: int) -> dict[int, float]:
        """The ids of the lines in `span` that are most like `text`, and how like it they are."""

    def of_examples(self, text: str, examples: tuple[str, ...]) -> list[float] | None:
        """How like `text` each of these examples from the rules is. None until they have been indexed."""


class MeetingHistory(Protocol):
    """Lists come in the order that the meetings began."""

    def all(self) -> list[Meeting]: ...

    def get(self, meeting_id: int) -> Meeting | None: ...

    def latest(self, limit: int, until: datetime | None = None, track: int | None = None) -> list[Meeting]:
        """The last `limit` of those that had begun by `until`."""

    def during(self, span: TimeSpan) -> list[Meeting]:
        """Those that were going on at any time in `span`, on its track."""

    def imported(self) -> list[Meeting]: ...

    def unfinished(self) -> list[Meeting]:
        """The imports that are under way or were cut short. No other method gives these."""

    def first_import(self) -> datetime | None:
        """When the earliest of the imported meetings began."""

    def with_digest(self, digest: str) -> Meeting | None: ...

    def last_id(self) -> int:
        """The highest id that any meeting has ever had."""

    def attendance(self, span: TimeSpan) -> Attendance: ...

    def boundaries(self, start: datetime, end: datetime) -> list[Boundary]: ...


class NoteHistory(Protocol):
    def of_meeting(self, meeting_id: int) -> list[Note]:
        """Its files in the notes folder, oldest first, even after the meeting has been erased."""


class History(Protocol):
    """Read-only. It shows the effects of every event before the one being handled."""

    @property
    def meetings(self) -> MeetingHistory: ...

    @property
    def notes(self) -> NoteHistory: ...

    @property
    def meanings(self) -> Meanings | None:
        """None while there is no model for recall by meaning."""

    def saved_state(self) -> SavedState: ...

    def fire(self, fire_id: int) -> Fire | None: ...

    def lessons(self) -> list[Lesson]: ...

    def facts(self) -> list[Fact]:
        """With the removed ones, which have no text."""

    def open_fires(self) -> list[Fire]: ...

    def latest_fires(self, states: Collection[FireState], limit: int) -> list[Fire]:
        """The last to arrive first."""

    def fires_before(self, states: Collection[FireState], at: datetime, limit: int) -> list[Fire]:
        """Those spoken up to `at`, the last spoken first."""

    def fires_between(self, start: datetime, end: datetime) -> list[Fire]:
        """Oldest first, by when they were heard."""

    def posted_fires(self, task: str, since: datetime) -> list[Fire]:
        """One task's answers that stand, of those heard from `since` on, oldest first."""

    def remembered_fires(self) -> list[Fire]:
        """All but the forgotten ones."""

    def line_starts(self, start: datetime, end: datetime) -> list[LineStart]:
        """On every track, in the order that they were spoken."""

    def lines_between(self, start: datetime, end: datetime, *, track: int | None = None) -> list[Line]:
        """Oldest first, by when they began."""

    def latest_lines(self, limit: int, before_id: int | None = None) -> list[Line]:
        """The last to arrive first. For what was said last, use `lines_before`."""

    def line(self, line_id: int) -> Line | None: ...

    def lines_before(
        self, at: datetime, limit: int, line_id: int | None = None, *, track: int | None = None
    ) -> list[Line]:
        """Those begun up to `at`, the last spoken first. Of those begun exactly then, only ids below `line_id`."""

    def find(self, words: Sequence[Sequence[str]], span: TimeSpan, limit: int) -> list[int]:
        """Entries that hold one of each group of words, newest first. A word may end in `*`."""

    def lines_with(self, words: Sequence[str], span: TimeSpan, limit: int) -> list[int]:
        """The ids of the lines that hold any of these words, newest first."""

    def passage(self, entry: int) -> Passage:
        """The line or the answer that `find` found."""

    def parts_within(self, span: TimeSpan, account: Account) -> list[Part]: ...

    def spent_between(self, account: Account, start: datetime, end: datetime) -> dict[Mode, int]: ...
