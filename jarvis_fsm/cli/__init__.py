"""The `jarvis` command. `table` lists its commands."""

import io
import os
import sqlite3
import sys
from typing import Annotated

import typer
from loguru import logger

from jarvis_fsm import __version__
from jarvis_fsm.cli.table import LazyCommands
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.language import local
from jarvis_fsm.system.logs import log_to_terminal
from jarvis_fsm.system.terminal import tr

app = typer.Typer(
    cls=LazyCommands,
    help=tr(
        "Jarvis listens locally and answers only when called by name.",
        "Jarvis は会話を手元で聞き、名前を呼ばれたときだけ答えます。",
    ),
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"jarvis {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_print_version,
            is_eager=True,
            help=tr("Print the version.", "バージョンを表示します。"),
        ),
    ] = False,
) -> None:
    pass


def main() -> None:
    os.umask(0o077)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    log_to_terminal()
    try:
        app(prog_name="jarvis")
    except JarvisError as error:
        _fail(error.text)
    except OSError as error:
        _fail(Text(f"The system refused: {error}", f"システムエラー: {error}"))
    except sqlite3.DatabaseError as error:
        _fail(Text(f"Cannot use the store: {error}", f"ストアを使えません: {error}"))
    except Exception:
        logger.opt(exception=True).debug("Crashed")
        raise


def _fail(text: Text) -> None:
    logger.error("jarvis: {}", " ".join(local(text).splitlines()))
    sys.exit(1)
