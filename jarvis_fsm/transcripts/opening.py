"""Looking at a file's first lines, to tell how it is laid out."""

from collections.abc import Sequence
from itertools import islice

from jarvis_fsm.model.text import without_controls

HEAD_BYTES = 65536  # by which a format is told
TITLE_LINES = 12  # the most that may stand above the talk
_JUDGED_LINES = 200
_MOST = 0.75


def opening_text(head: bytes) -> str:
    return head.decode("utf-8-sig", "replace").replace("\r", "\n")


def opening_lines(head: bytes) -> list[str]:
    """The first lines that are not blank, stripped. The last may be cut short."""
    lines = (without_controls(line).strip() for line in opening_text(head).splitlines())
    return list(islice(filter(None, lines), _JUDGED_LINES))


def mostly(found: Sequence[object]) -> bool:
    """Whether enough of these are true to be the file's layout, and not chance."""
    return bool(found) and sum(map(bool, found)) >= _MOST * len(found)
