"""Which notes to write, change and delete. A file that the user has edited, or that Jarvis did not write, is never touched."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from jarvis_fsm.core.effects import Effect, Erase, ForgetNotes, NoteLeft
from jarvis_fsm.core.meetings.minutes import meeting_written_up, minutes_of, title_of
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.fire import Fire, TaskName
from jarvis_fsm.model.meeting import Meeting
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.note import Care, Note, WhyLeft
from jarvis_fsm.model.states import FireState
from jarvis_fsm.model.talk import Line
from jarvis_fsm.model.text import Text
from jarvis_fsm.store.database import WriteError
from jarvis_fsm.store.notes.files import Found, NoteFiles, digest_of
from jarvis_fsm.store.notes.names import folded, stem_of
from jarvis_fsm.store.store import Store

_SETTLED = (FireState.POSTED, FireState.RETRACTED)


class NotesFolder:
    """For one event. A note that fails holds up no other, and `problem` then says why."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self._settings = store, settings
        self._records, self._files = store.notes, NoteFiles(store.notes)
        self.problem: Text | None = None

    def update(self, effects: Sequence[Effect], *, everything: bool) -> list[NoteLeft]:
        """Bring up to date the notes that these stored effects touch. Gives the forgotten ones that are not deleted."""
        name = self._settings.config.notes.folder
        folder = Path(name) if name else None
        forgetting = everything or any(isinstance(effect, Erase | ForgetNotes) for effect in effects)
        meetings = (self._store.meetings.all() if everything else self._touched(effects)) if folder else []
        if folder and (forgetting or meetings):
            with self._trying(folder):
                self._files.find_again_in(folder)
        left = self._forget() if forgetting else []
        if folder:
            self._follow_all(folder, meetings)
        return left

    def _touched(self, effects: Sequence[Effect]) -> list[Meeting]:
        """A line only makes its meeting longer, which can wait for the note's next change."""
        has_line = any(isinstance(effect, Line) for effect in effects)
        ids = set()
        for effect in effects:
            if isinstance(effect, Meeting) and not has_line:
                ids.add(effect.id)
            elif isinstance(effect, Fire) and effect.task == TaskName.MINUTES and effect.state in _SETTLED:
                ids.update(meeting.id for meeting in [meeting_written_up(self._store, effect)] if meeting)
        return list(filter(None, map(self._store.meetings.get, sorted(ids))))

    def _follow_all(self, folder: Path, meetings: Sequence[Meeting]) -> None:
        minutes = minutes_of(self._store, meetings)
        for meeting in meetings:
            with self._trying(folder):
                self._follow(folder, meeting, minutes.get(meeting.id))
            if self.problem and (fault := fault_of(folder)):  # the rest would fail too, at every retry
                self.problem = fault
                return

    def _follow(self, folder: Path, meeting: Meeting, minutes: Fire | None) -> None:
        """Leave the meeting with one unedited note of these minutes, or with none if the user has taken it over."""
        found = {note: self._files.look_at(note) for note in self._records.of_meeting(meeting.id)}
        ours, theirs = [], {}
        for note, state in found.items():
            if state is Found.NOTHING:
                self._records.drop(note)
            elif state is Found.UNEDITED and note.care is Care.FOLLOW:
                ours.append(note)
            elif Path(note.path).parent == folder:
                theirs[note] = state
        if minutes and self._is_due(minutes, ours, theirs):
            ours = self._write(folder, meeting, minutes, ours)
        for note in ours:
            self._files.delete(note)

    def _is_due(self, minutes: Fire, ours: Sequence[Note], theirs: Mapping[Note, Found]) -> bool:
        """Only asking for minutes brings back a note that was taken away, and only new ones go beside an edited note."""
        for note, state in theirs.items():
            if state is not Found.TAKEN_AWAY and note.minutes_digest == digest_of(minutes.answer):
                if note.minutes_id < minutes.id:  # that request has been met
                    self._records.save(replace(note, minutes_id=minutes.id))
                return False
        return bool(ours) or all(note.minutes_id < minutes.id for note in theirs)

    def _write(self, folder: Path, meeting: Meeting, minutes: Fire, ours: list[Note]) -> list[Note]:
        """Gives those of `ours` that it has made needless."""
        new, text = self._draft(meeting, minutes)
        here = [note for note in ours if Path(note.path).parent == folder]
        old = next((note for note in here if folded(note.stem) == folded(new.stem)), None)
        if old and old.stem == new.stem:
            self._files.rewrite(old, new, text)
        else:
            if old:  # only its case changes, so it must give up the name first
                self._files.delete(old)
            self._files.create(new, folder, text)
        return [note for note in ours if note is not old]

    def _draft(self, meeting: Meeting, minutes: Fire) -> tuple[Note, str]:
        """The note as it should be, with no id or path yet, and its text."""
        from jarvis_fsm.store.notes.text import note_text  # its libraries are slow to import

        settings, span, covered = self._settings, meeting.span, minutes.covered or meeting.span
        title, speakers = title_of(meeting, minutes, settings), self._store.meetings.attendance(span).speakers
        text = note_text(meeting, title, speakers, minutes, settings)
        note = Note(
            id=0,
            meeting_id=meeting.id,
            span=TimeSpan(min(span.start, covered.start), max(span.end, covered.end), span.track),
            minutes_id=minutes.id,
            minutes_digest=digest_of(minutes.answer),
            path="",
            stem=stem_of(span.start.astimezone(settings.zone), title),
            digests=(digest_of(text),),
        )
        return note, text

    def _forget(self) -> list[NoteLeft]:
        left = []
        for note in self._records.forgotten():
            why: WhyLeft | None = WhyLeft.UNREACHABLE
            with self._trying(Path(note.path).parent):
                why = self._delete_if_unedited(note)
            if why and note.care is Care.FORGET:
                left.append(NoteLeft(note.path, why))
                if why is WhyLeft.UNREACHABLE:
                    with self._trying(Path(note.path).parent):
                        self._records.save(replace(note, care=Care.RETRY))
        return list(dict.fromkeys(left))

    def _delete_if_unedited(self, note: Note) -> WhyLeft | None:
        match self._files.look_at(note):
            case Found.UNEDITED:
                self._files.delete(note)
            case Found.NOTHING:
                self._records.drop(note)
            case Found.EDITED:
                self._records.save(replace(note, care=Care.KEEP))
                return WhyLeft.EDITED
            case Found.TAKEN_AWAY if not Path(note.path).parent.is_dir():  # as on a disk that is unplugged
                return WhyLeft.UNREACHABLE
            case Found.TAKEN_AWAY:
                self._records.drop(note)
                return WhyLeft.MISSING
        return None

    @contextmanager
    def _trying(self, folder: Path) -> Iterator[None]:
        try:
            yield
        except (OSError, UnicodeError) as error:  # the second where the locale cannot spell the name
            self.problem = _cannot_write(folder, error)
        except WriteError as error:
            self.problem = error.text


def fault_of(folder: Path) -> Text | None:
    """Why notes cannot be written there. It tries a write, since macOS may refuse one that the permissions allow."""
    try:
        nearest = next(path for path in (folder, *folder.parents) if path.is_symlink() or path.exists())
        tempfile.TemporaryFile(dir=nearest, prefix=".").close()
    except OSError as error:
        return _cannot_write(folder, error)
    return None


def _cannot_write(folder: Path, error: Exception) -> Text:
    cause = getattr(error, "strerror", None) or error
    return Text(
        f"Cannot write notes in {folder}: {cause}. Mend that or change notes.folder, and Jarvis catches up.",
        f"{folder} にノートを書けません: {cause}。原因を直すか notes.folder を変更すれば、あとから書き出します。",
    )
