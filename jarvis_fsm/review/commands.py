"""`jarvis review`."""

from typing import Annotated

import typer

from jarvis_fsm.agents.environment import refuse_inside_agent
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import local
from jarvis_fsm.system.terminal import AsJson, show, show_json, tr

app = typer.Typer()


@app.command(
    help=tr(
        "Review this branch and fix it, until a stop condition holds.",
        "停止条件に達するまで、このブランチをレビューして修正します。",
    )
)
def review(
    review_only: Annotated[
        bool, typer.Option("--review-only", help=tr("Change nothing.", "何も変更しません。"))
    ] = False,
    base: Annotated[
        str | None,
        typer.Option(
            metavar="REF", help=tr("By default, the main branch.", "省略するとメインブランチです。")
        ),
    ] = None,
    test: Annotated[
        str | None,
        typer.Option(
            metavar="CMD", help=tr("By default, the project's usual one.", "省略すると自動で探します。")
        ),
    ] = None,
    carry_on: Annotated[
        bool,
        typer.Option("--continue", help=tr("Override the last stop.", "前回の停止を上書きして続行します。")),
    ] = False,
    as_json: AsJson = False,
    past: Annotated[
        int | None,
        typer.Option(
            "--show",
            metavar="N",
            min=1,
            max=10**9,
            help=tr(
                "Print a past review of this branch in full. 1 is the last.",
                "このブランチの過去のレビューを全文表示します。最新は 1 です。",
            ),
        ),
    ] = None,
) -> None:
    from jarvis_fsm.review import report, start
    from jarvis_fsm.review.run import Stop
    from jarvis_fsm.review.settings import rules_of
    from jarvis_fsm.settings.defaults import install_defaults
    from jarvis_fsm.settings.load import load_settings

    if past and (review_only or carry_on or base is not None or test is not None):
        raise JarvisError(
            Text(
                "--show starts no review, and goes only with --json.",
                "--show はレビューを開始しません。併用できるのは --json だけです。",
            ),
            ErrorCode.BAD_INPUT,
        )
    refuse_inside_agent()
    install_defaults(home := Home.from_environment())
    settings = load_settings(home).settings
    run = (
        start.past_review(home, past)
        if past
        else start.review(home, settings, base, test, review_only=review_only, carry_on=carry_on)
    )
    if as_json:
        show_json(report.as_json(run, rules_of(settings)))
    else:
        for line in report.report(run, rules_of(settings), every_round=bool(past)):
            show(line if isinstance(line, str) else local(line))
    if past:
        return
    if run.problem:
        raise JarvisError(run.problem, ErrorCode.JOB_FAILED)
    raise typer.Exit(0 if run.stop in (Stop.NO_FINDINGS, Stop.HYGIENE_ONLY, Stop.REVIEW_ONLY) else 1)
