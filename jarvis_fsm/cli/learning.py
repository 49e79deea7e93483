"""What Jarvis has learned: `jarvis rules learned|accept|forget` and `jarvis report`."""

from datetime import UTC, datetime
from typing import Annotated

import typer
from loguru import logger

from jarvis_fsm.cli.control import act
from jarvis_fsm.cli.rules import rules
from jarvis_fsm.model.lesson import SHIELD
from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.week import monday_of, parse_week, week_name
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import terminal_language
from jarvis_fsm.system.terminal import AsJson, show, show_json, tr

app = typer.Typer()

Rule = Annotated[str, typer.Argument(metavar="ID|PATTERN")]


@rules.command(
    help=tr(
        "List the learned and proposed rules, with their evidence.",
        "学習済みと提案中のルールを根拠とともに表示します。",
    )
)
def learned(as_json: AsJson = False) -> None:
    from jarvis_fsm.api.views import lesson_views
    from jarvis_fsm.client import reading

    with reading(Home.from_environment()) as (engine, _):
        lessons = [lesson for lesson in lesson_views(engine.orchestrator) if lesson["state"] != "removed"]
    if not lessons and not as_json:
        show(tr("Nothing has been learned yet.", "まだ何も学習していません。"))
    for lesson in lessons:
        if as_json:
            show_json(lesson)
            continue
        mark = SHIELD if lesson["state"] == "active" else tr("proposed:", "提案:")
        show(f"{lesson['id']} {mark} {lesson['text'][terminal_language()]}", "bold")
        day, count, applied = lesson["since"][:10], lesson["count"], lesson["applied"]
        show(
            tr(
                f"  Since {day}, from {count} cases. Applied {applied} times.",
                f"  {day} から。根拠 {count} 件、適用 {applied} 回。",
            )
        )
        if lesson["state"] == "proposed":
            conflict, command = lesson["conflict"], f"`jarvis rules accept {lesson['id']}`"
            show(
                tr(
                    f"  It would change the verdict on “{conflict}”. {command} applies it.",
                    f"  「{conflict}」の判定も変わります。{command} で適用します。",
                )
            )
        for case in lesson["evidence"]:
            show(f"  #{case['id']} {case['ts'][:10]} {case['text']}", "dim")


@rules.command(help=tr("Apply a proposed rule.", "提案中のルールを適用します。"))
def accept(rule: Rule) -> None:
    act("rules/accept", rule=rule)
    show(tr("The rule now applies.", "ルールを適用しました。"))


@rules.command(
    help=tr(
        "Remove a learned or proposed rule for good.",
        "学習済みか提案中のルールを削除します。再学習はしません。",
    )
)
def forget(rule: Rule) -> None:
    act("rules/forget", rule=rule)
    show(
        tr(
            "The rule is removed, and will not be learned again.",
            "ルールを削除しました。再び学習することはありません。",
        )
    )


@app.command(
    help=tr("Print a week's report, and write its file.", "週次レポートを表示し、ファイルに書きます。")
)
def report(
    week: Annotated[
        str | None,
        typer.Option(
            metavar="YYYY-WNN", help=tr("By default, this week so far.", "省略すると今週の途中経過です。")
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    from jarvis_fsm.client import reading
    from jarvis_fsm.store.exports import Exports
    from jarvis_fsm.store.reports import report_markdown, week_figures

    home = Home.from_environment()
    with reading(home) as (engine, loaded):
        settings = loaded.settings
        monday = parse_week(week) if week else monday_of(settings.day_of(datetime.now(UTC)))
        path = Exports(home.data, engine.store, settings).report(monday)
        if as_json:
            show_json({"week": week_name(monday)} | to_plain(week_figures(engine.store, settings, monday)))
        else:
            show(report_markdown(engine.store, settings, monday, terminal_language()))
            logger.info("{}", path)
