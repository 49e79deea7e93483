"""`jarvis state`."""

from datetime import datetime
from typing import Any

import typer

from jarvis_fsm.cli.terminal import STATE_STYLES, AsJson, indented, show, show_json, tr
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import terminal_language

app = typer.Typer()

_RECENT_FIRES = 5


@app.command(
    help=tr("Show the state, whether or not Jarvis is running.", "状態を表示します。停止中でも使えます。")
)
def state(as_json: AsJson = False) -> None:
    from jarvis_fsm.daemon.control import read_state

    dump = read_state(Home.from_environment())
    if as_json:
        show_json(dump)
        return
    language = terminal_language()
    url = dump["dashboard_url"]
    show(tr(f"Running: {url}", f"稼働中: {url}") if url else tr("Not running", "停止中"), "bold")
    show_mode(dump)
    show_budget(dump)
    for error in dump["rules"]["errors"]:
        show(f"{error['file']}:{error['line']}: {error['cause'][language]}", "red")
    for alert in (*dump["alerts"], *dump["notices"]):
        show(alert["text"][language], "yellow")
    for fire in dump["fires"][-_RECENT_FIRES:]:
        show_fire(fire)
        if detail := fire["problem"]["text"][language] if fire["problem"] else fire["answer"]:
            show(indented(detail, 2))


def show_mode(dump: dict[str, Any]) -> None:
    mode = dump["mode"]
    line = tr("Mode: ", "モード: ") + mode["state"]
    if mode["expires_at"]:
        until = f"{datetime.fromisoformat(mode['expires_at']):%H:%M}"
        line += tr(f", until {until}", f"（{until} まで）")
    show(line)


def show_budget(dump: dict[str, Any]) -> None:
    budget = dump["budget"]
    figures = f"{budget['state']}, {budget['spent']:,} / {budget['cap']:,}"
    account = tr(" (dry run)", "（ドライラン）") if budget["account"] == "dry_run" else ""
    show(tr(f"Budget: {figures} tokens", f"予算: {figures} トークン") + account)


def show_fire(fire: dict[str, Any]) -> None:
    when = f"{datetime.fromisoformat(fire['ts']):%H:%M:%S}"
    line = f"#{fire['id']} {when} {fire['label'][terminal_language()]}: {fire['request'] or fire['text']}"
    show(line, STATE_STYLES.get(fire["state"], ""))
