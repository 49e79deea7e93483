"""`jarvis state` and `jarvis diagram`."""

import math
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any

import typer

from jarvis_fsm.cli.narration import STATE_STYLES
from jarvis_fsm.model.text import counted
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import terminal_language
from jarvis_fsm.system.terminal import AsJson, indented, show, show_json, styled, tr

if TYPE_CHECKING:
    from rich.text import Text as Styled

app = typer.Typer()

Dump = dict[str, Any]

_RECENT_FIRES = 5
_ANSWER_CHARACTERS = 200
_WATCH_SECONDS = 1


@app.command(
    help=tr("Show the state, whether or not Jarvis is running.", "状態を表示します。停止中でも使えます。")
)
def state(
    as_json: AsJson = False,
    watch: Annotated[
        bool,
        typer.Option("--watch", help=tr("Keep it current, until Ctrl-C.", "Ctrl-C まで更新し続けます。")),
    ] = False,
) -> None:
    dumps = _changes() if watch else [_read()]
    with suppress(KeyboardInterrupt):
        if watch and sys.stdout.isatty() and not as_json:
            from rich.console import Console
            from rich.live import Live

            with Live(console=Console(), auto_refresh=False) as live:
                for dump in dumps:
                    live.update(_page(dump), refresh=True)
        for dump in dumps:
            show_json(dump) if as_json else _print(dump)


@app.command(help=tr("Print the state machines as Mermaid.", "状態機械を Mermaid で出力します。"))
def diagram(
    machine: Annotated[
        str | None, typer.Argument(help=tr("One machine, without Markdown.", "一つだけ、Markdown なしで。"))
    ] = None,
) -> None:
    from jarvis_fsm.core.machines.diagram import TABLES, markdown, mermaid

    if machine and machine not in TABLES:
        raise typer.BadParameter(", ".join(TABLES))
    print(mermaid(TABLES[machine]) if machine else markdown(list(TABLES)))


def _read() -> Dump:
    from jarvis_fsm.client import read_state

    return read_state(Home.from_environment())


def _changes() -> Iterator[Dump]:
    shown = None
    while True:
        dump = _read()
        if (seen := dump | {"now": mode_line(dump)}) != shown:
            shown = seen
            yield dump
        time.sleep(_WATCH_SECONDS)


def _print(dump: Dump) -> None:
    for text, style in _lines(dump):
        show(text, style)


def _page(dump: Dump) -> "Styled":
    from rich.text import Text as Styled

    return Styled("\n").join(styled(text, style) for text, style in _lines(dump))


def _lines(dump: Dump) -> Iterator[tuple[str, str]]:
    language, url = terminal_language(), dump["dashboard_url"]
    yield tr(f"Running: {url}", f"稼働中: {url}") if url else tr("Not running", "停止中"), "bold"
    if source := dump["input"]:
        yield tr("Input: ", "入力: ") + f"{source['name']}, {source['state']}", ""
    if dump["paused"]:
        yield (
            tr(
                "Paused; `jarvis resume` opens the microphone.",
                "一時停止中です。`jarvis resume` でマイクを開きます。",
            ),
            "yellow",
        )
    for line, machine in ((mode_line(dump), dump["mode"]), (budget_line(dump), dump["budget"])):
        yield line, ""
        yield _next_line(machine), "dim"
    if meeting := dump.get("meeting"):
        yield tr("Meeting: ", "会議: ") + f"#{meeting['id']} {meeting['title']}", ""
    for timer in dump.get("timers", ()):
        yield _timer_line(timer, dump), ""
    if recall := dump.get("recall"):
        yield _recall_line(recall), "yellow" if recall["why"] == "failed" else ""
    for error in dump["rules"]["errors"]:
        yield f"{error['file']}:{error['line']}: {error['cause'][language]}", "red"
    for text in (
        *dump["rules"]["warnings"],
        *(item["text"] for key in ("alerts", "notices", "pending") for item in dump[key]),
    ):
        yield f"! {text[language]}", "yellow"
    yield from _fire_lines(dump["fires"][-_RECENT_FIRES:])


def _fire_lines(fires: list[Dump]) -> Iterator[tuple[str, str]]:
    language = terminal_language()
    for fire in fires:
        yield fire_line(fire), STATE_STYLES.get(fire["state"], "")
        if (
            detail := fire["problem"]["text"][language]
            if fire["problem"]
            else " ".join(fire["answer"].split())[:_ANSWER_CHARACTERS]
        ):
            yield indented(detail, 2), ""
    if fires and fires[-1]["next"]:
        yield _next_line(fires[-1]), "dim"


def _next_line(machine: Dump) -> str:
    return tr("  next: ", "  次: ") + ", ".join(
        f"{step['trigger']} → {step['to']}" for step in machine["next"]
    )


def _timer_line(timer: Dump, dump: Dump) -> str:
    due = datetime.fromisoformat(timer["due"])
    when = f"{due:%H:%M:%S}" if due.date().isoformat() == dump["day"] else f"{due:%Y-%m-%d %H:%M}"
    if due <= datetime.fromisoformat(dump["now"]):
        when += tr(" (overdue; it rings when Jarvis starts)", "（時間を過ぎています。起動すると鳴ります）")
    return tr("Timer: ", "タイマー: ") + f"#{timer['id']} {when} {timer['text']}".rstrip()


def _recall_line(recall: Dump) -> str:
    line, waiting = (
        tr("Recall: ", "発話の検索: ") + str(recall["text"][terminal_language()]),
        recall["waiting"],
    )
    if waiting and recall["by"] == "meaning":
        line += tr(f" Lines still to index: {waiting:,}.", f"索引待ちは {waiting:,} 行です。")
    return line


def mode_line(dump: Dump) -> str:
    mode = dump["mode"]
    line = tr("Mode: ", "モード: ") + str(mode["state"])
    if not mode["expires_at"]:
        return line
    until = datetime.fromisoformat(mode["expires_at"])
    hours, minutes = divmod(math.ceil((until - datetime.fromisoformat(dump["now"])).total_seconds() / 60), 60)
    return line + tr(
        f", {hours}:{minutes:02} left, until {until:%H:%M}",
        f"、残り {hours}:{minutes:02}（{until:%H:%M} まで）",
    )


def budget_line(dump: Dump) -> str:
    budget = dump["budget"]
    figures, calls = f"{budget['state']}, {budget['spent']:,} / {budget['cap']:,}", budget["calls_left"]
    account = tr(" (dry run)", "（ドライラン）") if budget["account"] == "dry_run" else ""
    return (
        tr(
            f"Budget: {figures} tokens, about {counted(calls, 'call')} left",
            f"予算: {figures} トークン、残り約 {calls:,} 回",
        )
        + account
    )


def fire_line(fire: Dump) -> str:
    when = f"{datetime.fromisoformat(fire['ts']):%H:%M:%S}"
    return f"#{fire['id']} {when} {fire['label'][terminal_language()]}: {fire['request'] or fire['text']}"
