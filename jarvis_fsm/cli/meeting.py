"""`jarvis search` and `jarvis minutes`."""

from datetime import UTC, datetime
from typing import Annotated

import typer
from loguru import logger

from jarvis_fsm.cli.home import load_settings, send, send_and_wait
from jarvis_fsm.cli.meetings import MeetingOption
from jarvis_fsm.cli.times import parse_day, parse_time
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.markdown import inert
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import local
from jarvis_fsm.system.terminal import AsJson, show, show_json, tr

app = typer.Typer()


@app.command(
    help=tr("Search the transcripts and answers, newest first.", "文字起こしと回答を新しい順に検索します。")
)
def search(
    words: Annotated[list[str], typer.Argument(metavar="WORD...")],
    day: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD")] = None,
    limit: Annotated[int, typer.Option(min=1, max=100_000)] = 50,
    as_json: AsJson = False,
) -> None:
    from jarvis_fsm.api.queries import Search

    on_day = parse_day(day, load_settings(Home.from_environment()).settings) if day else None
    results = send(Search(" ".join(words), on_day, limit))["results"]
    for result in results:
        show_json(result) if as_json else show(f"{_minute(result['ts'])}  {' '.join(result['text'].split())}")
    if not (results or as_json):
        logger.info(tr("Nothing was found.", "見つかりませんでした。"))


@app.command(
    help=tr(
        "Write the minutes of a meeting, by default the last.",
        "会議の議事録を作ります。省略時は直近の会議です。",
    )
)
def minutes(
    since: Annotated[
        str | None, typer.Option("--from", metavar="TIME", help="10:00, 2026-05-05 10:00")
    ] = None,
    until: Annotated[str | None, typer.Option("--to", metavar="TIME")] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help=tr("Start no agent.", "エージェントを起動しません。"))
    ] = False,
    as_json: AsJson = False,
    meeting: MeetingOption = None,
    day: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD")] = None,
) -> None:
    from jarvis_fsm.api.actions import WriteMinutes
    from jarvis_fsm.api.fields import WhichMeeting, read_field
    from jarvis_fsm.api.replies import answered_card, started_fire

    settings = load_settings(Home.from_environment()).settings
    start, end = _span(settings, since, until) if since or until else (None, None)
    which = read_field("meeting", meeting, WhichMeeting | None)
    on_day = parse_day(day, settings) if day else None
    fire = started_fire(send_and_wait(WriteMinutes(start, end, which, on_day), dry_run=dry_run))
    assert fire is not None  # the action either starts one or is refused
    if as_json:
        show_json(fire)
    card = answered_card(fire)
    if not as_json:
        show(inert(card.answer))
    if card.problem:
        logger.warning("{}", local(card.problem.text))
    if settings.config.notes.folder and not card.dry_run:
        _say_where_the_note_is(card.id)


def _say_where_the_note_is(minutes_id: int) -> None:
    """Minutes that are not their meeting's own, such as those of a part of it, have no note."""
    from jarvis_fsm.api.meetings import ListMeetings

    for meeting in send(ListMeetings())["meetings"]:
        if meeting["minutes_id"] != minutes_id:
            continue
        if path := meeting["note"]:
            logger.info("{}", tr(f"The note is {path}", f"ノート: {path}"))
        else:
            logger.warning(
                tr(
                    "The note could not be written. `jarvis doctor` says why.",
                    "ノートを書けませんでした。原因は `jarvis doctor` で確認できます。",
                )
            )


def _span(settings: Settings, since: str | None, until: str | None) -> tuple[datetime, datetime]:
    today = settings.day_of(now := datetime.now(UTC))
    start = parse_time(since, settings, today) if since else None
    day = settings.day_of(start) if start else today
    end = parse_time(until, settings, day) if until else min(now, settings.span_of(day)[1])
    start = start or settings.span_of(settings.day_of(end))[0]
    if end <= start:
        raise typer.BadParameter(tr("--to must come after --from.", "--to は --from より後にしてください。"))
    return start, end


def _minute(stamp: str) -> str:
    return f"{datetime.fromisoformat(stamp):%Y-%m-%d %H:%M}"
