"""`jarvis service …`."""

import os
import sys
import time
from pathlib import Path
from typing import Annotated, Any

import typer

from jarvis_fsm.agents.environment import refuse_inside_agent
from jarvis_fsm.cli.doctor import show_checks
from jarvis_fsm.cli.home import load_settings
from jarvis_fsm.model.config import SpeechConfig
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.service.base import Service
from jarvis_fsm.service.choose import ServiceKind, service_for
from jarvis_fsm.service.launchd import LaunchAgent, LoginItem
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import local
from jarvis_fsm.system.terminal import AsJson, show, show_json, tr

app = typer.Typer()
service = typer.Typer(
    help=tr("Run Jarvis from login on.", "ログイン時から Jarvis を常駐させます。"), no_args_is_help=True
)
app.add_typer(service, name="service")

As = Annotated[
    ServiceKind | None,
    typer.Option("--as", help=tr("By default, this system's kind.", "省略するとこの OS の方式です。")),
]
_START_SECONDS = 30
_SETTLE_SECONDS = 180  # once it answers: for the model to load, and the microphone to show a signal or none
_CAUSE_LINES = 10


@service.command(
    help=tr("Install and start it, then check it from inside.", "登録して起動し、内側から点検します。")
)
def install(
    kind: As = None,
    only_print: Annotated[
        bool, typer.Option("--print", help=tr("Only print its definition.", "定義の表示だけ行います。"))
    ] = False,
) -> None:
    from jarvis_fsm.settings.defaults import install_defaults
    from jarvis_fsm.system.lock import holding

    home = Home.from_environment()
    chosen = service_for(home, kind)
    if only_print:
        print(chosen.definition(), end="")
        return
    refuse_inside_agent()
    if not chosen.is_running():
        with holding(home):  # a Jarvis started by hand would keep the service out
            install_defaults(home)
    _fetch_speech_model(load_settings(home).settings.config.speech)
    checks = _install_and_check(chosen)
    is_deaf = "fail" in (checks["microphone"], checks.get("second_input"))
    if is_deaf and type(chosen) is LaunchAgent and _wants_login_item():
        checks = _install_and_check(LoginItem(home))
    raise typer.Exit(1 if "fail" in checks.values() else 0)


@service.command(
    help=tr("Stop and remove it. Your data stays.", "停止して登録を外します。データは残ります。")
)
def uninstall(kind: As = None) -> None:
    chosen = service_for(Home.from_environment(), kind)
    if chosen.path.exists():
        chosen.uninstall()
    show(tr("The service is not installed now.", "サービスは登録されていない状態です。"))


@service.command(help=tr("Say whether it is installed and running.", "登録と稼働の状態を表示します。"))
def status(kind: As = None, as_json: AsJson = False) -> None:
    chosen = service_for(Home.from_environment(), kind)
    installed = chosen.path.exists()
    running = installed and chosen.is_running()
    if as_json:
        show_json({"installed": installed, "running": running, "path": str(chosen.path)})
    elif not installed:
        show(
            tr(
                "Not installed. Run `jarvis service install`.",
                "未登録です。`jarvis service install` で登録します。",
            )
        )
    elif running:
        show(tr(f"Running, from {chosen.path}.", f"稼働中です（{chosen.path}）。"), "green")
    else:
        show(
            tr(
                "Installed but not running. See `jarvis service logs`.",
                "登録済みですが停止中です。`jarvis service logs` を確認してください。",
            ),
            "red",
        )


@service.command(help=tr("Print the end of the daemon's log.", "デーモンのログの末尾を表示します。"))
def logs(
    lines: Annotated[int, typer.Option("--lines", "-n", min=0)] = 50,
    follow: Annotated[
        bool, typer.Option("--follow", "-f", help=tr("Go on, until Ctrl-C.", "Ctrl-C まで追い続けます。"))
    ] = False,
) -> None:
    home = Home.from_environment()
    paths = [path for path in (LaunchAgent(home).start_log, home.log) if path and path.exists()]
    if not paths:
        show(tr("There is no log yet.", "ログはまだありません。"))
    elif follow:
        os.execvp("tail", ("tail", "-n", str(lines), "-F", *map(str, paths)))
    else:
        for path in paths:
            _show_end(path, lines, titled=paths != [home.log])


def _show_end(path: Path, lines: int, *, titled: bool) -> None:
    if titled:
        show(f"==> {path} <==", "bold")
    for line in path.read_text(encoding="utf-8", errors="replace").splitlines()[::-1][:lines][::-1]:
        show(line)


def _fetch_speech_model(config: SpeechConfig) -> None:
    """Here its progress shows, and it does not use up the time that the service has to start."""
    from jarvis_fsm.speech.download import check_reachable, download
    from jarvis_fsm.speech.models import Model

    if (model := Model(config)).needs_download:
        try:
            check_reachable(model)
            download(model)
        except JarvisError as error:  # the service tries again, and the check says how that went
            show(local(error.text), "yellow")


def _install_and_check(chosen: Service) -> dict[str, str]:
    from jarvis_fsm.api.address import call_daemon

    if warning := chosen.warning():
        show(local(warning), "yellow")
    chosen.install()
    show(
        tr(
            f"Installed {chosen.path}. Checking it from inside…",
            f"{chosen.path} に登録しました。内側から点検します…",
        )
    )
    has_settled = _wait_until_settled(chosen.home)
    report = call_daemon(chosen.home, "doctor")
    if report is None:
        if chosen.start_log and chosen.start_log.exists():
            _show_end(chosen.start_log, _CAUSE_LINES, titled=True)
        raise JarvisError(
            Text(
                "The service did not start. See `jarvis service logs`.",
                "サービスが起動しませんでした。`jarvis service logs` を確認してください。",
            ),
            ErrorCode.SERVICE_FAILED,
        )
    show_checks(report["checks"])
    checks = {check["id"]: check["status"] for check in report["checks"]}
    if not has_settled and checks["microphone"] != "fail":
        raise JarvisError(
            Text(
                "The service is still starting, so its microphone is untested. Run `jarvis doctor` in a while.",
                "サービスがまだ起動中で、マイクを確認できていません。しばらくしてから `jarvis doctor` を実行してください。",
            ),
            ErrorCode.SERVICE_FAILED,
        )
    return checks


def _wait_until_settled(home: Home) -> bool:
    from jarvis_fsm.api.address import call_daemon

    began = time.monotonic()
    while not _has_settled(state := call_daemon(home, "state")):
        if time.monotonic() - began >= (_SETTLE_SECONDS if state else _START_SECONDS):
            return False
        time.sleep(0.2)
    return True


def _has_settled(state: dict[str, Any] | None) -> bool:
    """Whether the microphone has shown what it can do."""
    source = state and state["input"]
    return bool(source and (source["signal"] or source["state"] not in ("opening", "loading", "listening")))


def _wants_login_item() -> bool:
    show(
        tr(
            "macOS may give a service no microphone. "
            "`jarvis service install --as login-item` starts Jarvis through Terminal, which can be given one.",
            "macOS はサービスにマイクを渡さないことがあります。"
            "`jarvis service install --as login-item` なら、許可を与えられるターミナル経由で起動します。",
        )
    )
    return sys.stdin.isatty() and typer.confirm(tr("Do that now?", "そうしますか？"), default=True)
