"""What was said in the room."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

from jarvis_fsm.model.memory import ROOM
from jarvis_fsm.model.text import without_controls
from jarvis_fsm.model.verdict import Kind

YEARS = range(1971, 2200)  # a time outside these is a mistake
LONGEST_LINE = 20_000  # characters; a longer line is refused wherever it comes in
TRAIL_PAGE = 64  # fingerprints that a bookmark carries, and that are stored together
TYPED = "typed"  # the source of a request that was typed to Jarvis


class Origin(StrEnum):
    MICROPHONE = "microphone"
    LIVE_TEXT = "live_text"  # typed, or written by another transcriber as the talk goes on
    RECORDING = "recording"  # runs on its own clock, so its calls are never too old


@dataclass(frozen=True, slots=True)
class Opinion:
    """How much the audio sounds like the name, at one place in an utterance's text."""

    start: int
    spelling: str
    score: float  # the mean log-probability of the name's tokens there
    retold: str = ""  # the utterance as Whisper hears it when the name is taken as given
    mode: str = ""  # if the score is not for the name, but for these words after it
    keyword: str = ""  # if it is for this retraction, in the place of `spelling`
    written_score: float = 0  # with a `keyword`, the score of `spelling` itself

    @property
    def is_of_name(self) -> bool:
        return not (self.mode or self.keyword)


@dataclass(frozen=True, slots=True)
class Utterance:
    text: str
    start: datetime
    end: datetime
    source: str
    origin: Origin = Origin.LIVE_TEXT
    speaker: str | None = None
    cut: bool = False  # the speaker had not paused, so the next utterance carries on
    opinions: tuple[Opinion, ...] = ()
    mid_sentence: bool = False  # the cut is known to be inside a sentence, as between two cues; not stored
    speaker_guessed: bool = False  # from too little of the voice to be sure; not stored

    @property
    def sure_speaker(self) -> str | None:
        return None if self.speaker_guessed else self.speaker

    @property
    def labelled(self) -> str:
        return f"{self.speaker}: {self.text}" if self.speaker else self.text

    def printable(self) -> "Utterance":
        """Without control codes."""
        speaker = without_controls(self.speaker or "") or None
        return replace(
            self, text=without_controls(self.text), source=without_controls(self.source), speaker=speaker
        )


@dataclass(frozen=True, slots=True)
class Line:
    """An utterance in the transcript, with what Jarvis made of it."""

    id: int
    utterance: Utterance
    verdict: Kind
    rule: str
    fire_id: int | None = None
    track: int = ROOM
    arrived_at: datetime | None = None  # of a line that was heard, and not typed or imported
    unmended: str = ""  # a transcript's own words, if the vocabulary changed them


@dataclass(frozen=True, slots=True)
class LineStart:
    """Where a line stands, without its words."""

    id: int
    track: int
    at: datetime


@dataclass(frozen=True, slots=True)
class Bookmark:
    """How far a followed transcript has been read. It is stored with each line, so that a restart repeats none."""

    path: str
    offset: int
    line_number: int
    digest: str  # of the bytes just before `offset`, to notice that the file has been replaced
    spoken_at: datetime | None = field(default=None, compare=False)  # of the line that it was stored with
    encoding: str | None = field(default=None, compare=False)  # None while the file has been ASCII
    # The fingerprints of the entries heard, from number `trail_start` on. They find the place again after an edit.
    trail: tuple[str, ...] = field(default=(), compare=False)
    trail_start: int = field(default=0, compare=False)
    # The file's size when Jarvis was paused and when it was resumed, for each pause that has yet to be read past.
    pauses: tuple[tuple[int, int | None], ...] = field(default=(), compare=False)

    def with_pause(self, size: int, *, begins: bool) -> "Bookmark":
        if begins:
            return replace(self, pauses=(*self.pauses, (size, None)))
        ended = [(start, end) for start, end in self.pauses if end is not None]
        start = next((start for start, end in self.pauses if end is None), self.offset)
        return replace(self, pauses=(*ended, (start, size)))

    @property
    def is_in_a_pause(self) -> bool:
        """Whether the entry before this place was written while Jarvis was paused."""
        return any(end is not None and start < self.offset <= end for start, end in self.pauses)
