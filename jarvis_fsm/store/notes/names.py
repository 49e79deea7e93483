"""A note's file name, which must do on macOS, Windows and Linux, and in an Obsidian link."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime
from itertools import accumulate, chain, count

_REFUSED = re.compile(r'[\s/\\:*?"<>|#^\[\]]+|%{2,}')
_UNSEEN = ("Cc", "Cf", "Cs", "Cn")  # control and direction codes, and what APFS refuses as unassigned
_LONGEST_STEM_BYTES = 220  # of 255, which leaves room for a number, the suffix and the scratch file's marks


def stem_of(began: datetime, title: str) -> str:
    """`2026-05-05-定例`, or `2026-05-05-1000` when the title is only the time, or nothing is left of it."""
    day = f"{began:%Y-%m-%d}"
    words = "" if title == f"{day} {began:%H:%M}" else title.removeprefix(day)
    seen = "".join(one for one in words if one.isspace() or unicodedata.category(one) not in _UNSEEN)
    words = " ".join(_REFUSED.sub(" ", unicodedata.normalize("NFC", seen)).split()).strip(" .-_")
    return _shortened(f"{day}-{words or f'{began:%H%M}'}").rstrip(" .")


def free_name(stem: str, taken: Iterable[str]) -> str:
    used = set(map(folded, taken))
    names = chain([f"{stem}.md"], (f"{stem}-{number}.md" for number in count(2)))
    return next(name for name in names if folded(name) not in used)


def folded(name: str) -> str:
    """The same for any two names that a Mac takes for one file."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).casefold())


def _shortened(stem: str) -> str:
    """Measured as a file system that splits が in two would store it."""
    sizes = accumulate(
        max(len(one.encode()), len(unicodedata.normalize("NFD", one).encode())) for one in stem
    )
    return stem[: sum(size <= _LONGEST_STEM_BYTES for size in sizes)]
