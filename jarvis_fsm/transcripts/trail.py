"""Finding how much of an edited transcript has been heard, from fingerprints that are too short to give its words back."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from zlib import crc32

from jarvis_fsm.transcripts.entry import Entry

_END_LETTERS = 4
_MENDED_LETTERS = 2  # by how much mending a line may change its length


def fingerprint(entry: Entry) -> str:
    """Five bytes, in hex: one for its length, one for each of its ends, and two for the whole with its time."""
    letters = "".join(filter(str.isalnum, (entry.speaker or "") + entry.text))
    is_cue = entry.offsets and entry.offsets[0] < entry.offsets[1]  # other offsets move with the first line
    time = entry.offsets if is_cue else entry.start
    first, last, whole = (
        crc32(part.encode())
        for part in (letters[:_END_LETTERS], letters[-_END_LETTERS:], f"{time} {letters}")
    )
    return bytes([min(len(letters), 255), first % 256, last % 256, whole % 256, whole >> 24]).hex()


def count_heard(heard: Sequence[str], present: Sequence[str]) -> int:
    """How many of a file's `present` entries lie at or before the last one `heard`. 0 if it is another file altogether."""
    blocks = SequenceMatcher(None, heard, present).get_matching_blocks()[:-1]
    shared = sum(block.size for block in blocks)
    # A single line in common is chance, unless there were hardly any more.
    if not shared or 2 * shared < (min(len(heard), len(present)) if shared > 1 else len(heard)):
        return 0
    last = blocks[-1]
    count = last.b + last.size
    for missing in heard[last.a + last.size :]:  # each was either mended or deleted
        if count < len(present) and _are_alike(missing, present[count]):
            count += 1
    return count


def _are_alike(one: str, other: str) -> bool:
    (length, first, last), (other_length, other_first, other_last) = (
        bytes.fromhex(each)[:3] for each in (one, other)
    )
    return abs(length - other_length) <= _MENDED_LETTERS and (first == other_first or last == other_last)
