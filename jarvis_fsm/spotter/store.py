"""`data/spotter.db`: the projects, their catalogues, the findings, how each audit ended and what has been muted."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from jarvis_fsm.jobs.account import CHARGES, JobBudget
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.plain import read_as, to_plain
from jarvis_fsm.spotter.adapters import ADAPTERS
from jarvis_fsm.spotter.hooks_file import Before
from jarvis_fsm.spotter.host import Host
from jarvis_fsm.spotter.machine import Audit, AuditState, CheckedTurn
from jarvis_fsm.spotter.settings import rules_of
from jarvis_fsm.spotter.sources import Tool
from jarvis_fsm.store.database import open_for_writing
from jarvis_fsm.system.home import Home

MIGRATIONS = (
    CHARGES
    + """
    CREATE TABLE projects (path TEXT PRIMARY KEY, before TEXT NOT NULL);
    CREATE TABLE catalogues (project TEXT PRIMARY KEY, data TEXT NOT NULL);
    CREATE TABLE findings (id INTEGER PRIMARY KEY AUTOINCREMENT, session TEXT NOT NULL, state TEXT NOT NULL, data TEXT NOT NULL);
    CREATE TABLE dismissals (project TEXT, tool TEXT, count INTEGER NOT NULL, PRIMARY KEY (project, tool));
    """,
    """
    ALTER TABLE catalogues RENAME TO old_catalogues;
    CREATE TABLE catalogues (project TEXT, host TEXT, data TEXT NOT NULL, PRIMARY KEY (project, host));
    INSERT INTO catalogues SELECT project, 'claude', data FROM old_catalogues;
    DROP TABLE old_catalogues;
    ALTER TABLE projects RENAME TO old_projects;
    CREATE TABLE projects (
        path TEXT, host TEXT, file TEXT, before TEXT NOT NULL, seen_at REAL, PRIMARY KEY (path, host, file)
    );
    INSERT INTO projects SELECT path, 'claude', path || '/.claude/settings.local.json', before, NULL FROM old_projects;
    DROP TABLE old_projects;
    CREATE TABLE outcomes (
        id INTEGER PRIMARY KEY AUTOINCREMENT, at REAL NOT NULL, host TEXT NOT NULL, checked TEXT NOT NULL,
        state TEXT NOT NULL, seconds REAL
    );
    """,
)
_KEPT_FINDINGS = 200


@dataclass(frozen=True, slots=True)
class Catalogue:
    tools: tuple[Tool, ...] = ()
    seen: Mapping[str, float] = field(default_factory=dict)  # when each server last answered
    consented: tuple[str, ...] = ()
    refreshed_at: float = 0


@dataclass(frozen=True, slots=True)
class Watch:
    """A project that is installed for a host, with the file that holds its hooks."""

    project: Path
    host: Host
    file: Path
    before: Before
    seen_at: float | None  # when a hook last reached the daemon, other than for a tool call


@dataclass(frozen=True, slots=True)
class Outcome:
    host: Host
    check: CheckedTurn
    state: AuditState
    seconds: float | None  # until its verdict


class SpotterStore:
    def __init__(self, home: Home) -> None:
        home.make_private()
        self.connection = open_for_writing(self.path(home), MIGRATIONS)

    @staticmethod
    def path(home: Home) -> Path:
        return home.data / "spotter.db"

    def close(self) -> None:
        self.connection.close()

    def account(self, settings: Settings) -> JobBudget:
        return JobBudget(self.connection, settings, rules_of(settings).tokens_per_day)

    def projects(self) -> dict[Path, Before]:
        """Of every host."""
        return {watch.project: watch.before for watch in self.watches()}

    def watches(self, host: Host | None = None) -> list[Watch]:
        query = "SELECT path, host, file, before, seen_at FROM projects WHERE host = coalesce(?, host)"
        return [
            Watch(Path(path), Host(name), Path(file), read_as(Before, json.loads(before)), seen_at)
            for path, name, file, before, seen_at in self.connection.execute(query, (host,))
        ]

    def add_project(
        self, project: Path, before: Before, host: Host = Host.CLAUDE, file: Path | None = None
    ) -> None:
        self._write(
            "INSERT INTO projects VALUES (?, ?, ?, ?, NULL) ON CONFLICT DO UPDATE SET before = excluded.before",
            str(project),
            host,
            str(file or ADAPTERS[host].hooks_path(project)),
            json.dumps(to_plain(before)),
        )

    def remove_project(self, project: Path, host: Host = Host.CLAUDE) -> None:
        self._write("DELETE FROM projects WHERE path = ? AND host = ?", str(project), host)
        self._write("DELETE FROM catalogues WHERE project = ? AND host = ?", str(project), host)

    def note_event(self, project: Path, host: Host) -> None:
        self._write(
            "UPDATE projects SET seen_at = ? WHERE path = ? AND host = ?", time.time(), str(project), host
        )

    def catalogue(self, project: Path, host: Host = Host.CLAUDE) -> Catalogue:
        row = self.connection.execute(
            "SELECT data FROM catalogues WHERE project = ? AND host = ?", (str(project), host)
        ).fetchone()
        return read_as(Catalogue, json.loads(row[0])) if row else Catalogue()

    def keep_catalogue(self, project: Path, catalogue: Catalogue, host: Host = Host.CLAUDE) -> None:
        self._write(
            "INSERT OR REPLACE INTO catalogues VALUES (?, ?, ?)",
            str(project),
            host,
            json.dumps(to_plain(catalogue)),
        )

    def keep_finding(self, audit: Audit) -> Audit:
        row = (audit.id or None, audit.session, audit.state, json.dumps(to_plain(audit)))
        kept = replace(audit, id=self._write("INSERT OR REPLACE INTO findings VALUES (?, ?, ?, ?)", *row))
        self._write("DELETE FROM findings WHERE id <= ?", kept.id - _KEPT_FINDINGS)
        return kept

    def findings(self) -> list[Audit]:
        """Newest first."""
        return self._findings("ORDER BY id DESC")

    def undelivered(self, session: str) -> list[Audit]:
        return self._findings("WHERE session = ? AND state = ?", session, AuditState.FOUND)

    def late(self) -> list[Audit]:
        return self._findings("WHERE state = ?", AuditState.LATE)

    def keep_outcome(self, audit: Audit, *, is_verdict: bool = False) -> Audit:
        began = audit.at.timestamp()
        seconds = max(0, time.time() - began) if is_verdict else None
        if audit.outcome_id:
            change = "UPDATE outcomes SET state = ?, seconds = coalesce(?, seconds) WHERE id = ?"
            self._write(change, audit.state, seconds, audit.outcome_id)
            return audit
        row = (began, audit.host, audit.check, audit.state, seconds)
        return replace(
            audit, outcome_id=self._write("INSERT INTO outcomes VALUES (NULL, ?, ?, ?, ?, ?)", *row)
        )

    def outcomes(self, since: float = 0) -> list[Outcome]:
        rows = self.connection.execute(
            "SELECT host, checked, state, seconds FROM outcomes WHERE at >= ?", (since,)
        )
        return [
            Outcome(Host(host), CheckedTurn(check), AuditState(state), seconds)
            for host, check, state, seconds in rows
        ]

    def trim_outcomes(self, kept: int) -> None:
        self._write("DELETE FROM outcomes WHERE id <= (SELECT max(id) FROM outcomes) - ?", kept)

    def fail_unfinished(self) -> None:
        """The audits that a daemon was running when it stopped."""
        self._write("UPDATE outcomes SET state = ? WHERE state = ?", AuditState.FAILED, AuditState.RUNNING)

    def dismiss(self, project: str, tool: str) -> None:
        self._write(
            "INSERT INTO dismissals VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET count = count + 1",
            project,
            tool,
        )

    def unmute(self, project: str, tool: str) -> None:
        self._write("DELETE FROM dismissals WHERE project = ? AND tool = ?", project, tool)

    def muted(self, settings: Settings) -> list[tuple[str, str]]:
        """Projects and tools."""
        query = (
            "SELECT project, tool FROM dismissals WHERE count >= ? AND project IN (SELECT path FROM projects)"
        )
        return self.connection.execute(query, (rules_of(settings).mute_after,)).fetchall()

    def _findings(self, which: str, *parameters: object) -> list[Audit]:
        rows = self.connection.execute(f"SELECT id, data FROM findings {which}", parameters)
        return [replace(read_as(Audit, json.loads(data)), id=number) for number, data in rows]

    def _write(self, statement: str, *parameters: object) -> int:
        with self.connection:
            return self.connection.execute(statement, parameters).lastrowid or 0
