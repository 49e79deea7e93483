"""`jarvis forget`."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

import typer
from loguru import logger

from jarvis_fsm.cli.home import load_settings, send
from jarvis_fsm.cli.meetings import MeetingOption
from jarvis_fsm.cli.times import parse_day, parse_duration
from jarvis_fsm.model.status import REMNANTS
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.terminal import show, tr

app = typer.Typer()

_CLOCK_SKEW = timedelta(hours=1)  # another transcriber's clock may run ahead


@app.command(help=tr("Erase talk and its answers, for good.", "会話とその回答を完全に消去します。"))
def forget(
    last: Annotated[
        str | None, typer.Option(metavar="10m", help=tr("What was just said.", "直近の会話。"))
    ] = None,
    day: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help=tr("A whole day.", "一日分。"))
    ] = None,
    meeting: MeetingOption = None,
    expired: Annotated[
        bool,
        typer.Option(
            "--expired", help=tr("What is past privacy.keep_days.", "privacy.keep_days を過ぎた会話。")
        ),
    ] = False,
) -> None:
    from jarvis_fsm.api.actions import Forget, ForgetExpired
    from jarvis_fsm.api.meetings import ForgetMeeting
    from jarvis_fsm.store.aside import kept_aside

    home, now = Home.from_environment(), datetime.now(UTC)
    if [last, day, meeting, expired or None].count(None) != 3:
        raise typer.BadParameter(
            tr(
                "Give one of --last, --day, --meeting and --expired.",
                "--last、--day、--meeting、--expired のどれか一つを指定してください。",
            )
        )
    if last is not None:
        reply = send(Forget(now - parse_duration(last), now + _CLOCK_SKEW, by_arrival=True))
    elif day is not None:
        settings = load_settings(home).settings
        reply = send(Forget(*settings.span_of(parse_day(day, settings))))
    elif expired:
        reply = send(ForgetExpired())
    else:
        reply = send(ForgetMeeting.from_body({"meeting": meeting}))
    counts = [record for record in reply["records"] if record["event"] == "forgotten"]
    lines, fires = (sum(record[key] for record in counts) for key in ("lines", "fires"))
    show(
        tr(
            f"Forgot {lines:,} lines and {fires:,} cards.",
            f"発話 {lines:,} 件とカード {fires:,} 件を消去しました。",
        )
    )
    for note in reply.get("notes_left", ()):  # a daemon of an earlier release has no notes
        logger.warning("{}", tr(**note["text"]))
    for alert in reply["alerts"]:
        if alert["topic"] == REMNANTS:
            logger.warning("{}", tr(**alert["text"]))
    for folder in kept_aside(home):
        logger.warning(
            "{}",
            tr(
                f"The damaged store in {folder} cannot be edited. If it may hold this talk, delete it.",
                f"{folder} の壊れたストアは編集できません。この会話が含まれていそうなら削除してください。",
            ),
        )
