"""`jarvis service …`."""

import os
import sys
import time
from typing import Annotated, Any

import typer

from jarvis_fsm.agents.environment import refuse_inside_agent
from jarvis_fsm.cli.doctor import show_checks
from jarvis_fsm.cli.home import load_settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.service.base import Service
from jarvis_fsm.service.choose import ServiceKind, service_for
from jarvis_fsm.service.launchd import LaunchAgent, LoginItem
from jarvis_fsm.system.home import Home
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
    load_settings(home)
    checks = _install_and_check(chosen)
    if checks["microphone"] == "fail" and type(chosen) is LaunchAgent and _wants_login_item():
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
    from jarvis_fsm.api.address import Address

    home = Home.from_environment()
    chosen = service_for(home, kind)
    installed = chosen.path.exists()
    in_terminal = (
        isinstance(chosen, LaunchAgent) and chosen.script.exists() and Address.find(home) is not None
    )
    running = installed and (in_terminal or chosen.is_running())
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
    path = Home.from_environment().log
    if not path.exists():
        show(tr("There is no log yet.", "ログはまだありません。"))
    elif follow:
        os.execvp("tail", ("tail", "-n", str(lines), "-F", str(path)))
    else:
        for line in path.read_text(encoding="utf-8", errors="replace").splitlines()[::-1][:lines][::-1]:
            show(line)


def _install_and_check(chosen: Service) -> dict[str, str]:
    from jarvis_fsm.api.address import call_daemon

    chosen.install()
    show(
        tr(
            f"Installed {chosen.path}. Checking it from inside…",
            f"{chosen.path} に登録しました。内側から点検します…",
        )
    )
    give_up = time.monotonic() + _START_SECONDS
    while time.monotonic() < give_up and not _has_settled(call_daemon(chosen.home, "state")):
        time.sleep(0.2)
    report = call_daemon(chosen.home, "doctor")
    if report is None:
        raise JarvisError(
            Text(
                "The service did not start. See `jarvis service logs`.",
                "サービスが起動しませんでした。`jarvis service logs` を確認してください。",
            ),
            ErrorCode.SERVICE_FAILED,
        )
    show_checks(report["checks"])
    return {check["id"]: check["status"] for check in report["checks"]}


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
