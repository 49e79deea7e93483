"""How long a busy day takes to open, and what a stalled tab costs the daemon. Needs chromium on the PATH.

python -m benchmarks.dashboard
"""

import shutil
import socket
import statistics
import tempfile
import time
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.report import report
from jarvis_fsm.api.address import Address
from jarvis_fsm.api.engine import Engine
from jarvis_fsm.core import events
from jarvis_fsm.core.effects import StartAgent
from jarvis_fsm.model.answer import Outcome, Usage
from jarvis_fsm.model.states import Account
from jarvis_fsm.model.talk import Utterance
from jarvis_fsm.settings.load import default_settings
from jarvis_fsm.store.database import open_for_writing
from jarvis_fsm.store.store import Store
from tests.support.install import Install

LINES, CARDS, RUNS = 10_000, 500, 7
ANSWER = "{}件目の結論は**B案**です。\n\n- 費用が2割安い\n- 納期は同じ\n- 保守は自社でできる"
PAINTED = (
    "() => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
)


def fill_the_day(jarvis: Install) -> None:
    jarvis.home.make_private()
    connection, now = open_for_writing(jarvis.home.database), datetime.now(UTC)
    connection.execute("PRAGMA synchronous = OFF")
    with closing(Store(connection)) as store:
        engine = Engine(default_settings(), store, now)
        engine.apply(events.Started(Account.LIVE), now)
        for index in range(LINES):
            is_call = index % (LINES // CARDS) == 0
            text = (
                f"ジャービス、{index}件目をまとめて"
                if is_call
                else f"{index}件目の見積もりについては、来週もう一度相談しましょう。"
            )
            for effect in engine.apply(events.Heard(Utterance(text, now, now, "benchmark")), now):
                if isinstance(effect, StartAgent):
                    engine.apply(
                        events.AgentFinished(effect.fire_id, Outcome(ANSWER.format(index), Usage(10))), now
                    )


def open_seconds(browser: Browser, url: str, cards: int) -> float:
    """From navigation to the first paint with every card and the end of the transcript, in a fresh profile."""
    with closing(browser.new_page()) as page:
        page.goto(url, wait_until="commit")
        ready = (
            f"document.querySelectorAll('.card').length == {cards} && document.querySelector('#day option')"
        )
        lines = f"document.querySelectorAll('#lines li').length >= {min(cards, 1)}"
        page.wait_for_function(f"() => {ready} && {lines}")
        return page.evaluate(PAINTED) / 1000


def seconds_per_line(jarvis: Install) -> float:
    began = time.perf_counter()
    for index in range(300):
        jarvis.say(f"{index}: " + "長い発言が続きます、" * 50 + str(index) * 500)
    return (time.perf_counter() - began) / 300


def stalled_tab(address: Address) -> socket.socket:
    tab = socket.socket()
    tab.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    tab.connect(("127.0.0.1", address.port))
    tab.sendall(f"GET /api/events?token={address.token} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    return tab


def main() -> None:
    with ExitStack() as stack:
        empty, busy = (
            stack.enter_context(Install(Path(stack.enter_context(tempfile.TemporaryDirectory()))))
            for _ in "12"
        )
        browser = stack.enter_context(sync_playwright()).chromium.launch(
            executable_path=shutil.which("chromium")
        )
        fill_the_day(busy)
        opening = {}
        for name, jarvis, cards in (
            ("An empty day", empty, 0),
            (f"{LINES:,} lines and {CARDS} cards", busy, CARDS),
        ):
            jarvis.start("--dry-run")
            times = [open_seconds(browser, Address.find(jarvis.home).url, cards) for _ in range(RUNS)]
            opening[name] = {"Median s": round(statistics.median(times), 2), "Worst s": round(max(times), 2)}
        alone, stalled = [], []
        for _ in range(3):
            alone.append(seconds_per_line(empty))
            with stalled_tab(Address.find(empty.home)):
                stalled.append(seconds_per_line(empty))
        base = min(alone)
        rows = {"No tab": base, "A tab that reads nothing": min(stalled)}
        hearing = {
            name: {"ms": round(seconds * 1000, 2), "Ratio": round(seconds / base, 2)}
            for name, seconds in rows.items()
        }
    report({"Opening the page": opening, "Taking in a line": hearing})


if __name__ == "__main__":
    main()
