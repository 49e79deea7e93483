"""Running the optional jobs beside the meeting, which none of them can stop."""

import asyncio
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from loguru import logger

from jarvis_fsm.core.effects import Effect, JobAsked
from jarvis_fsm.jobs.base import BaseJob, JobCard, Row
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.store.database import FileConnection
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.jobs import job_modules

_RETRY_SECONDS = 30


class Jobs:
    def __init__(
        self, home: Home, settings: Callable[[], Settings], on_change: Callable[[], None], is_dry_run: bool
    ) -> None:
        self._jobs: dict[str, BaseJob] = {
            name: module.Job(home, settings, on_change, is_dry_run)
            for name, module in job_modules("job").items()
        }

    def cards(self) -> list[Any]:
        return [{"job": name} | to_plain(card) for name, job in self._jobs.items() for card in job.cards]

    def want_meaning(self) -> bool:
        return any(job.wants_meaning for job in self._jobs.values())

    def open_stores(self) -> list[FileConnection]:
        return [store for job in self._jobs.values() for store in job.open_stores]

    async def run(self) -> None:
        await asyncio.gather(*(_keep_running(name, job) for name, job in self._jobs.items()))

    async def act(self, route: str, body: Mapping[str, object]) -> dict[str, Any] | None:
        name, _, action = route.partition("/")
        try:
            return await self._jobs[name].act(action, body) if name in self._jobs else None
        except (OSError, sqlite3.Error) as error:
            raise JarvisError(Text(f"{name}: {error}", f"{name}: {error}"), ErrorCode.JOB_FAILED) from None

    def observe(self, effects: Sequence[Effect]) -> None:
        for effect in effects:
            if isinstance(effect, JobAsked):
                self._jobs[effect.job].asked()


async def _keep_running(name: str, job: BaseJob) -> None:
    while True:
        try:
            return await job.run()
        except Exception as error:
            logger.opt(exception=True).debug("The {} job failed", name)
            text = error.text if isinstance(error, JarvisError) else Text(repr(error), repr(error))
            job.show(JobCard(Text(name, name), (Row(text),), "failed"))
            await asyncio.sleep(_RETRY_SECONDS)
