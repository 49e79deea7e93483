"""`jarvis notify test`."""

import sys

import typer
from loguru import logger

from jarvis_fsm.cli.home import load_settings
from jarvis_fsm.model.config import Config
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.notify.outlets import OUTLETS, is_set_up, send
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import local
from jarvis_fsm.system.terminal import show, tr

app = typer.Typer()
notify = typer.Typer(help=tr("The outlets for notices.", "通知の送り先。"), no_args_is_help=True)
app.add_typer(notify, name="notify")

_TEST = Text("This is a test from Jarvis.", "Jarvis からのテスト通知です。")
_ALLOW_SCRIPT_EDITOR = Text(
    "Allow Script Editor in System Settings > Notifications, and turn off any Focus. "
    'If it is not listed, open Script Editor and run `display notification "test"` there once.',
    "システム設定 > 通知 でスクリプトエディタを許可し、集中モードを切ってください。"
    '一覧にない場合は、スクリプトエディタを開いて `display notification "test"` を一度実行してください。',
)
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
        try:
            try_outlet(outlet, config)
        except JarvisError as error:
            logger.error("{}", local(error.text))
            failed = True
    raise typer.Exit(1 if failed else 0)


def try_outlet(outlet: str, config: Config) -> None:
    if not is_set_up(outlet, config.notify):
        needed = _HOW_TO_SET_UP[outlet]
        show(
            tr(f"{outlet}: not set up; it needs {needed}", f"{outlet}: 未設定です。{needed} が必要です"),
            "dim",
        )
        return
    send(outlet, _TEST[config.language], config.notify)
    show(tr(f"{outlet}: sent", f"{outlet}: 送信しました"), "green")
    if outlet == "desktop" and sys.platform == "darwin":
        _ask_if_it_appeared()


def _ask_if_it_appeared() -> None:
    """Unless Script Editor may notify, osascript succeeds, and macOS neither shows the notification nor asks."""
    if not sys.stdin.isatty():
        show(tr("If it did not appear: ", "表示されなかった場合: ") + local(_ALLOW_SCRIPT_EDITOR))
    elif not typer.confirm(tr("Did a notification appear?", "通知は表示されましたか？"), default=None):
        raise JarvisError(_ALLOW_SCRIPT_EDITOR, ErrorCode.OUTLET_FAILED)
