"""Talk and notes as a prompt gives them: each line with its speaker, and the time wherever the minute changes."""

import unicodedata
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache

from jarvis_fsm.core.recall.meeting import Piece
from jarvis_fsm.core.recall.prompt import estimate_tokens
from jarvis_fsm.hearing.normal import normalise
from jarvis_fsm.hearing.phrases import phrases
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.talk import Line

_LONGEST_BACK_CHANNEL = 30  # characters
_LONGEST_ENDING = 10


def written(settings: Settings, piece: Piece) -> str:
    if isinstance(piece, Line):
        return piece.utterance.labelled
    start, end = (at.astimezone(settings.zone) for at in (piece.span.start, piece.span.end))
    return f"(notes on {start:%H:%M}-{end:%H:%M})\n{piece.text}"


def tokens_of(settings: Settings, piece: Piece) -> int:
    return estimate_tokens(written(settings, piece) + "\n", settings.rules.modes.prompt)


def timed_rows(settings: Settings, pieces: Iterable[Piece], since: datetime | None = None) -> list[str]:
    """One row for each piece. `since` is a time that the reader has just been given."""
    rows, shown = [], since and since.astimezone(settings.zone)
    for piece in pieces:
        at = (piece.utterance.start if isinstance(piece, Line) else piece.span.start).astimezone(
            settings.zone
        )
        if not shown or at.date() != shown.date():
            mark = f"[{at:%m-%d %a %H:%M}] "
        elif isinstance(piece, Line) and (at.hour, at.minute) != (shown.hour, shown.minute):
            mark = f"[{at:%H:%M}] "
        else:
            mark = ""
        rows.append(mark + written(settings, piece))
        shown = at
    return rows


def timed_text(settings: Settings, pieces: Iterable[Piece], since: datetime | None = None) -> str:
    return "\n".join(timed_rows(settings, pieces, since))


def without_back_channels(settings: Settings, lines: Sequence[Line]) -> list[Line]:
    """Drops the likes of 「はい」 and "mm-hmm", except straight after a question, where they are its answer."""
    words, endings = (
        phrases(settings.rules.briefing.choosing.back_channels),
        phrases(settings.rules.wake.request.question_endings),
    )

    def is_question(line: Line) -> bool:
        ending = normalise(line.utterance.text[-_LONGEST_ENDING:]).rstrip("。. ")
        return ending.endswith("?") or bool(endings.ending(ending))

    return [
        line
        for before, line in zip((None, *lines), lines, strict=False)
        if len(text := line.utterance.text) > _LONGEST_BACK_CHANNEL
        or not _is_only(words, text)
        or (before and is_question(before))
    ]


@lru_cache(maxsize=4096)  # each call in a meeting asks about the same lines again
def _is_only(words: Words, text: str) -> bool:
    first = words.starting(
        unicodedata.normalize("NFKC", text).lower().replace("-", " ")
    )  # spares most lines the rest
    return bool(first) and words.cover(normalise(text))
