"""`jarvis doctor` and `jarvis devices`."""

import asyncio
import sqlite3
from contextlib import closing, suppress
from typing import Any

import typer

from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import terminal_language
from jarvis_fsm.system.terminal import AsJson, show, show_json, tr

app = typer.Typer()

_MARKS = {"ok": ("✓", "green"), "warn": ("!", "yellow"), "fail": ("✗", "red")}


@app.command(
    help=tr(
        "Check everything that Jarvis needs, and give the mend for each.",
        "必要なものをすべて点検し、直し方を示します。",
    )
)
def doctor(as_json: AsJson = False) -> None:
    from jarvis_fsm.api.address import call_daemon

    home = Home.from_environment()
    inside = call_daemon(home, "doctor")
    checks = inside["checks"] if inside else _check_here(home)
    ok = all(check["status"] != "fail" for check in checks)
    if as_json:
        show_json({"ok": ok, "daemon": inside is not None, "checks": checks})
    else:
        if inside:
            show(tr("As seen from inside the running Jarvis:", "稼働中の Jarvis の中から見た結果:"), "bold")
        show_checks(checks)
    raise typer.Exit(0 if ok else 1)


@app.command(
    help=tr(
        "List the inputs that microphone.device can name.", "microphone.device に指定できる入力を表示します。"
    )
)
def devices(as_json: AsJson = False) -> None:
    from jarvis_fsm.audio import microphone

    found = microphone.devices()
    for device in found:
        if as_json:
            show_json({"name": device.name, "default": device.default})
        else:
            show(f"{'*' if device.default else ' '} {device.name}")
    if not (found or as_json):
        show(tr("There is no input. Plug in a microphone.", "入力がありません。マイクを接続してください。"))


def show_checks(checks: list[dict[str, Any]]) -> None:
    for check in checks:
        mark, style = _MARKS[check["status"]]
        show(f"{mark} {check['id']:<13}{check['text'][terminal_language()]}", style)


def _check_here(home: Home) -> Any:
    from jarvis_fsm.api.checks import examine
    from jarvis_fsm.settings.defaults import install_defaults
    from jarvis_fsm.settings.file_error import FileError
    from jarvis_fsm.settings.load import Loaded, default_settings, load
    from jarvis_fsm.store.database import open_for_reading
    from jarvis_fsm.store.store import Store

    install_defaults(home)
    try:
        loaded = load(home)
    except FileError as error:
        loaded = Loaded(default_settings(), (error,), {}, {})
    paused = False
    with suppress(JarvisError, sqlite3.Error), closing(Store(open_for_reading(home.database))) as store:
        paused = store.saved_state().paused  # a store that cannot be read fails its own check
    return to_plain(asyncio.run(examine(home, loaded, paused=paused)))
