"""Finding the cues that stop in the middle of a sentence, so that a request split over them is joined."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise

from jarvis_fsm.transcripts.entry import Entry
from jarvis_fsm.transcripts.words import ends_sentence

_NO_PAUSE = timedelta(milliseconds=500)  # subtitle tools leave a few frames between cues


def with_cuts(entries: Sequence[Entry]) -> list[Entry]:
    """Mark as cut each entry that ends no sentence, and that its speaker carries on with no pause."""
    marked = [replace(one, cut=True) if _runs_on(one, after) else one for one, after in pairwise(entries)]
    return [*marked, *entries[-1:]]


def _runs_on(one: Entry, after: Entry) -> bool:
    if not (one.offsets and after.offsets) or after.speaker not in (None, one.speaker):
        return False
    start, end = one.offsets
    return start < end and start < after.offsets[0] <= end + _NO_PAUSE and not ends_sentence(one.text)
