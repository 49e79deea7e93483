"""Noticing that the user's files have changed, however the editor saves them.

A watch on a file is lost at its first atomic save, so this watches the folders and compares contents.
It also looks at short intervals, for files elsewhere, behind links or on a network drive.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from pathlib import Path

from watchfiles import awatch

from jarvis_fsm.settings.text_file import contents
from jarvis_fsm.system.home import Home

Contents = Mapping[Path, bytes | None]

_LOOK_MILLISECONDS = 500
_SETTLE_SECONDS = 0.1
# A save in progress can leave a file empty or absent for a moment, which would load as "all defaults".
_SETTLE_EMPTY_SECONDS = 0.8


async def changes(home: Home, loaded: Callable[[], Contents]) -> AsyncIterator[None]:
    """Yield whenever the files have settled on something other than what was `loaded`."""
    events = awatch(
        home.rules,
        home.config,
        debounce=200,
        rust_timeout=_LOOK_MILLISECONDS,
        yield_on_timeout=True,
        recursive=False,
    )
    async for _ in events:
        previous = None
        while (now := {path: contents(path) for path in loaded()}) != loaded():
            if now == previous:
                yield
                break
            emptied = any(before and not now[path] for path, before in loaded().items())
            await asyncio.sleep(_SETTLE_EMPTY_SECONDS if emptied else _SETTLE_SECONDS)
            previous = now
