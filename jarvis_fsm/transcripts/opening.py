"""Looking at a file's first lines, to tell how it is laid out."""

from collections.abc import Sequence

from jarvis_fsm.system.files import encoding_of

TITLE_LINES = 12  # the most that may stand above the talk
_JUDGED_LINES = 200
_MOST = 0.75


def opening_lines(head: bytes) -> list[str]:
    """The first lines that are not blank, stripped. The last may be cut short."""
    text = head.decode(encoding_of(head.rpartition(b"\n")[0] or head), "replace").removeprefix("\ufeff")
    return list(filter(None, map(str.strip, text.splitlines())))[:_JUDGED_LINES]


def mostly(found: Sequence[object]) -> bool:
    """Whether enough of these are true to be the file's layout, and not chance."""
    return bool(found) and sum(map(bool, found)) >= _MOST * len(found)
