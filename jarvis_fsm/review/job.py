"""Reviews in the daemon: a card for each, and the offer that a spoken request makes."""

import asyncio
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import psutil

from jarvis_fsm.agents.child import spawn
from jarvis_fsm.jobs.base import BaseJob, Button, JobCard, Row
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.review.report import KILLED, progress, summary
from jarvis_fsm.review.run import ReviewState, Run
from jarvis_fsm.review.settings import config_of
from jarvis_fsm.review.store import ReviewStore

_LOOK_SECONDS = 1
_STOP_SECONDS = 10
_SHOWN_RUNS = 3
_TITLE = Text("Self-review", "セルフレビュー")
_CLOSE = Text("Close", "閉じる")
_NO_REPOSITORY = Text(
    "Name a repository under review.repository in jarvis.yaml.",
    "jarvis.yaml の review.repository にリポジトリを指定してください。",
)


class Job(BaseJob):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._message: Row | None = None
        self._offered: Path | None = None
        self._reviewing: asyncio.Task[None] | None = None

    @cached_property
    def _store(self) -> ReviewStore:
        store = ReviewStore(self.home)
        self.open_stores.append(store.connection)
        return store

    async def run(self) -> None:
        try:
            while True:
                self._draw()
                await asyncio.sleep(_LOOK_SECONDS)
        finally:
            if self._reviewing:
                self._reviewing.cancel()
                await asyncio.wait([self._reviewing])

    def asked(self) -> None:
        """Anyone in the room can speak, so this only offers."""
        named = config_of(self.settings()).repository
        self._offered = self.home.config / Path(named).expanduser() if named else None
        offer = Text(
            f"Review `{self._offered}`, and commit fixes to it?",
            f"`{self._offered}` をレビューし、修正をコミットしますか？",
        )
        self._message = (
            Row(offer, (Button(Text("Start", "開始"), "review/start", {}),)) if named else Row(_NO_REPOSITORY)
        )

    async def act(self, action: str, body: Mapping[str, object]) -> dict[str, Any] | None:
        match action, body:
            case "start", _:
                self._start()
            case "close", {"id": int(run_id)} if 0 < run_id < 2**63:
                self._store.hide(run_id)
            case "close", _:
                self._message = self._offered = None
            case _:
                return None
        self._draw()
        return {}

    def _start(self) -> None:
        if self.is_dry_run:
            raise JarvisError(
                Text("A dry run starts no agent.", "ドライランではエージェントを起動しません。"),
                ErrorCode.WRONG_STATE,
            )
        if self._offered is None or (self._reviewing and not self._reviewing.done()):
            raise JarvisError(
                Text(
                    "No review is on offer, or one is running.",
                    "開始できるレビューがないか、すでに実行中です。",
                ),
                ErrorCode.WRONG_STATE,
            )
        self._reviewing = asyncio.create_task(self._review(self._offered))
        self._message = self._offered = None

    async def _review(self, repository: Path) -> None:
        """As a process of its own, so that git and the tests never hold up the meeting."""
        reported = b""

        async def read(stdout: asyncio.StreamReader) -> None:
            nonlocal reported
            reported = await stdout.read()

        environment = {
            **os.environ,
            "JARVIS_HOME": str(self.home.root),
            "JARVIS_LANG": self.settings().config.language,
        }
        try:
            async with spawn(
                (sys.executable, "-P", "-m", "jarvis_fsm", "review", "--json"), environment, repository
            ) as child:
                try:
                    await child.converse("", read, None, asyncio.Event())
                finally:
                    if not reported:
                        child.interrupt()  # it rolls back the fix in hand
                    with suppress(TimeoutError):
                        async with asyncio.timeout(_STOP_SECONDS):
                            await child.exited()
            refusal = "" if reported else child.complaint
        except OSError as error:
            refusal = str(error)
        self._message = Row(Text(refusal, refusal)) if refusal else self._message

    def _draw(self) -> None:
        cards = (
            [_card(run) for run in self._store.shown(_SHOWN_RUNS)]
            if ReviewStore.path(self.home).exists()
            else []
        )
        if message := self._message:
            cards.insert(
                0,
                JobCard(
                    _TITLE,
                    (Row(message.text, (*message.buttons, Button(_CLOSE, "review/close", {}))),),
                    "blocked",
                ),
            )
        self.show(*cards)


def _card(run: Run) -> JobCard:
    title = _TITLE + f": {Path(run.repository).name} ({run.branch})"
    if run.is_open and psutil.pid_exists(run.pid):
        return JobCard(title, (Row(progress(run)),))
    first, *rest = [KILLED] if run.is_open else summary(run)
    rows = (Row(first, (Button(_CLOSE, "review/close", {"id": run.id}),)), *map(Row, rest))
    return JobCard(title, rows, "posted" if run.state is ReviewState.CONVERGED else "failed")
