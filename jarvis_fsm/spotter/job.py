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
from jarvis_fsm.spotter.adapters import ADAPTERS, ToolCall
from jarvis_fsm.spotter.auditor import Auditor
from jarvis_fsm.spotter.catalogue import refresh
from jarvis_fsm.spotter.hook import composed
from jarvis_fsm.spotter.host import Host
from jarvis_fsm.spotter.installation import brief_hook
from jarvis_fsm.spotter.machine import Audit, AuditState, CheckedTurn
from jarvis_fsm.spotter.sessions import Sessions
from jarvis_fsm.spotter.settings import rules_of
from jarvis_fsm.spotter.store import SpotterStore, Watch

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
        self._refreshing: dict[tuple[Path, Host], asyncio.Task[None]] = {}
        self._refreshed_at: dict[tuple[Path, Host], float] = {}

    @cached_property
    def _store(self) -> SpotterStore:
        store = SpotterStore(self.home)
        self.open_stores.append(store.connection)
        store.fail_unfinished()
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
            for key in ("event", "host", "project", "folder", "session", "text", "tool", "repeated")
        }
        if action == "hook":
            watch = self._watch(fields.pop("project"), fields.pop("host") or Host.CLAUDE)
            return await self._hook(watch, _seconds_since(body.get("started")), **fields) if watch else {}
        if action == "unmute":
            self._store.unmute(fields["project"], fields["tool"])
        else:
            self._dismiss(body.get("id"), fields["tool"])
        self._draw()
        return {}

    def _watch(self, project: str, host: str) -> Watch | None:
        watches = (watch for watch in self._store.watches() if watch.host == host)
        return next((watch for watch in watches if composed(watch.project) == composed(project)), None)

    async def _hook(
        self,
        watch: Watch,
        waited_seconds: float,
        event: str,
        folder: str,
        session: str,
        text: str,
        tool: str,
        repeated: str,
    ) -> dict[str, Any]:
        project, host, adapter = str(watch.project), watch.host, ADAPTERS[watch.host]

        def skills() -> list[str]:
            return [
                tool.name for tool in self._store.catalogue(watch.project, host).tools if tool.kind == "skill"
            ]

        if event != "PreToolUse":  # which is too frequent to wait for the disk
            self._store.note_event(watch.project, host)
        if self.is_dry_run:
            return {"warning": _DRY_RUN}
        match event:
            case "SessionStart":
                self._refresh(watch.project, host)
            case "UserPromptSubmit":
                called = adapter.used_by_prompt(text, skills)
                context = await self._sessions.prompt(
                    project, session, text, self.settings(), waited_seconds, host, called
                )
                self._draw()
                trouble = self._auditor.trouble
                return {
                    "context": context,
                    "warning": trouble and {"cause": trouble.cause, **to_plain(trouble.text)},
                }
            case "PreToolUse":
                for name in adapter.used_by_call(ToolCall(tool, text, Path(folder or project)), skills):
                    self._sessions.use(session, name)
                return {"context": self._sessions.catch_up(session, self.settings(), waited_seconds)}
            case "Stop" if not repeated:
                self._sessions.reply(project, session, text, self.settings(), host)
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
        settings = self.settings()
        brief_hook(self.home, self._store, settings)
        self._sessions.drop_stale(settings)
        for key in {(watch.project, watch.host) for watch in self._store.watches()}:
            if key not in self._refreshed_at:
                self._refreshed_at[key] = self._store.catalogue(*key).refreshed_at or time.time()
            if time.time() - self._refreshed_at[key] >= rules_of(settings).refresh_minutes * 60:
                self._refresh(*key)
        self._draw()

    def _refresh(self, project: Path, host: Host) -> None:
        async def work() -> None:
            store, settings = self._store, self.settings()
            problems = await refresh(
                store, project, rules_of(settings), by_user=False, host=host, settings=settings
            )
            for problem in problems:
                logger.debug("Spotter: {}", problem.en)
            await self._auditor.ranker.prepare(store.catalogue(project, host).tools, settings)

        key = project, host
        if project.is_dir() and (key not in self._refreshing or self._refreshing[key].done()):
            self._refreshed_at[key], self._refreshing[key] = time.time(), self._spawn(work())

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
        host = ADAPTERS[audit.host].title
        late = {
            AuditState.LATE: Text(
                f" (late; {host} is yet to be told)", f"（遅れたため {host} には次の機会に伝えます）"
            ),
            AuditState.DELIVERED_LATE: Text(f" ({host} was told late)", f"（{host} には遅れて伝えました）"),
            AuditState.STALE: Text(f" (too late for {host})", f"（{host} には間に合わず）"),
        }.get(audit.state, "")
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
