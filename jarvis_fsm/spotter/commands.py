"""`jarvis spotter …`."""

import asyncio
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from loguru import logger

from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.spotter.hooks_file import Before, HooksFile
from jarvis_fsm.spotter.settings import rules_of
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import local
from jarvis_fsm.system.terminal import AsJson, show, show_json, tr

if TYPE_CHECKING:
    from jarvis_fsm.spotter.store import SpotterStore

app = typer.Typer()
spotter = typer.Typer(
    help=tr("Notice when Claude Code forgets a tool.", "Claude Code のツールの使い忘れを指摘します。"),
    no_args_is_help=True,
)
app.add_typer(spotter, name="spotter")

Project = Annotated[
    Path,
    typer.Option(
        "--project",
        exists=True,
        file_okay=False,
        resolve_path=True,
        help=tr("The project's folder.", "プロジェクトのフォルダ。"),
    ),
]


@spotter.command(
    help=tr(
        "Add the hooks to this project, and list its tools.",
        "このプロジェクトにフックを登録し、ツールを調べます。",
    )
)
def install(project: Project = Path()) -> None:
    from jarvis_fsm.spotter.hook import DEADLINE_FILE
    from jarvis_fsm.system.files import write_if_changed

    home, file = Home.from_environment(), HooksFile(project)
    repeated = file.is_installed()
    with _opened() as (store, settings):
        store.add_project(project, store.projects().get(project, Before()) if repeated else file.before())
        write_if_changed(home.root / DEADLINE_FILE, str(rules_of(settings).deadline_seconds))
        file.install(home)
        _refresh(store, project, settings)
        count = len(store.catalogue(project).tools)
    show(
        tr(
            f"Installed in {file.path}, with {count} tools. It needs Jarvis running; `jarvis run --input none` uses no microphone.",
            f"{file.path} に登録しました（ツール {count} 個）。Jarvis の起動が必要です。マイクが不要なら `jarvis run --input none` です。",
        )
    )


@spotter.command(help=tr("Take the hooks out again.", "フックを取り除きます。"))
def uninstall(project: Project = Path()) -> None:
    with _opened() as (store, _):
        HooksFile(project).uninstall(store.projects().get(project, Before()))
        store.remove_project(project)
    show(tr("Spotter is not installed here now.", "このプロジェクトに Spotter は登録されていない状態です。"))


@spotter.command(
    help=tr("Show the hooks, the budget and what is muted.", "フック、予算、ミュートの状態を表示します。")
)
def status(project: Project = Path(), as_json: AsJson = False) -> None:
    with _opened() as (store, settings):
        installed, account = (
            HooksFile(project).is_installed() and project in store.projects(),
            store.account(settings),
        )
        count, spent = len(store.catalogue(project).tools), account.spent
        muted = [tool for where, tool in store.muted(settings) if where == str(project)]
    if as_json:
        show_json(
            {"installed": installed, "tools": count, "spent": spent, "cap": account.cap, "muted": muted}
        )
    elif not installed:
        show(
            tr(
                "Not installed here. Run `jarvis spotter install`.",
                "未登録です。`jarvis spotter install` で登録します。",
            )
        )
    else:
        tokens, names = f"{spent:,} / {account.cap:,}", ", ".join(muted) or "-"
        show(
            tr(
                f"Installed. Tools: {count}. Tokens today: {tokens}. Muted: {names}",
                f"登録済み。ツール: {count}、今日のトークン: {tokens}、ミュート: {names}",
            )
        )


@spotter.command(help=tr("Refresh the catalogue and list it.", "カタログを更新して表示します。"))
def tools(project: Project = Path(), as_json: AsJson = False) -> None:
    with _opened() as (store, settings):
        _refresh(store, project, settings)
        for tool in store.catalogue(project).tools:
            show_json(to_plain(tool)) if as_json else show(
                f"{tool.kind:<6}{tool.name}  {tool.description[:100]}"
            )


@spotter.command(help=tr("Let a muted tool be suggested again.", "ミュートしたツールを元に戻します。"))
def unmute(tool: str, project: Project = Path()) -> None:
    with _opened() as (store, settings):
        if (str(project), tool) not in store.muted(settings):
            raise JarvisError(
                Text(f"“{tool}” is not muted here.", f"「{tool}」はミュートされていません。"),
                ErrorCode.NOT_FOUND,
            )
        store.unmute(str(project), tool)
    show(tr("It can be suggested again.", "ミュートを解除しました。"))


@contextmanager
def _opened() -> Iterator[tuple["SpotterStore", Settings]]:
    from jarvis_fsm.settings.defaults import install_defaults
    from jarvis_fsm.settings.load import load_settings
    from jarvis_fsm.spotter.store import SpotterStore

    install_defaults(home := Home.from_environment())
    with closing(SpotterStore(home)) as store:
        yield store, load_settings(home).settings


def _refresh(store: "SpotterStore", project: Path, settings: Settings) -> None:
    from jarvis_fsm.spotter.catalogue import refresh

    for problem in asyncio.run(refresh(store, project, rules_of(settings), by_user=True)):
        logger.warning("{}", local(problem))
