"""`jarvis backup` and `jarvis restore`."""

from pathlib import Path
from typing import Annotated

import typer

from jarvis_fsm.cli.home import stop_on_signals
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.terminal import show, tr

app = typer.Typer()

File = Annotated[Path, typer.Argument(metavar="FILE", help=tr("A zip file.", "zip ファイル。"))]


@app.command(
    help=tr(
        "Save the talk, rules and config in one file.", "会話・ルール・設定を一つのファイルに保存します。"
    )
)
def backup(
    file: File,
    force: Annotated[
        bool, typer.Option("--force", help=tr("Replace FILE if it exists.", "FILE があれば置き換えます。"))
    ] = False,
) -> None:
    from jarvis_fsm.api.backup import back_up

    stop_on_signals()
    back_up(Home.from_environment(), file := file.expanduser(), replace=force)
    size = f"{file.stat().st_size / 1e6:,.1f} MB"
    show(
        tr(
            f"Saved {file} ({size}). It is not encrypted, and `jarvis forget` cannot reach it.",
            f"{file} に保存しました（{size}）。暗号化はされず、`jarvis forget` の対象にもなりません。",
        )
    )


@app.command(help=tr("Bring a backup back into an empty home.", "バックアップを空のホームに復元します。"))
def restore(file: File) -> None:
    from jarvis_fsm.api import backup

    stop_on_signals()
    backup.restore(home := Home.from_environment(), file.expanduser())
    show(
        tr(
            f"Restored {home.root}. Start it with `jarvis run`.",
            f"{home.root} に復元しました。`jarvis run` で起動してください。",
        )
    )
