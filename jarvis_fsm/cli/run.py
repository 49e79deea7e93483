"""`jarvis run` and `jarvis demo`."""

import gc
import sys
import threading
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer
from loguru import logger

from jarvis_fsm.agents.environment import refuse_inside_agent
from jarvis_fsm.cli.browser import open_in_browser
from jarvis_fsm.cli.home import load_settings
from jarvis_fsm.cli.narration import narrate
from jarvis_fsm.model.states import Mode
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.terminal import show, tr

if TYPE_CHECKING:
    from jarvis_fsm.api.address import Address
    from jarvis_fsm.daemon.inputs.base import Input
    from jarvis_fsm.model.config import Settings

app = typer.Typer()

Open = Annotated[
    bool,
    typer.Option(
        "--open", help=tr("Open the dashboard in a browser.", "ダッシュボードをブラウザで開きます。")
    ),
]
_DEMO_PAUSE_SECONDS = 1.5


@app.command(help=tr("Listen, and answer on the dashboard.", "会話を聞き、ダッシュボードに回答します。"))
def run(
    source: Annotated[
        str,
        typer.Option(
            "--input",
            metavar="mic|FILE|-|none",
            help=tr(
                "FILE is audio, or a transcript or a folder of daily ones to follow.",
                "FILE は音声か、追いかける文字起こし（日別のフォルダも可）です。",
            ),
        ),
    ] = "mic",
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help=tr("Start no agent.", "エージェントを起動しません。"))
    ] = False,
    mode: Annotated[
        Mode | None, typer.Option(help=tr("Start in this mode.", "このモードで始めます。"))
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help=tr("0 picks a free port.", "0 で空きポートを選びます。")),
    ] = None,
    exit_at_end: Annotated[
        bool,
        typer.Option(
            "--exit-at-end", help=tr("Leave once the input is answered.", "入力に答え終えたら終了します。")
        ),
    ] = False,
    open_browser: Open = False,
) -> None:
    from jarvis_fsm.daemon.daemon import Options, run_daemon
    from jarvis_fsm.daemon.inputs.choose import choose_input
    from jarvis_fsm.settings.defaults import install_defaults
    from jarvis_fsm.system.lock import holding
    from jarvis_fsm.system.logs import log_native_crashes, log_to_file

    refuse_inside_agent()
    home = Home.from_environment()

    def on_ready(address: "Address") -> None:
        gc.freeze()  # all that is loaded by now stays, and looking it over again would hold a call up by 50 ms
        _announce(address, open_browser)
        show(tr(f"Rules:     {home.rules}", f"ルール: {home.rules}"))

    with holding(home):
        install_defaults(home)
        log_to_file(home.log)
        log_native_crashes(home.log)
        loaded = load_settings(home)
        loaded.keep_as_last_good(home)
        options = Options(
            input=choose_input(source, loaded.settings, home, exit_at_end=exit_at_end),
            port=loaded.settings.config.dashboard.port if port is None else port,
            dry_run=dry_run,
            mode=mode,
            exit_at_end=exit_at_end,
            on_ready=on_ready,
            observers=[narrate]
            if exit_at_end or sys.stdout.isatty()
            else [],  # a service's log must not hold talk
        )
        run_daemon(home, loaded, options)


@app.command(
    help=tr("Play a short meeting through Jarvis, as a dry run.", "短い会議をドライランで再生します。")
)
def demo(
    live: Annotated[
        bool,
        typer.Option(
            "--live", help=tr("Use the real agent and budget.", "本物のエージェントと予算を使います。")
        ),
    ] = False,
    audio: Annotated[
        bool | None,
        typer.Option(
            "--audio/--text",
            help=tr(
                "Hear it through Whisper. The default does so once the model is on disk.",
                "Whisper で聞き取ります。モデル取得済みなら既定で有効です。",
            ),
        ),
    ] = None,
    open_browser: Open = False,
) -> None:
    from jarvis_fsm.daemon.daemon import Options
    from jarvis_fsm.daemon.demo import run_demo

    refuse_inside_agent()
    home = Home.from_environment()
    loaded = load_settings(home)
    watched = open_browser and sys.stdout.isatty()

    def on_ready(address: "Address") -> None:
        _announce(address, open_browser)
        if watched:
            show(
                tr(
                    "The page stays up after the meeting. Ctrl-C ends the demo.",
                    "会議の後もページは開いたままです。Ctrl-C で終了します。",
                )
            )

    source = _demo_input(loaded.settings, audio, _DEMO_PAUSE_SECONDS if watched else 0)
    run_demo(
        home,
        loaded,
        Options(source, 0, dry_run=not live, exit_at_end=not watched, on_ready=on_ready, observers=[narrate]),
    )


def _demo_input(settings: "Settings", audio: bool | None, pause_seconds: float) -> "Input":
    from jarvis_fsm.daemon.demo import RECORDING, Script
    from jarvis_fsm.settings.load import default_settings
    from jarvis_fsm.speech.choice import AUTO
    from jarvis_fsm.speech.models import Model

    config = settings.config
    if config.speech.model == AUTO:  # the demo times nothing, and takes the model at hand
        speech = replace(config.speech, model=Model(config.speech).name)
        settings = replace(settings, config=replace(config, speech=speech))
    if audio is None:  # the recording says the default name, in Japanese
        suits = (
            default_settings().rules.name in settings.rules.wake.names.words
            and settings.config.speech.language in ("ja", "auto")
        )
        audio = suits and Model(settings.config.speech).path.exists()
    if not audio:
        logger.info(
            tr(
                "Playing the meeting as text. `jarvis demo --audio` hears it through Whisper.",
                "会議をテキストで再生します。`jarvis demo --audio` なら Whisper で聞き取ります。",
            )
        )
        return Script(pause_seconds)
    from jarvis_fsm.daemon.inputs.recording import AudioFile

    return AudioFile(RECORDING, settings)


def _announce(address: "Address", open_browser: bool) -> None:
    show(tr(f"Dashboard: {address.url}", f"ダッシュボード: {address.url}"))
    if open_browser:
        threading.Thread(target=open_in_browser, args=(address.url,), daemon=True).start()
