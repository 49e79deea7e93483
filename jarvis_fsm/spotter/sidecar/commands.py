"""`jarvis spotter risk-check`, `review`, `explore`, `opinion`, `work` and `results`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from loguru import logger
from typer.core import TyperCommand

from jarvis_fsm.agents.environment import refuse_inside_agent
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.text import JarvisError, Text, without_controls
from jarvis_fsm.spotter.options import Project
from jarvis_fsm.spotter.sidecar import report
from jarvis_fsm.spotter.sidecar.machine import Run, Workflow
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.terminal import AsJson, show, show_json, tr

app = typer.Typer()

_ALLOW = ("--allow", "--allowed-path")
_LISTED_CHARACTERS = 60
_LOOKS = {
    Workflow.RISK_CHECK: tr(
        "Ask a second agent what could go wrong.", "別のエージェントにリスクを調べさせます。"
    ),
    Workflow.REVIEW: tr("Ask a second agent to look for faults.", "別のエージェントに問題点を探させます。"),
    Workflow.EXPLORE: tr(
        "Ask a second agent to search the project.", "別のエージェントにプロジェクトを調査させます。"
    ),
    Workflow.OPINION: tr("Ask a second agent whether it agrees.", "別のエージェントに意見を求めます。"),
}
_NOT_APPROVED = Text(
    "Not approved, so nothing was done. Give --approve, or see the plan with --dry-run.",
    "承認されていないため、何もしていません。--approve を付けるか、--dry-run で内容を確認してください。",
)


def _add_look(workflow: Workflow, purpose: str) -> None:
    @app.command(workflow.value, help=purpose)
    def command(
        text: Annotated[
            str,
            typer.Argument(
                help=tr("By default, Spotter's latest finding.", "省略すると Spotter の最新の指摘です。")
            ),
        ] = "",
        finding: Annotated[
            int | None, typer.Option(metavar="ID", help=tr("Look at this finding.", "この指摘を調べます。"))
        ] = None,
        project: Project = Path(),
        as_json: AsJson = False,
    ) -> None:
        from jarvis_fsm.spotter.sidecar.look import look

        home, settings = _home_and_settings()
        _prepare(home)
        _show(look(home, settings, workflow, project, text, finding), settings, as_json=as_json)


for _workflow, _purpose in _LOOKS.items():
    _add_look(_workflow, _purpose)


class _ManyPaths(TyperCommand):
    """Reads `TEXT --allow a b` as `TEXT --allow a --allow b`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if args and not args[0].startswith("-"):  # or else TEXT may be the word after a path
            words, args = args, []
            for word in words:
                follows_a_path = len(args) > 1 and args[-2] in _ALLOW and not word.startswith("-")
                args += [_ALLOW[0], word] if follows_a_path else [word]
        return super().parse_args(ctx, args)


@app.command(
    cls=_ManyPaths,
    help=tr(
        "Have a second agent make a change, on a branch of its own.",
        "別のエージェントに、専用のブランチで変更させます。",
    ),
)
def work(
    text: Annotated[str, typer.Argument(help=tr("What to do.", "作業の内容。"))],
    allow: Annotated[
        list[str] | None,
        typer.Option(
            *_ALLOW,
            metavar="PATH...",
            help=tr("The files and folders that may change.", "変更してよいファイルやフォルダ。"),
        ),
    ] = None,
    approve: Annotated[
        bool,
        typer.Option(
            "--approve", "--approve-work", help=tr("Start without asking.", "確認せずに開始します。")
        ),
    ] = False,
    dry_run: Annotated[
        bool,
        typer.Option(
            "--dry-run", help=tr("Only say what would happen.", "何をするかを表示するだけにします。")
        ),
    ] = False,
    remove_worktree: Annotated[
        bool, typer.Option("--remove-worktree", help=tr("Keep only the branch.", "ブランチだけを残します。"))
    ] = False,
    project: Project = Path(),
    as_json: AsJson = False,
) -> None:
    from jarvis_fsm.spotter.sidecar import work as working

    home, settings = _home_and_settings()
    run = working.plan(settings, project, text, allow or ())
    if dry_run:
        show_json(to_plain(run)) if as_json else show(report.intention(run, settings))
        return
    if not (approve or _confirmed(report.intention(run, settings))):
        raise JarvisError(_NOT_APPROVED, ErrorCode.WRONG_STATE)
    _prepare(home)
    run = working.work(home, settings, run, keep_worktree=not remove_worktree)
    _show(run, settings, as_json=as_json)
    if run.violations:
        raise JarvisError(report.refusal(run), ErrorCode.JOB_FAILED)


@app.command(
    help=tr(
        "List the second agent's results, or show one.", "別のエージェントの結果を一覧、または表示します。"
    )
)
def results(
    run_id: Annotated[str | None, typer.Argument(metavar="[ID]")] = None, as_json: AsJson = False
) -> None:
    from jarvis_fsm.spotter.sidecar.results import Results

    home, settings = _home_and_settings()
    if run_id is not None:
        _show(Results(home).get(run_id), settings, as_json=as_json)
        return
    runs = Results(home).all()
    for run in runs:
        about = f"{Path(run.project).name}: {report.subject(run)[:_LISTED_CHARACTERS]}"
        show_json(to_plain(run)) if as_json else show(f"{report.headline(run, settings)}  {about}")
    if not (runs or as_json):
        show(tr("There are no results yet.", "結果はまだありません。"))


def _home_and_settings() -> tuple[Home, Settings]:
    from jarvis_fsm.settings.load import load_settings

    home = Home.from_environment()
    return home, load_settings(home).settings


def _prepare(home: Home) -> None:
    from jarvis_fsm.settings.defaults import install_defaults

    refuse_inside_agent()
    install_defaults(home)
    if sys.stderr.isatty():
        logger.info(
            "{}",
            tr(
                "This may take minutes. Ctrl-C stops it.", "数分かかることがあります。Ctrl-C で中断できます。"
            ),
        )


def _confirmed(intention: str) -> bool:
    question = f"{without_controls(intention)}\n{tr('Go ahead?', '実行しますか？')}"
    return sys.stdin.isatty() and typer.confirm(question, err=True)


def _show(run: Run, settings: Settings, *, as_json: bool) -> None:
    show_json(to_plain(run)) if as_json else show("\n".join(report.report(run, settings)))
