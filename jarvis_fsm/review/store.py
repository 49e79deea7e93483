"""`data/review.db`: each review's record, which the daemon reads for its card and `--continue` for its history."""

import json
from dataclasses import replace
from pathlib import Path

from jarvis_fsm.jobs.account import CHARGES, JobBudget
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.plain import read_as, to_plain
from jarvis_fsm.review.run import Run
from jarvis_fsm.review.settings import rules_of
from jarvis_fsm.store.database import open_for_writing
from jarvis_fsm.system.home import Home

MIGRATIONS = (
    CHARGES
    + "CREATE TABLE runs (id INTEGER PRIMARY KEY, place TEXT NOT NULL, shown INTEGER NOT NULL, data TEXT NOT NULL);",
)


class ReviewStore:
    def __init__(self, home: Home) -> None:
        home.make_private()
        self.connection = open_for_writing(self.path(home), MIGRATIONS)

    @staticmethod
    def path(home: Home) -> Path:
        return home.data / "review.db"

    def close(self) -> None:
        self.connection.close()

    def account(self, settings: Settings) -> JobBudget:
        return JobBudget(self.connection, settings, rules_of(settings).tokens_per_day)

    def keep(self, run: Run) -> Run:
        place = json.dumps([run.repository, run.branch])
        with self.connection:
            self.connection.execute("UPDATE runs SET shown = 0 WHERE place = ? AND shown", (place,))
            row = (run.id or None, place, json.dumps(to_plain(run)))
            return replace(
                run,
                id=self.connection.execute("INSERT OR REPLACE INTO runs VALUES (?, ?, 1, ?)", row).lastrowid
                or 0,
            )

    def latest(self, repository: str, branch: str, skip: int = 0) -> Run | None:
        place = json.dumps([repository, branch])
        return next(iter(self._runs("place = ? ORDER BY id DESC LIMIT 1 OFFSET ?", place, skip)), None)

    def shown(self, limit: int) -> list[Run]:
        return self._runs("shown ORDER BY id DESC LIMIT ?", limit)

    def hide(self, run_id: int) -> None:
        with self.connection:
            self.connection.execute("UPDATE runs SET shown = 0 WHERE id = ?", (run_id,))

    def _runs(self, which: str, *parameters: object) -> list[Run]:
        rows = self.connection.execute(f"SELECT id, data FROM runs WHERE {which}", parameters)
        return [replace(read_as(Run, json.loads(data)), id=number) for number, data in rows]
