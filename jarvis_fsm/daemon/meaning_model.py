"""Getting the meaning model ready for a daemon: deciding whether to download it, doing so, and loading it."""

import asyncio
import json
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import TYPE_CHECKING

from jarvis_fsm.meaning.models import SentenceModel
from jarvis_fsm.model.config import MeaningConfig
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.plain import read_as
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.store.store import Store
from jarvis_fsm.system.files import write_atomically
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.process_group import ProcessGroup

if TYPE_CHECKING:
    from jarvis_fsm.meaning.encoder import Encoder


class Downloads:
    """Decides when a download is due. A failure is noted in the home, so that short runs do not each wait for their own."""

    def __init__(self, home: Home, store: Store, is_needed: Callable[[], bool]) -> None:
        self._note, self._store, self._is_needed = home.failed_download, store, is_needed

    def is_due(self, config: MeaningConfig) -> bool:
        """True at once for live talk that will go on, or a job that needs it. Otherwise, once there is more talk than one prompt holds."""
        return self._is_needed() or (
            not self._failed_lately(config)
            and self._store.has_more_talk_than(config.download_after_characters)
        )

    def note_failure(self, config: MeaningConfig) -> None:
        with suppress(OSError):
            write_atomically(self._note, json.dumps([config.model, time.time()]))

    def _failed_lately(self, config: MeaningConfig) -> bool:
        try:
            model, at = json.loads(self._note.read_bytes())
            return bool(model == config.model and abs(time.time() - at) < config.retry_seconds)
        except (OSError, ValueError, TypeError):
            return False


async def fetch_in_child(model: SentenceModel) -> None:
    """Fetch and convert in a process that can be stopped at once, and that takes its memory with it. Raises `JarvisError`."""
    command = (sys.executable, "-P", "-m", "jarvis_fsm.meaning.fetch", model.name)
    nowhere = asyncio.subprocess.DEVNULL
    try:
        with closing(ProcessGroup()) as group:
            child = await asyncio.create_subprocess_exec(
                *command,
                stdin=nowhere,
                stdout=asyncio.subprocess.PIPE,
                stderr=nowhere,
                process_group=group.id,
            )
            try:
                output, _ = await child.communicate()
            finally:
                group.kill()
                await child.wait()
    except OSError as error:
        raise model.not_fetched(error.strerror or str(error)) from None
    if model.path.exists():
        return
    try:
        text = read_as(Text, json.loads(output))
    except ValueError:
        raise model.not_fetched(f"status {child.returncode}") from None
    raise JarvisError(text, ErrorCode.DOWNLOAD_FAILED)


def load_encoder(model: SentenceModel) -> "Encoder":
    """Import numpy and load the model, which is work for a thread. Raises `JarvisError`."""
    try:
        from jarvis_fsm.meaning.encoder import load
    except ImportError as error:  # a checkout was updated, and its environment was not
        raise JarvisError(
            Text(
                f"The package {error.name} is missing. Install Jarvis again.",
                f"パッケージ {error.name} がありません。Jarvis をインストールし直してください。",
            ),
            ErrorCode.MISSING_PACKAGE,
        ) from None
    return load(model)
