"""The options that Spotter's commands share."""

from pathlib import Path
from typing import Annotated

import typer

from jarvis_fsm.spotter.host import Host
from jarvis_fsm.system.terminal import tr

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
OneHost = Annotated[
    Host | None, typer.Option("--host", help=tr("Only this host.", "このホストだけを対象にします。"))
]
