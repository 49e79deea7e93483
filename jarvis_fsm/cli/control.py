"""The commands that control Jarvis."""

from typing import Annotated

import typer

from jarvis_fsm.cli.browser import open_in_browser
from jarvis_fsm.cli.home import send
from jarvis_fsm.cli.state import budget_line, fire_line, mode_line
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.states import Mode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import local
from jarvis_fsm.system.terminal import show, tr

app = typer.Typer()
budget = typer.Typer(help=tr("The token budget.", "トークン予算。"), no_args_is_help=True)
app.add_typer(budget, name="budget")


@app.command(
    help=tr(
        "Hand the running Jarvis a line, as if just heard.",
        "稼働中の Jarvis に、いま聞こえた発話として渡します。",
    )
)
def say(text: Annotated[list[str], typer.Argument(metavar="TEXT")]) -> None:
    from jarvis_fsm.api.actions import Say

    for line in send(Say(" ".join(text)))["lines"]:
        show(f"{line['verdict']}: {line['rule']}")


@app.command(
    help=tr(
        "Load the rules and config now, and restart what needs it.",
        "ルールと設定をすぐに読み込み、必要なものを再起動します。",
    )
)
def reload() -> None:
    from jarvis_fsm.api.actions import Reload

    reply = send(Reload())
    if reply["rules"]["errors"]:
        error = reply["rules"]["errors"][0]
        raise JarvisError(
            f"{error['file']}:{error['line']}: " + Text(**error["cause"]), ErrorCode.BAD_SETTINGS
        )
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
    from jarvis_fsm.api.address import Address, not_running

    address = Address.find(Home.from_environment())
    if address is None:
        raise not_running()
    show(address.url)
    open_in_browser(address.url)


@app.command(
    help=tr("Close the microphone, until `jarvis resume`.", "`jarvis resume` までマイクを閉じます。")
)
def pause() -> None:
    from jarvis_fsm.api.actions import Pause
    from jarvis_fsm.api.replies import PAUSED

    send(Pause())
    show(local(PAUSED))


@app.command("resume", help=tr("Open the microphone again.", "マイクを再び開きます。"))
def resume_listening() -> None:
    from jarvis_fsm.api.actions import Resume

    send(Resume())
    show(tr("No longer paused.", "一時停止を解除しました。"))


@app.command(help=tr("Choose a mode.", "モードを選びます。"))
def mode(mode: Mode) -> None:
    from jarvis_fsm.api.actions import ChooseMode

    reply = send(ChooseMode(mode))
    show(mode_line(reply))
    show(budget_line(reply))


@app.command(
    help=tr("Take back a fire, by default the latest.", "発火を取り消します。省略すると最新のものです。")
)
def retract(fire_id: Annotated[int | None, typer.Argument(metavar="[ID]")] = None) -> None:
    from jarvis_fsm.api.actions import Retract

    for fire in send(Retract(fire_id))["fires"]:
        show(fire_line(fire))


@app.command(
    help=tr(
        "Restore a retracted fire, and withdraw its lesson.",
        "取り消した発火を元に戻し、その学習も取り下げます。",
    )
)
def undo(fire_id: Annotated[int, typer.Argument(metavar="ID")]) -> None:
    from jarvis_fsm.api.actions import Undo

    for fire in send(Undo(fire_id))["fires"]:
        show(fire_line(fire))


@budget.command(help=tr("Lift an exhausted budget.", "上限による停止を解除します。"))
def resume(
    extra: Annotated[
        int,
        typer.Option(min=0, metavar="N", help=tr("More tokens for today.", "今日だけ追加するトークン数。")),
    ] = 0,
) -> None:
    from jarvis_fsm.api.actions import ResumeBudget

    show(budget_line(send(ResumeBudget(extra))))


@app.command(
    help=tr("Write the exported files again from the store.", "ストアからエクスポートを書き直します。")
)
def export() -> None:
    from jarvis_fsm.api.actions import Export

    send(Export())
    show(str(Home.from_environment().data))
