"""Changing a note's file together with its record.

A change is recorded before it is made, so whichever content a crash leaves is known for Jarvis's own.
"""

import glob
import hashlib
import stat
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path

from jarvis_fsm.model.note import NO_FILE, Note
from jarvis_fsm.store.notes.names import folded, free_name
from jarvis_fsm.store.notes.records import NoteRecords
from jarvis_fsm.system.files import write_atomically

_NOT_A_FILE = "not a file"  # a link or a folder, which Jarvis never makes


class Found(Enum):
    UNEDITED = auto()
    EDITED = auto()
    TAKEN_AWAY = auto()  # moved or deleted by the user
    NOTHING = auto()  # Jarvis had yet to make it, or had just deleted it


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


class NoteFiles:
    """Raises `OSError` and `WriteError`."""

    def __init__(self, records: NoteRecords) -> None:
        self._records = records

    def look_at(self, note: Note) -> Found:
        if note.displaced:
            return Found.TAKEN_AWAY
        path = Path(note.path)
        if len(note.digests) > 1:
            for scratch in list(path.parent.glob(f".{glob.escape(path.name)}.*.tmp")):  # left by a crash
                scratch.unlink()
        if (digest := _digest_at(path)) == NO_FILE:
            return Found.NOTHING if digest in note.digests else Found.TAKEN_AWAY
        return Found.UNEDITED if digest in note.digests else Found.EDITED

    def create(self, note: Note, folder: Path, text: str) -> None:
        """Under a name that no file has, and that no other meeting's note had."""
        folder.mkdir(parents=True, exist_ok=True)
        own = self._records.of_meeting(note.meeting_id)
        others = map(Path, self._records.paths() - {one.path for one in own})
        taken = [path.name for path in (*folder.iterdir(), *others) if path.parent == folder]
        path = folder / free_name(note.stem, taken)
        for earlier in own:
            if folded(earlier.path) == folded(str(path)):
                self._records.save(replace(earlier, displaced=True))
        note = replace(note, id=self._records.next_id(), path=str(path))
        try:
            self._write(note, note, NO_FILE, text)
        except (OSError, UnicodeError):
            self._records.drop(note)
            raise

    def rewrite(self, old: Note, new: Note, text: str) -> None:
        """`old` must have been found unedited."""
        new = replace(new, id=old.id, path=old.path)
        if (present := _digest_at(Path(old.path))) not in old.digests:
            return  # the user has saved it this very moment
        if present not in new.digests:
            self._write(old, new, present, text)
        elif new != old:
            self._records.save(new)

    def delete(self, note: Note) -> None:
        """It must have been found unedited."""
        if NO_FILE not in note.digests:
            self._records.save(replace(note, digests=(*note.digests, NO_FILE)))
        Path(note.path).unlink()
        self._records.drop(note)

    def find_again_in(self, folder: Path) -> None:
        """Follow the notes of a folder that the user has moved here, or has only spelt another way."""
        known = self._records.paths()
        for note in self._records.all():
            old = Path(note.path)
            new = folder / old.name
            if note.displaced or str(new) in known or not new.exists():
                continue
            if (
                old.samefile(new)
                if old.exists()
                else _digest_at(new) in note.digests or not old.parent.exists()
            ):
                self._records.save(replace(note, path=str(new)))
                known.add(str(new))

    def _write(self, old: Note, new: Note, present: str, text: str) -> None:
        if (changing := (present, *new.digests)) != old.digests:
            self._records.save(replace(old, digests=changing))
        write_atomically(Path(new.path), text)
        self._records.save(new)


def _digest_at(path: Path) -> str:
    try:
        if not stat.S_ISREG(path.lstat().st_mode):
            return _NOT_A_FILE
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except (FileNotFoundError, NotADirectoryError):
        return NO_FILE
