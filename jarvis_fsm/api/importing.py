"""The action that stores talk as a meeting. `import_file.py` makes one from a file."""

from collections.abc import Coroutine
from dataclasses import replace
from datetime import UTC, timedelta
from typing import Annotated

from msgspec import Meta, Struct

from jarvis_fsm.api import results, views
from jarvis_fsm.api.fields import (
    Instant,
    MustBe,
    Name,
    Title,
    clean_name,
)
from jarvis_fsm.api.operation import Host, Operation
from jarvis_fsm.api.views import View
from jarvis_fsm.core import events
from jarvis_fsm.model.meeting import (
    LONGEST_IMPORT,
    LONGEST_NAME,
    MOST_IMPORTED_LINES,
    Meeting,
)
from jarvis_fsm.model.talk import LONGEST_LINE, Origin, Utterance
from jarvis_fsm.model.text import well_formed

_LONGEST_SECONDS = LONGEST_IMPORT.total_seconds()
_BATCH_LINES = 200  # which a daemon stores in well under a tenth of a second
_BETWEEN_BATCHES_SECONDS = 0.01


class SpokenLine(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A line to import. `start` and `end` are seconds from the meeting's start."""

    text: Annotated[str, Meta(min_length=1, max_length=LONGEST_LINE)]
    start: Annotated[float, Meta(ge=0, le=_LONGEST_SECONDS)]
    end: Annotated[float, Meta(ge=0, le=_LONGEST_SECONDS)] = 0
    speaker: str | None = None


SpokenLines = Annotated[
    list[SpokenLine],
    Meta(min_length=1, max_length=MOST_IMPORTED_LINES),
    MustBe(
        f"a list of 1 to {MOST_IMPORTED_LINES:,} lines, each with a text and a start in seconds",
        f" text と start（秒）を持つ 1〜{MOST_IMPORTED_LINES:,} 行のリスト",
    ),
]


class ImportMeeting(Operation[results.Meeting], frozen=True):
    """Stores talk as a meeting, all of it or none. A `digest` that is known changes nothing, and gives that meeting."""

    route = "import"
    method = "POST"
    largest_body_bytes = 128 * 2**20
    patience_seconds = 600
    source: Name
    digest: Name
    start: Instant
    lines: SpokenLines
    title: Title = ""

    def run(self, host: Host) -> View | Coroutine[None, None, View]:
        if host.daemon and len(self.lines) > _BATCH_LINES:
            return self._in_batches(host)
        views.raise_refusal(host.submit(self._event()))
        return self._view(host)

    async def _in_batches(self, host: Host) -> View:
        """The daemon listens and answers between them. The meeting appears with the last."""
        import asyncio  # slow to import, and loaded already where there is a daemon

        event = await asyncio.to_thread(self._event)
        talk = event.utterances
        views.raise_refusal(effects := host.submit(replace(event, first_batch=_BATCH_LINES)))
        for begun in (effect for effect in effects if isinstance(effect, Meeting) and effect.unfinished):
            for first in range(_BATCH_LINES, len(talk), _BATCH_LINES):
                await asyncio.sleep(_BETWEEN_BATCHES_SECONDS)
                end = first + _BATCH_LINES
                views.raise_refusal(
                    host.submit(events.ImportMore(begun.id, talk[first:end], end >= len(talk)))
                )
        return self._view(host)

    def _event(self) -> events.ImportMeeting:
        talk = tuple(map(self._utterance, self.lines))
        return events.ImportMeeting(talk, self.start, self.source, self.digest, self.title)

    def _view(self, host: Host) -> View:
        history = host.orchestrator.history
        meeting = history.meetings.with_digest(self.digest)
        assert meeting
        return views.one_meeting_view(history, meeting, host.settings)

    def _utterance(self, line: SpokenLine) -> Utterance:
        began = self.start.astimezone(UTC)
        start, end = (began + timedelta(seconds=at) for at in (line.start, max(line.start, line.end)))
        speaker = clean_name(line.speaker or "")[:LONGEST_NAME] or None
        return Utterance(well_formed(line.text), start, end, self.source, Origin.RECORDING, speaker)
