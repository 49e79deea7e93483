"""`jarvis doctor` and `jarvis devices`."""

from typing import Any

import typer

from jarvis_fsm.cli.home import send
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
    from jarvis_fsm.api.queries import Doctor

    found = send(Doctor())
    checks, inside = found["checks"], found["daemon"]
    ok = all(check["status"] != "fail" for check in checks)
    if as_json:
        show_json({"ok": ok, "daemon": inside, "checks": checks})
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
