"""`jarvis notify test`."""

import typer
from loguru import logger

from jarvis_fsm.cli.home import load_settings
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.notify.outlets import OUTLETS, is_set_up, send
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import local
from jarvis_fsm.system.terminal import show, tr

app = typer.Typer()
notify = typer.Typer(help=tr("The outlets for notices.", "通知の送り先。"), no_args_is_help=True)
app.add_typer(notify, name="notify")

_TEST = Text("This is a test from Jarvis.", "Jarvis からのテスト通知です。")
_HOW_TO_SET_UP = {
    "imessage": "notify.imessage_to",
    "desktop": "notify-send",
    "apprise": "notify.apprise_urls",
}


@notify.command(
    "test",
    help=tr("Send a test to each outlet that is set up.", "設定済みの送り先すべてにテストを送ります。"),
)
def try_outlets() -> None:
    config, failed = load_settings(Home.from_environment()).settings.config, False
    for outlet in OUTLETS:
        if not is_set_up(outlet, config.notify):
            needed = _HOW_TO_SET_UP[outlet]
            show(
                tr(f"{outlet}: not set up; it needs {needed}", f"{outlet}: 未設定です。{needed} が必要です"),
                "dim",
            )
            continue
        try:
            send(outlet, _TEST[config.language], config.notify)
        except JarvisError as error:
            logger.error("{}", local(error.text))
            failed = True
        else:
            show(tr(f"{outlet}: sent", f"{outlet}: 送信しました"), "green")
    raise typer.Exit(1 if failed else 0)
