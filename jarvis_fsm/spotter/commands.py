"""`jarvis spotter …`."""

import asyncio
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from loguru import logger

from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.spotter.host import Host
from jarvis_fsm.spotter.options import OneHost, Project
from jarvis_fsm.spotter.settings import rules_of
from jarvis_fsm.spotter.sidecar import commands as sidecar
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import local
from jarvis_fsm.system.terminal import AsJson, show, show_json, tr

if TYPE_CHECKING:
    from jarvis_fsm.spotter.installation import Installation
    from jarvis_fsm.spotter.store import SpotterStore

app = typer.Typer()
spotter = typer.Typer(
    help=tr(
        "Notice when Claude Code or Codex forgets a tool.",
        "Claude Code や Codex のツールの使い忘れを指摘します。",
    ),
    no_args_is_help=True,
)
app.add_typer(spotter, name="spotter")
spotter.add_typer(sidecar.app)

_MARKS = {"ok": ("✓", "green"), "warn": ("!", "yellow"), "fail": ("✗", "red")}


@spotter.command(
    help=tr(
        "Add the hooks to this project, and list its tools.",
        "このプロジェクトにフックを登録し、ツールを調べます。",
    )
)
def install(project: Project = Path(), host: OneHost = None) -> None:
    from jarvis_fsm.spotter.doctor import TRUST_STEP
    from jarvis_fsm.spotter.installation import brief_hook, usual_hosts

    with _opened() as (store, settings):
        for each in _installations(store, project, [host] if host else usual_hosts()):
            try:
                each.install()
            except JarvisError as error:
                if host or each.host is Host.CLAUDE:
                    raise
                logger.warning(
                    "{}",
                    local(Text("Not installed for Codex. ", "Codex には登録していません。") + error.text),
                )
                continue
            brief_hook(each.home, store, settings)
            _refresh(each, settings)
            path, count = each.file.path, len(each.tools)
            show(
                tr(
                    f"Installed in {path}, with {count} tools.",
                    f"{path} に登録しました（ツール {count} 個）。",
                )
            )
            if each.host is Host.CODEX:
                show(local(TRUST_STEP), "bold")
    show(
        tr(
            "It needs Jarvis running; `jarvis run --input none` uses no microphone. `jarvis spotter doctor` checks it all.",
            "Jarvis の起動が必要です。マイクが不要なら `jarvis run --input none` です。`jarvis spotter doctor` で点検できます。",
        )
    )


@spotter.command(help=tr("Take the hooks out again.", "フックを取り除きます。"))
def uninstall(project: Project = Path(), host: OneHost = None) -> None:
    from jarvis_fsm.spotter.installation import brief_hook

    with _opened() as (store, settings):
        for each in _installations(store, project, [host] if host else Host):
            try:
                each.uninstall()
            except JarvisError:
                if (
                    host or each.host is Host.CLAUDE or each.watches
                ):  # or the broken file is no concern of ours
                    raise
            brief_hook(each.home, store, settings)
    which = f" ({host})" if host else ""
    show(
        tr(
            f"Spotter is not installed here now{which}.",
            f"このプロジェクトに Spotter{which} は登録されていない状態です。",
        )
    )


@spotter.command(
    help=tr("Show the hooks, the budget and what is muted.", "フック、予算、ミュートの状態を表示します。")
)
def status(project: Project = Path(), as_json: AsJson = False, host: OneHost = None) -> None:
    with _opened() as (store, settings):
        installations, account = (
            _installations(store, project, [host] if host else Host),
            store.account(settings),
        )
        hosts = {
            each.host: {"installed": each.is_installed, "tools": len(each.tools)} for each in installations
        }
        spent = account.spent
        muted = [tool for where, tool in store.muted(settings) if where == str(installations[0].project)]
    counts = ", ".join(f"{name} {state['tools']}" for name, state in hosts.items() if state["installed"])
    if as_json:
        show_json(
            hosts[host or Host.CLAUDE] | {"spent": spent, "cap": account.cap, "muted": muted, "hosts": hosts}
        )
    elif not counts:
        command = "jarvis spotter install" + (f" --host {host}" if host else "")
        show(tr(f"Not installed here. Run `{command}`.", f"未登録です。`{command}` で登録します。"))
    else:
        tokens, names = f"{spent:,} / {account.cap:,}", ", ".join(muted) or "-"
        show(
            tr(
                f"Installed. Tools: {counts}. Tokens today: {tokens}. Muted: {names}",
                f"登録済み。ツール: {counts}、今日のトークン: {tokens}、ミュート: {names}",
            )
        )


@spotter.command(help=tr("Refresh the catalogue and list it.", "カタログを更新して表示します。"))
def tools(
    project: Project = Path(),
    as_json: AsJson = False,
    host: Annotated[
        Host, typer.Option(help=tr("Whose catalogue.", "どのホストのカタログか。"))
    ] = Host.CLAUDE,
) -> None:
    with _opened() as (store, settings):
        (installation,) = _installations(store, project, [host])
        _refresh(installation, settings)
        for tool in installation.tools:
            show_json(to_plain(tool)) if as_json else show(
                f"{tool.kind:<6}{tool.name}  {tool.description[:100]}"
            )


@spotter.command(
    help=tr(
        "Check all that an audit needs, and give the mend for each.",
        "監査に必要なものを点検し、直し方を示します。",
    )
)
def doctor(project: Project = Path(), as_json: AsJson = False, host: OneHost = None) -> None:
    from jarvis_fsm.spotter.doctor import examine
    from jarvis_fsm.spotter.installation import usual_hosts

    with _opened() as (store, settings):
        installations = _installations(store, project, [host] if host else Host)
        wanted = [each for each in installations if host or each.watches or each.host in usual_hosts()]
        checks = asyncio.run(examine(wanted, settings))
    ok = all(check.status != "fail" for check in checks)
    if as_json:
        show_json({"ok": ok, "checks": to_plain(checks)})
    else:
        for check in checks:
            mark, style = _MARKS[check.status]
            show(f"{mark} {check.host or '':<7}{check.id:<11}{local(check.text)}", style)
    raise typer.Exit(0 if ok else 1)


@spotter.command(
    help=tr(
        "Show how the audits of all projects ended, and how long they took.",
        "全プロジェクトの監査の結果と所要時間を表示します。",
    )
)
def stats(
    days: Annotated[int, typer.Option(min=1, max=3650, help=tr("How far back.", "さかのぼる日数。"))] = 7,
    as_json: AsJson = False,
) -> None:
    from jarvis_fsm.spotter.stats import summarise

    with _opened() as (store, _):
        summaries = summarise(store.outcomes(time.time() - timedelta(days=days).total_seconds()))
    for summary in summaries:
        show_json(to_plain(summary)) if as_json else show(local(summary.text))
    if not (summaries or as_json):
        show(tr("There was no audit in that time.", "その期間に監査はありません。"))


@spotter.command(help=tr("Let a muted tool be suggested again.", "ミュートしたツールを元に戻します。"))
def unmute(tool: str, project: Project = Path()) -> None:
    with _opened() as (store, settings):
        project = _as_installed(store, project)
        if (str(project), tool) not in store.muted(settings):
            raise JarvisError(
                Text(f"“{tool}” is not muted here.", f"「{tool}」はミュートされていません。"),
                ErrorCode.NOT_FOUND,
            )
        store.unmute(str(project), tool)
    show(tr("It can be suggested again.", "ミュートを解除しました。"))


@contextmanager
def _opened() -> Iterator[tuple["SpotterStore", Settings]]:
    from jarvis_fsm.settings.defaults import install_defaults
    from jarvis_fsm.settings.load import load_settings
    from jarvis_fsm.spotter.store import SpotterStore

    install_defaults(home := Home.from_environment())
    with closing(SpotterStore(home)) as store:
        yield store, load_settings(home).settings


def _as_installed(store: "SpotterStore", project: Path) -> Path:
    """The spelling under which the folder is known, if it is."""
    from jarvis_fsm.spotter.adapters import is_same_file

    known = (path for path in store.projects() if path.resolve() == path and is_same_file(path, project))
    return next(known, project)


def _installations(store: "SpotterStore", project: Path, hosts: Iterable[Host]) -> list["Installation"]:
    from jarvis_fsm.spotter.installation import Installation

    return [
        Installation(Home.from_environment(), store, _as_installed(store, project), host) for host in hosts
    ]


def _refresh(installation: "Installation", settings: Settings) -> None:
    from jarvis_fsm.spotter.catalogue import refresh

    store, project, host = installation.store, installation.project, installation.host
    work = refresh(store, project, rules_of(settings), by_user=True, host=host, settings=settings)
    for problem in asyncio.run(work):
        logger.warning("{}", local(problem))
