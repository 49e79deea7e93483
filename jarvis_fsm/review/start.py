"""From the command line's wishes to a finished review, with every check made before anything is spent."""

import asyncio
import signal
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import psutil
from loguru import logger

from jarvis_fsm.jobs.repository import MAIN_BRANCHES, Repository
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.review.loop import Loop
from jarvis_fsm.review.report import KILLED, progress
from jarvis_fsm.review.run import Run, Stop
from jarvis_fsm.review.settings import rules_of
from jarvis_fsm.review.store import ReviewStore
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import local
from jarvis_fsm.system.terminal import styled

_ON_MAIN = Text(
    "Warning: this is the main branch, and any fixes will be committed to it.",
    "警告: メインブランチです。修正はここにコミットされます。",
)
_NO_TESTS = Text(
    "Warning: no test command was found, so fixes go unverified. Give one with --test.",
    "警告: テストコマンドが見つからないため、修正は検証されません。--test で指定できます。",
)


def review(
    home: Home, settings: Settings, base: str | None, test: str | None, *, review_only: bool, carry_on: bool
) -> Run:
    repository = Repository(Path.cwd())
    with repository.alone(), closing(ReviewStore(home)) as store:
        repository.require_clean(untracked_too=not carry_on)  # the last run's tests may have left files
        if not review_only:
            repository.require_identity()
        if carry_on:
            run = _stopped_run(store, repository)
            run = replace(run, base=repository.fork_point(base or run.base))
        else:
            tests = repository.test_command(rules_of(settings).tests)
            run = Run(str(repository.root), repository.branch, repository.fork_point(base), tests)
        run = replace(run, review_only=review_only, test_command=run.test_command if test is None else test)
        loop = Loop(run, repository, store, settings, lambda run: _tell(progress(run)))
        asyncio.run(_run(loop, carry_on=carry_on))
        return loop.run


def past_review(home: Home, number: int) -> Run:
    """A review of this branch, counting back from 1 for the last."""
    repository = Repository(Path.cwd())
    with closing(ReviewStore(home)) as store:
        run = store.latest(str(repository.root), repository.branch, skip=number - 1)
    if run is None:
        raise JarvisError(
            Text(
                f"This branch has no review {number}. The last is 1, and the one before it 2.",
                f"このブランチに {number} 番のレビューはありません。最新が 1、その前が 2 です。",
            ),
            ErrorCode.NOT_FOUND,
        )
    if not run.is_open:
        return run
    if psutil.pid_exists(run.pid):
        raise JarvisError(
            Text("That review is still running. ", "そのレビューは実行中です。") + progress(run),
            ErrorCode.ALREADY_RUNNING,
        )
    return replace(run, stop=Stop.ERROR, stopped_in=run.state, problem=KILLED)


def _stopped_run(store: ReviewStore, repository: Repository) -> Run:
    run = store.latest(str(repository.root), repository.branch)
    if run is None or run.stop is Stop.NO_FINDINGS:
        raise JarvisError(
            Text(
                "No review of this branch is waiting to be continued.",
                "このブランチに続行できるレビューはありません。",
            ),
            ErrorCode.NOT_FOUND,
        )
    return run


async def _run(loop: Loop, *, carry_on: bool) -> None:
    await loop.check_agents()
    if loop.run.branch in MAIN_BRANCHES:
        _tell(_ON_MAIN)
    if not (loop.run.test_command or loop.run.review_only):
        _tell(_NO_TESTS)
    if carry_on:
        loop.override_stop()
    task = asyncio.current_task()
    assert task
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, lambda: task.cancelling() or task.cancel())
    await loop.finish()


def _tell(text: Text) -> None:
    logger.info("{}", styled(local(text)).plain)
