"""The `jarvis` command. `table` lists its commands."""

import atexit
import gc
import io
import os
import sqlite3
import sys
from functools import cache
from typing import TYPE_CHECKING, Annotated

import typer

from jarvis_fsm import __version__
from jarvis_fsm.cli.table import LazyCommands
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.language import local
from jarvis_fsm.system.terminal import tr

if TYPE_CHECKING:
    from loguru import Logger

# These log only when they fail, so they start without loguru, which is slow to import.
_LOG_NOTHING = {"state", "diagram", "--version"}
# Starting makes many objects and little garbage, which Python's default of 700 would search again and again.
_OBJECTS_PER_COLLECTION = 50_000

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
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    atexit.register(gc.freeze)  # or Python searches every module for garbage as it exits
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    if _LOG_NOTHING.isdisjoint(sys.argv[1:2]):
        _logger()
    try:
        app(prog_name="jarvis")
    except JarvisError as error:
        _fail(error.text, error.code)
    except OSError as error:
        _fail(Text(f"The system refused: {error}", f"システムエラー: {error}"), ErrorCode.SYSTEM_REFUSED)
    except sqlite3.DatabaseError as error:
        _fail(Text(f"Cannot use the store: {error}", f"ストアを使えません: {error}"), ErrorCode.STORE_DAMAGED)
    except Exception:
        _logger().opt(exception=True).debug("Crashed")
        raise


@cache
def _logger() -> "Logger":
    """Import loguru, and point it at the terminal."""
    from loguru import logger

    from jarvis_fsm.system.logs import log_to_terminal

    log_to_terminal()
    return logger


def _fail(text: Text, code: str) -> None:
    report_error(text, code)
    sys.exit(1)


def report_error(text: Text, code: str) -> None:
    """Write one line on stderr. With `--json`, the error's code ends that line, and stdout still holds only results."""
    suffix = f" [{code}]" if "--json" in sys.argv else ""
    _logger().error("jarvis: {}{}", " ".join(local(text).splitlines()), suffix)
