"""`jarvis import`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer
from loguru import logger

from jarvis_fsm.cli import report_error
from jarvis_fsm.cli.home import load_settings, stop_on_signals
from jarvis_fsm.cli.meetings import show_meeting
from jarvis_fsm.cli.times import parse_time
from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.terminal import AsJson, styled, tr

app = typer.Typer()


@app.command(
    "import",
    help=tr("Store recordings or transcripts as meetings.", "録音や文字起こしを会議として取り込みます。"),
)
def import_files(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", readable=False)],
    at: Annotated[
        str | None,
        typer.Option(metavar="TIME", help=tr("When it began: ", "開始時刻: ") + "10:00, 2026-05-05 10:00"),
    ] = None,
    title: Annotated[str, typer.Option(metavar="TEXT")] = "",
    as_json: AsJson = False,
) -> None:
    from jarvis_fsm.api.meetings import GetMeeting
    from jarvis_fsm.client import Jarvis

    jarvis, settings = Jarvis(quiet=False), load_settings(Home.from_environment()).settings
    start = parse_time(at, settings, settings.day_of(datetime.now(UTC))) if at else None
    known, has_failed = {meeting.id for meeting in jarvis.meetings()}, False
    stop_on_signals()
    for path in files:
        try:
            with _progress_bar(path) as on_progress:
                meeting = jarvis.import_file(path, at=start, title=title, on_progress=on_progress)
        except JarvisError as error:
            report_error(error.text, error.code)
            has_failed = True
            continue
        if meeting.id in known:
            logger.info(
                "{}",
                tr(
                    f"{path} was imported before, so nothing has changed.",
                    f"{path} は取り込み済みのため、何も変更していません。",
                ),
            )
        known.add(meeting.id)
        show_meeting(jarvis.json(GetMeeting(meeting.id)), as_json=as_json)
    if has_failed:
        raise typer.Exit(1)


@contextmanager
def _progress_bar(path: Path) -> Iterator[Callable[[float], None]]:
    """It pulses until the first share is known, and is drawn only on a terminal."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, RenderableColumn, TaskProgressColumn, TimeRemainingColumn

    columns = (RenderableColumn(styled(path.name)), BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    with Progress(
        *columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task("", total=None)
        yield lambda share: bar.update(task, total=1, completed=share)
