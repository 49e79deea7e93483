"""`jarvis setup`: a new user's first steps. Each can be skipped, and one that fails does not stop the rest."""

import asyncio
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from jarvis_fsm.agents.environment import refuse_inside_agent
from jarvis_fsm.cli import doctor, notify, speech
from jarvis_fsm.cli.home import load_settings, send_and_wait
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import local
from jarvis_fsm.system.terminal import show, tr

if TYPE_CHECKING:
    from jarvis_fsm.api.checks import Diagnosis

app = typer.Typer()

_TEST_CALL = Text("tell me in one sentence what you can do.", "何ができるか一文で教えて")


@app.command(
    help=tr(
        "Set up the microphone, the login and the rest, step by step.",
        "マイクやログインなどを順に設定します。",
    )
)
def setup() -> None:
    from jarvis_fsm.settings.defaults import install_defaults

    refuse_inside_agent()
    home, failed = Home.from_environment(), False
    install_defaults(home)
    for number, (title, step) in enumerate(_STEPS, 1):
        show(f"\n{number}/{len(_STEPS)} {local(title)}", "bold")
        settings = load_settings(home).settings
        try:
            step(home, settings)
        except JarvisError as error:
            show(local(error.text), "red")
            failed = True
    show(
        tr(
            "\nStart with `jarvis run --open`, or from each login on with `jarvis service install`. Tell the others in the room.",
            "\n`jarvis run --open` で起動します。常駐させるには `jarvis service install` です。同席する人にも伝えてください。",
        )
    )
    raise typer.Exit(1 if failed else 0)


def _microphone(home: Home, settings: Settings) -> None:
    from dataclasses import replace

    from jarvis_fsm.api import checks
    from jarvis_fsm.settings.edit import set_config

    doctor.devices()
    config = settings.config
    name = _ask(tr("Part of an input's name", "入力の名前の一部"), config.microphone.device)
    finding = checks.microphone(
        replace(config, microphone=replace(config.microphone, device=name or config.microphone.device))
    )
    if name:
        set_config(home, "microphone.device", name)
    _tell(finding, ErrorCode.NO_MICROPHONE)


def _online_calls(home: Home, settings: Settings) -> None:
    from jarvis_fsm.api import checks
    from jarvis_fsm.audio import system_sound
    from jarvis_fsm.settings.edit import set_config

    device = settings.config.microphone.second_device
    question = tr(
        "Also hear what this Mac plays, such as the other side of a call? A sound is played to test it.",
        "通話の相手など、この Mac で鳴る音も聞きますか？ 確認のために音を鳴らします。",
    )
    if not device and system_sound.is_available() and sys.stdin.isatty() and typer.confirm(question):
        set_config(home, "microphone.second_device", device := system_sound.SYSTEM)
    if device:
        _tell(checks.second_input(device), ErrorCode.NO_MICROPHONE)
    else:
        show(
            tr(
                "Off. To hear the other side of a call, set microphone.second_device.",
                "オフです。通話の相手も聞くには microphone.second_device を設定してください。",
            )
        )


def _login(home: Home, settings: Settings) -> None:
    from jarvis_fsm.api import checks

    while (finding := asyncio.run(checks.agent(settings)))[0] == "fail":
        if not typer.confirm(local(finding[1]) + tr(" Check again?", "もう一度確認しますか？")):
            break
    _tell(finding, ErrorCode.AGENT_FAILED)


def _persona(home: Home, settings: Settings) -> None:
    from jarvis_fsm.settings.edit import set_config
    from jarvis_fsm.settings.text_file import read_text

    example = home.config / "persona.example.md"
    show(
        tr(
            f"A text file about you, sent with every call. See {example}.",
            f"毎回送る、あなたについてのテキストです。例: {example}",
        )
    )
    if typed := _ask(tr("Its path", "ファイルのパス"), settings.config.persona):
        read_text(path := Path(typed).expanduser().absolute())
        set_config(home, "persona", str(path))


def _notifications(home: Home, settings: Settings) -> None:
    notify.try_outlet("desktop", settings.config)


def _imessage(home: Home, settings: Settings) -> None:
    from jarvis_fsm.settings.edit import set_config

    question = tr(
        "On a Mac, the number or Apple Account to tell when the budget is spent",
        "上限に達したときの連絡先（電話番号か Apple Account。Mac のみ）",
    )
    if recipient := _ask(question, settings.config.notify.imessage_to):
        set_config(home, "notify.imessage_to", recipient)
        show(tr("`jarvis notify test` tries it.", "`jarvis notify test` で試せます。"))


def _calibration(home: Home, settings: Settings) -> None:
    if typer.confirm(
        tr(
            "Say the name five times? The speech model is fetched first.",
            "名前を5回言いますか？ 先に音声モデルを取得します。",
        ),
        default=True,
    ):
        speech.calibrate()


def _test_call(home: Home, settings: Settings) -> None:
    from jarvis_fsm.api.actions import Ask
    from jarvis_fsm.api.replies import read_reply

    text = local(_TEST_CALL)
    if not typer.confirm(
        tr(
            f"Send “{text}”? It costs about 1,000 tokens.",
            f"「{text}」を送りますか？ 約 1,000 トークン使います。",
        ),
        default=True,
    ):
        return
    show(read_reply(send_and_wait(Ask(text))).answer, "green")


def _ask(question: str, present: str | None) -> str:
    keeps = (
        tr(f"Enter keeps {present}", f"Enter で {present} のまま")
        if present
        else tr("Enter skips", "Enter で省略")
    )
    return str(typer.prompt(f"{question} ({keeps})", default="", show_default=False)).strip()


def _tell(finding: "Diagnosis", code: ErrorCode) -> None:
    status, text = finding
    if status == "fail":
        raise JarvisError(text, code)
    show(local(text), "green" if status == "ok" else "yellow")


_STEPS: tuple[tuple[Text, Callable[[Home, Settings], None]], ...] = (
    (Text("Microphone", "マイク"), _microphone),
    (Text("Online calls", "オンライン通話"), _online_calls),
    (Text("Login", "ログイン"), _login),
    (Text("Persona", "ペルソナ"), _persona),
    (Text("Notifications", "通知"), _notifications),
    (Text("iMessage", "iMessage"), _imessage),
    (Text("Calibration", "声の調整"), _calibration),
    (Text("Test call", "テスト"), _test_call),
)
