"""Spotter in the daemon. Until it has been installed somewhere, it opens no file and shows nothing."""

import asyncio
import time
from collections.abc import Coroutine, Mapping
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from loguru import logger

from jarvis_fsm.jobs.base import BaseJob, Button, JobCard, Row
from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.text import JarvisError, Text, well_formed
from jarvis_fsm.spotter.auditor import Auditor
from jarvis_fsm.spotter.catalogue import refresh
from jarvis_fsm.spotter.hook import DEADLINE_FILE
from jarvis_fsm.spotter.machine import Audit, AuditState, CheckedTurn
from jarvis_fsm.spotter.sessions import Sessions
from jarvis_fsm.spotter.settings import rules_of
from jarvis_fsm.spotter.store import SpotterStore
from jarvis_fsm.system.files import write_if_changed

_LOOK_SECONDS = 1
_SHOWN_FINDINGS = 5
_DRY_RUN = {
    "cause": "dry_run",
    "en": "Jarvis is a dry run, so nothing is audited. Start it without --dry-run.",
    "ja": "Jarvis がドライラン中のため監査していません。--dry-run なしで起動してください。",
}


class Job(BaseJob):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._tasks: set[asyncio.Task[None]] = set()
        self._refreshing: dict[Path, asyncio.Task[None]] = {}
        self._refreshed_at: dict[Path, float] = {}

    @cached_property
    def _store(self) -> SpotterStore:
        store = SpotterStore(self.home)
        self.open_stores.append(store.connection)
        return store

    @cached_property
    def _auditor(self) -> Auditor:
        return Auditor(self._store)

    @cached_property
    def _sessions(self) -> Sessions:
        return Sessions(self._store, self._auditor, self._spawn)

    @property
    def wants_meaning(self) -> bool:
        return bool(self.open_stores) and self._auditor.ranker.wants_model

    async def run(self) -> None:
        try:
            while True:
                if SpotterStore.path(self.home).exists():
                    self._look()
                await asyncio.sleep(_LOOK_SECONDS)
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    async def act(self, action: str, body: Mapping[str, object]) -> dict[str, Any] | None:
        if action not in ("hook", "dismiss", "unmute") or not SpotterStore.path(self.home).exists():
            return None
        fields = {
            key: well_formed(str(body.get(key) or ""))
            for key in ("event", "project", "session", "text", "tool", "repeated")
        }
        if action == "hook":
            is_watched = Path(fields["project"]) in self._store.projects()
            return await self._hook(_seconds_since(body.get("started")), **fields) if is_watched else {}
        if action == "unmute":
            self._store.unmute(fields["project"], fields["tool"])
        else:
            self._dismiss(body.get("id"), fields["tool"])
        self._draw()
        return {}

    async def _hook(
        self,
        waited_seconds: float,
        event: str,
        project: str,
        session: str,
        text: str,
        tool: str,
        repeated: str,
    ) -> dict[str, Any]:
        if self.is_dry_run:
            return {"warning": _DRY_RUN}
        match event:
            case "SessionStart":
                self._refresh(Path(project))
            case "UserPromptSubmit":
                context = await self._sessions.prompt(project, session, text, self.settings(), waited_seconds)
                self._draw()
                trouble = self._auditor.trouble
                return {
                    "context": context,
                    "warning": trouble and {"cause": trouble.cause, **to_plain(trouble.text)},
                }
            case "PreToolUse":
                self._sessions.use(session, tool)
            case "Stop" if not repeated:
                self._sessions.reply(project, session, text, self.settings())
            case "SessionEnd":
                self._sessions.end(session)
        return {}

    def _dismiss(self, audit_id: object, tool: str) -> None:
        for audit in self._store.findings():
            if audit.id == audit_id and tool in audit.tools:
                self._store.dismiss(audit.project, tool)
                self._store.keep_finding(
                    replace(audit, tools=tuple(name for name in audit.tools if name != tool))
                )

    def _look(self) -> None:
        rules = rules_of(self.settings())
        write_if_changed(self.home.root / DEADLINE_FILE, str(rules.deadline_seconds))
        for project in self._store.projects():
            if project not in self._refreshed_at:
                self._refreshed_at[project] = self._store.catalogue(project).refreshed_at or time.time()
            if time.time() - self._refreshed_at[project] >= rules.refresh_minutes * 60:
                self._refresh(project)
        self._draw()

    def _refresh(self, project: Path) -> None:
        async def work() -> None:
            for problem in await refresh(self._store, project, rules_of(self.settings()), by_user=False):
                logger.debug("Spotter: {}", problem.en)
            await self._auditor.ranker.prepare(self._store.catalogue(project).tools, self.settings())

        if project.is_dir() and (project not in self._refreshing or self._refreshing[project].done()):
            self._refreshed_at[project], self._refreshing[project] = time.time(), self._spawn(work())

    def _spawn(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        def finished(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and (error := task.exception()):
                logger.opt(exception=None if isinstance(error, JarvisError) else error).debug(
                    "Spotter: {}", error
                )

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(finished)
        return task

    def _draw(self) -> None:
        muted, trouble, projects = (
            self._store.muted(self.settings()),
            self._auditor.trouble,
            self._store.projects(),
        )
        since = datetime.now(UTC) - timedelta(minutes=rules_of(self.settings()).shown_minutes)
        findings = [
            self._finding(audit, tool)
            for audit in self._store.findings()
            for tool in audit.tools
            if audit.at >= since and (audit.project, tool) not in muted and Path(audit.project) in projects
        ]
        rows = [
            *([Row(trouble.text)] if trouble else []),
            *findings[:_SHOWN_FINDINGS],
            *(_muted(*pair) for pair in muted),
        ]
        self.show(
            *(
                [JobCard(Text("Spotter", "Spotter"), tuple(rows), "failed" if trouble else "posted")]
                if rows
                else []
            )
        )

    def _finding(self, audit: Audit, tool: str) -> Row:
        what = (
            Text("fits the prompt", "が依頼に合いそうです")
            if audit.check is CheckedTurn.PROMPT
            else Text("could have checked the reply", "で回答を確認できました")
        )
        late = (
            Text(" (too late for Claude Code)", "（Claude Code には間に合わず）")
            if audit.state is AuditState.LATE
            else ""
        )
        text = (
            f"{audit.at.astimezone(self.settings().zone):%H:%M} {Path(audit.project).name}: `{tool}` "
            + what
            + late
        )
        return Row(
            text, (Button(Text("Dismiss", "不要"), "spotter/dismiss", {"id": audit.id, "tool": tool}),)
        )


def _seconds_since(moment: object) -> float:
    return max(0, time.time() - moment) if isinstance(moment, float) else 0


def _muted(project: str, tool: str) -> Row:
    undo = Button(Text("Unmute", "ミュート解除"), "spotter/unmute", {"project": project, "tool": tool})
    return Row(f"{Path(project).name}: `{tool}` " + Text("is muted", "はミュート中です"), (undo,))
