"""`jarvis replay`."""

from pathlib import Path
from typing import Annotated

import typer

from jarvis_fsm.cli.home import settings_in_force
from jarvis_fsm.cli.narration import narrate
from jarvis_fsm.core.effects import Log
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.terminal import AsJson, show, show_json, tr

app = typer.Typer()


@app.command(
    help=tr(
        "Run transcripts or audio in virtual time. Changes nothing.",
        "文字起こしや音声を仮想時間で再生します。何も変更しません。",
    )
)
def replay(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", readable=False)], as_json: AsJson = False
) -> None:
    from jarvis_fsm.api.replay import replay_files

    for path, effects in replay_files(files, settings_in_force(Home.from_environment())):
        if as_json:
            for effect in effects:
                if isinstance(effect, Log):
                    show_json(effect.record)
        else:
            show(str(path), "bold")
            narrate(effects)
