"""`jarvis search` and `jarvis minutes`."""

import time
from datetime import UTC, datetime
from typing import Annotated, Any

import typer
from loguru import logger

from jarvis_fsm.agents.environment import refuse_inside_agent
from jarvis_fsm.cli.home import load_settings
from jarvis_fsm.cli.times import parse_day, parse_time
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.text import JarvisError, Text, well_formed
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.terminal import AsJson, show, show_json, tr

app = typer.Typer()

_POLL_SECONDS = 0.3


@app.command(
    help=tr("Search the transcripts and answers, newest first.", "文字起こしと回答を新しい順に検索します。")
)
def search(
    words: Annotated[list[str], typer.Argument(metavar="WORD...")],
    day: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD")] = None,
    limit: Annotated[int, typer.Option(min=1, max=100_000)] = 50,
    as_json: AsJson = False,
) -> None:
    from jarvis_fsm.api.queries import ask_store

    home = Home.from_environment()
    settings = load_settings(home).settings
    parameters = {"q": well_formed(" ".join(words)), "limit": str(limit)} | (
        {"day": str(parse_day(day, settings))} if day else {}
    )
    results = ask_store(home.database, settings, "search", parameters)["results"]
    for result in results:
        show_json(result) if as_json else show(f"{_minute(result['ts'])}  {' '.join(result['text'].split())}")
    if not (results or as_json):
        logger.info(tr("Nothing was found.", "見つかりませんでした。"))


@app.command(
    help=tr(
        "Write the minutes of the last meeting, as Markdown.", "直近の会議の議事録を Markdown で作ります。"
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
) -> None:
    refuse_inside_agent()
    home = Home.from_environment()
    settings = load_settings(home).settings
    fire = _write(home, settings, _span(settings, since, until), dry_run=dry_run)
    if as_json:
        show_json(fire)
    if fire["state"] != "posted":
        raise JarvisError(Text(**(fire["problem"]["text"] if fire["problem"] else fire["label"])))
    if not as_json:
        show(
            f"# {fire['request']} {_minute(fire['covered']['from'])} - {_minute(fire['covered']['to'])}\n\n{fire['answer']}"
        )


def _span(settings: Settings, since: str | None, until: str | None) -> dict[str, str]:
    if not (since or until):
        return {}
    today = settings.day_of(now := datetime.now(UTC))
    start = parse_time(since, settings, today) if since else None
    end = parse_time(until, settings, settings.day_of(start) if start else today) if until else now
    start = start or settings.span_of(settings.day_of(end))[0]
    if end <= start:
        raise typer.BadParameter(tr("--to must come after --from.", "--to は --from より後にしてください。"))
    return {"from": start.isoformat(), "to": end.isoformat()}


def _write(home: Home, settings: Settings, span: dict[str, str], *, dry_run: bool) -> Any:
    from jarvis_fsm.api.address import Address, call_daemon
    from jarvis_fsm.api.queries import ask_store
    from jarvis_fsm.client import act_with_agent

    if dry_run and (state := call_daemon(home, "state")) and state["budget"]["account"] != "dry_run":
        raise JarvisError(
            Text("The running Jarvis is not a dry run.", "稼働中の Jarvis はドライランではありません。")
        )
    fire_id, left = act_with_agent(home, "minutes", span, dry_run=dry_run), 0
    while (fire := ask_store(home.database, settings, "fire", {"id": str(fire_id)}))["state"] in (
        "filtered",
        "running",
    ):
        if Address.find(home) is None:
            raise JarvisError(
                Text(
                    "Jarvis stopped. It carries on when it starts again.",
                    "Jarvis が停止しました。次の起動時に続きを作ります。",
                )
            )
        if left != (left := fire["parts_left"]):
            logger.info(tr(f"About {left} parts to go…", f"残り約 {left} パート…"))
        time.sleep(_POLL_SECONDS)
    return fire


def _minute(stamp: str) -> str:
    return f"{datetime.fromisoformat(stamp):%Y-%m-%d %H:%M}"
