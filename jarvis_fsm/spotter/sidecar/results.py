"""`data/sidecar/`: one JSON file for each run."""

import json
from pathlib import Path

from loguru import logger

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.plain import read_as, to_plain
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.spotter.sidecar.machine import Run
from jarvis_fsm.system.files import write_atomically
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import local


class Results:
    def __init__(self, home: Home) -> None:
        self._folder = home.data / "sidecar"

    def keep(self, run: Run) -> None:
        write_atomically(
            self._folder / f"{run.id}.json", json.dumps(to_plain(run), ensure_ascii=False, indent=1)
        )

    def all(self) -> list[Run]:
        """Newest first. A damaged file is named, and hides no other."""
        runs = []
        for path in self._folder.glob("*.json"):
            try:
                runs.append(_read(path))
            except JarvisError as error:
                logger.warning("{}", local(error.text))
        return sorted(runs, key=lambda run: run.at.timestamp(), reverse=True)

    def get(self, run_id: str) -> Run:
        for path in self._folder.glob("*.json"):
            if path.stem == run_id:
                return _read(path)
        raise JarvisError(
            Text(
                f"There is no result “{run_id}”. `jarvis spotter results` lists them.",
                f"結果「{run_id}」はありません。`jarvis spotter results` で一覧できます。",
            ),
            ErrorCode.NOT_FOUND,
        )


def _read(path: Path) -> Run:
    try:
        return read_as(Run, json.loads(path.read_bytes()))
    except (OSError, ValueError) as error:
        raise JarvisError(
            Text(f"Cannot read {path}: {error}", f"{path} を読めません: {error}"), ErrorCode.UNREADABLE_FILE
        ) from None
