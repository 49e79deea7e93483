"""Reading a recording or a transcript into the action that imports it.

This is the slow part, so it runs in the command's process or in a child of the daemon. Nothing is stored until it has ended.
"""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from jarvis_fsm.api.importing import ImportMeeting, SpokenLine
from jarvis_fsm.hearing.noise import NoiseFilter
from jarvis_fsm.hearing.normal import normalised
from jarvis_fsm.model.config import LONG_AGO, Settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.meeting import LONGEST_IMPORT, LONGEST_NAME, MOST_IMPORTED_LINES
from jarvis_fsm.model.talk import YEARS
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.held_file import AnyFile
from jarvis_fsm.transcripts.dating import APART
from jarvis_fsm.transcripts.entry import Entry
from jarvis_fsm.transcripts.files import check_size, is_audio, read_entries
from jarvis_fsm.transcripts.named_time import time_in_name

if TYPE_CHECKING:
    from jarvis_fsm.audio.recording import Recording

OnShare = Callable[[float], None]  # told how much of the work is done, from 0 to 1

_DIGEST_CHUNK_BYTES = 2**20


class FileToImport:
    """Making one only takes the `digest`, so that a file that is known need not be parsed.

    It raises `JarvisError` for a file that is neither audio nor a transcript.
    """

    def __init__(self, path: AnyFile, settings: Settings) -> None:
        self._path, self._settings = path, settings
        self._is_audio = is_audio(path)
        digest = hashlib.sha256()
        with path.open("rb") as file:
            while chunk := file.read(_DIGEST_CHUNK_BYTES):
                digest.update(chunk)
                if not self._is_audio:
                    check_size(str(path), file.tell())
        self.digest = digest.hexdigest()

    def check(self) -> None:
        """Raises `JarvisError` for what `read` would refuse before it transcribes: a file that is damaged or too long."""
        if not (self._recording or self._entries):
            raise self._no_talk()

    @property
    def damage(self) -> Text | None:
        """After `read`, a warning if only a part of a recording could be read."""
        return self._recording.damage if self._recording else None

    def read(self, at: datetime | None, title: str, on_progress: OnShare) -> ImportMeeting:
        recording, noise = self._recording, NoiseFilter(self._settings.rules.ng.noise)
        own_start = recording.made_at if recording else _first_date(self._entries)
        heard = self._transcribed(recording, on_progress) if recording else _timed(self._entries, own_start)
        lines = [line for line in heard if not noise.matches(normalised(line.text))]
        self._check_count(len(lines))
        if not lines:
            raise self._no_talk()
        length = timedelta(seconds=max(max(line.start, line.end) for line in lines))
        if length > LONGEST_IMPORT:
            apart = Text("its dates are more than a year apart", "日付が1年以上離れています")
            raise self._refusal(apart, ErrorCode.BAD_TRANSCRIPT)
        start = (
            at or own_start or time_in_name(self._path.stem, self._settings.zone) or self._modified(length)
        )
        return ImportMeeting(self._path.name[-LONGEST_NAME:], self.digest, start, lines, title)

    @cached_property
    def _recording(self) -> "Recording | None":
        if not self._is_audio:
            return None
        from jarvis_fsm.audio.recording import Recording  # slow to import

        return Recording(self._path)

    @cached_property
    def _entries(self) -> Sequence[Entry]:
        entries = read_entries(self._path, self._settings.zone)
        self._check_count(len(entries))
        return entries

    def _transcribed(self, recording: "Recording", on_progress: OnShare) -> Iterator[SpokenLine]:
        from jarvis_fsm.speech.chooser import CHOOSER
        from jarvis_fsm.speech.utterances import Voiced, with_hindsight, with_voiceprints
        from jarvis_fsm.speech.whisper import Whisper

        config = CHOOSER.for_import(self._settings.config.speech)
        with closing(Whisper(config, in_background=True)) as whisper:
            whisper.start()
            talk: list[Voiced] = []
            for said, voiceprint in with_voiceprints(
                recording, whisper, self._settings, LONG_AGO, for_calls=False
            ):
                on_progress(min(1, (said.end - LONG_AGO).total_seconds() / recording.seconds))
                talk.append((said, voiceprint))
        for said in with_hindsight(talk, self._settings):
            start, end = ((instant - LONG_AGO).total_seconds() for instant in (said.start, said.end))
            yield SpokenLine(said.text, start, end, said.speaker)

    def _modified(self, length: timedelta) -> datetime:
        """The file's modified time, or earlier if the meeting would otherwise end in the future."""
        seconds, latest = self._path.stat().st_mtime, datetime.now(UTC) - length
        if not 0 <= seconds < latest.timestamp():
            return latest
        modified = datetime.fromtimestamp(seconds, UTC)
        return modified if modified.year in YEARS else latest

    def _check_count(self, lines: int) -> None:
        if lines > MOST_IMPORTED_LINES:
            too_many = Text(
                f"it has more than {MOST_IMPORTED_LINES:,} lines. Split it",
                f"{MOST_IMPORTED_LINES:,} 行を超えています。分割してください",
            )
            raise self._refusal(too_many, ErrorCode.TOO_LARGE)

    def _no_talk(self) -> JarvisError:
        return self._refusal(Text("there is no talk in it", "会話が入っていません"), ErrorCode.NOTHING_HEARD)

    def _refusal(self, cause: Text, code: ErrorCode) -> JarvisError:
        return JarvisError(
            Text(f"Cannot import {self._path}: {cause.en}.", f"{self._path} を取り込めません: {cause.ja}。"),
            code,
        )


def _first_date(entries: Sequence[Entry]) -> datetime | None:
    return min((date for entry in entries if (date := entry.start or entry.end)), default=None)


def _timed(entries: Sequence[Entry], began: datetime | None) -> Iterator[SpokenLine]:
    """Each entry with its distance from the start. One that has no time comes just after the line before."""
    start = -APART
    for entry in entries:
        if began and (date := entry.start or entry.end):
            start, end = date - began, (entry.end or date) - began
        else:
            start, end = entry.offsets or (start + APART, start + APART)
        yield SpokenLine(entry.text, start.total_seconds(), max(start, end).total_seconds(), entry.speaker)
