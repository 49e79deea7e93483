"""What Jarvis has learned: `jarvis rules learned|accept|forget|restore` and `jarvis report`."""

from typing import Annotated

import typer
from loguru import logger

from jarvis_fsm.cli.home import send
from jarvis_fsm.cli.rules import rules
from jarvis_fsm.model.lesson import SHIELD
from jarvis_fsm.model.text import counted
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
    from jarvis_fsm.api.queries import ListRules

    lessons = [lesson for lesson in send(ListRules())["rules"] if lesson["state"] != "removed"]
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
                f"  Since {day}, from {counted(count, 'case')}. Applied {counted(applied, 'time')}.",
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
    from jarvis_fsm.api.actions import AcceptRule

    send(AcceptRule(rule))
    show(tr("The rule now applies.", "ルールを適用しました。"))


@rules.command(
    help=tr(
        "Remove a learned or proposed rule for good.",
        "学習済みか提案中のルールを削除します。再学習はしません。",
    )
)
def forget(rule: Rule) -> None:
    from jarvis_fsm.api.actions import ForgetRule

    send(ForgetRule(rule))
    show(
        tr(
            "The rule is removed, and will not be learned again.",
            "ルールを削除しました。再び学習することはありません。",
        )
    )


@rules.command(help=tr("Bring a removed rule back as it was.", "削除したルールを元の状態に戻します。"))
def restore(rule: Rule) -> None:
    from jarvis_fsm.api.actions import RestoreRule

    send(RestoreRule(rule))
    show(tr("The rule is back.", "ルールを元に戻しました。"))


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
    from jarvis_fsm.api.actions import WriteReport

    written = send(WriteReport(week or None, terminal_language()))
    if as_json:
        show_json(written["figures"])
    else:
        show(written["markdown"])
        logger.info("{}", written["path"])
