"""The commands that control Jarvis."""

from typing import Annotated, Any

import typer

from jarvis_fsm.cli.browser import open_in_browser
from jarvis_fsm.cli.state import budget_line, fire_line, mode_line
from jarvis_fsm.model.states import Mode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import local
from jarvis_fsm.system.terminal import show, tr

app = typer.Typer()
budget = typer.Typer(help=tr("The token budget.", "トークン予算。"), no_args_is_help=True)
app.add_typer(budget, name="budget")

_NOT_RUNNING = Text(
    "Jarvis is not running. Start it with `jarvis run`.",
    "Jarvis は動いていません。`jarvis run` で起動してください。",
)


def act(action: str, **body: object) -> dict[str, Any]:
    from jarvis_fsm import client

    return client.act(Home.from_environment(), action, body)


@app.command(
    help=tr(
        "Hand the running Jarvis a line, as if just heard.",
        "稼働中の Jarvis に、いま聞こえた発話として渡します。",
    )
)
def say(text: Annotated[list[str], typer.Argument(metavar="TEXT")]) -> None:
    from jarvis_fsm.api.address import call_daemon

    reply = call_daemon(Home.from_environment(), "say", {"text": " ".join(text)})
    if reply is None:
        raise JarvisError(_NOT_RUNNING)
    for line in reply["lines"]:
        show(f"{line['verdict']}: {line['rule']}")


@app.command(
    help=tr(
        "Load the rules and config now, and restart what needs it.",
        "ルールと設定をすぐに読み込み、必要なものを再起動します。",
    )
)
def reload() -> None:
    from jarvis_fsm.api.address import call_daemon
    from jarvis_fsm.client import read_state

    home = Home.from_environment()
    reply = call_daemon(home, "reload", {}) or read_state(home)
    if reply["rules"]["errors"]:
        error = reply["rules"]["errors"][0]
        raise JarvisError(f"{error['file']}:{error['line']}: " + Text(**error["cause"]))
    if reply["running"]:
        show(tr("Reloaded.", "読み込みました。"))
    else:
        show(
            tr(
                "Jarvis is not running. The settings are good, and apply when it starts.",
                "Jarvis は停止中です。設定は正常で、起動時に適用されます。",
            )
        )
    for pending in reply["pending"]:
        show(local(Text(**pending["text"])), "yellow")


@app.command(
    "open",
    help=tr("Open the dashboard, already signed in.", "ダッシュボードをログイン済みの状態で開きます。"),
)
def open_dashboard() -> None:
    from jarvis_fsm.api.address import Address

    address = Address.find(Home.from_environment())
    if address is None:
        raise JarvisError(_NOT_RUNNING)
    show(address.url)
    open_in_browser(address.url)


@app.command(
    help=tr("Close the microphone, until `jarvis resume`.", "`jarvis resume` までマイクを閉じます。")
)
def pause() -> None:
    act("pause")
    show(
        tr(
            "Paused. The microphone stays closed, even after a restart.",
            "一時停止しました。再起動後もマイクは閉じたままです。",
        )
    )


@app.command("resume", help=tr("Open the microphone again.", "マイクを再び開きます。"))
def resume_listening() -> None:
    act("resume")
    show(tr("No longer paused.", "一時停止を解除しました。"))


@app.command(help=tr("Choose a mode.", "モードを選びます。"))
def mode(mode: Mode) -> None:
    reply = act("mode", mode=mode)
    show(mode_line(reply))
    show(budget_line(reply))


@app.command(
    help=tr("Take back a fire, by default the latest.", "発火を取り消します。省略すると最新のものです。")
)
def retract(fire_id: Annotated[int | None, typer.Argument(metavar="[ID]")] = None) -> None:
    for fire in act("retract", id=fire_id)["fires"]:
        show(fire_line(fire))


@app.command(
    help=tr(
        "Restore a retracted fire, and withdraw its lesson.",
        "取り消した発火を元に戻し、その学習も取り下げます。",
    )
)
def undo(fire_id: Annotated[int, typer.Argument(metavar="ID")]) -> None:
    for fire in act("undo", id=fire_id)["fires"]:
        show(fire_line(fire))


@budget.command(help=tr("Lift an exhausted budget.", "上限による停止を解除します。"))
def resume(
    extra: Annotated[
        int,
        typer.Option(min=0, metavar="N", help=tr("More tokens for today.", "今日だけ追加するトークン数。")),
    ] = 0,
) -> None:
    show(budget_line(act("budget/resume", extra=extra)))


@app.command(
    help=tr("Write the exported files again from the store.", "ストアからエクスポートを書き直します。")
)
def export() -> None:
    act("export")
    show(str(Home.from_environment().data))
