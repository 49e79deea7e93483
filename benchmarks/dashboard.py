"""How long a busy day and past meetings take to open, and what a stalled tab costs the daemon. Needs chromium on the PATH.

python -m benchmarks.dashboard
"""

import shutil
import socket
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from playwright.sync_api import Browser, sync_playwright

from benchmarks.report import Rows, report
from jarvis_fsm.api.address import Address
from jarvis_fsm.api.engine import Engine
from jarvis_fsm.core import events
from jarvis_fsm.core.effects import StartAgent
from jarvis_fsm.model.answer import Outcome, Usage
from jarvis_fsm.model.states import Account, Mode
from jarvis_fsm.model.talk import Utterance
from jarvis_fsm.settings.load import load_settings
from jarvis_fsm.store.database import open_for_writing
from jarvis_fsm.store.store import Store
from tests.support.install import Install

LINES, CARDS, RUNS = 10_000, 500, 7
PACE = timedelta(seconds=3)  # of a meeting's lines
# Oldest first. Those past the list's first page are short, to be quick to store, and the last is three hours long.
LINES_OF_MEETINGS = [10] * 950 + [600] * 49 + [3600]
MEETINGS, LONG_MEETING_CARDS = len(LINES_OF_MEETINGS), 30
ANSWER = "結論は**B案**です。\n\n- 費用が2割安い\n- 納期は同じ\n- 保守は自社でできる"
MINUTES = "# 見積もりの相談\n\n## 決定事項\n{}\n## タスク\n{}".format(
    "".join(f"- {index}件目はB案にする (10:{index:02})。\n" for index in range(5)),
    "".join(f"- 佐藤: {index}件目の見積もりを送る（金曜まで）\n" for index in range(5)),
)
PAINTED = (
    "() => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
)


def remark(index: int) -> str:
    return f"{index}件目の見積もりについては、来週もう一度相談しましょう。"


@contextmanager
def engine_of(jarvis: Install, now: datetime) -> Iterator[Engine]:
    jarvis.home.make_private()
    jarvis.configure(privacy={"keep_days": None})
    connection = open_for_writing(jarvis.home.database)
    connection.execute("PRAGMA synchronous = OFF")
    with closing(Store(connection)) as store:
        engine = Engine(load_settings(jarvis.home).settings, store, now)
        engine.apply(events.Started(Account.LIVE), now)
        yield engine


def apply(engine: Engine, event: events.Event, now: datetime, reply: str = ANSWER) -> None:
    """Whatever it asks an agent gets `reply` at once."""
    for effect in engine.apply(event, now):
        if isinstance(effect, StartAgent):
            apply(
                engine,
                events.AgentFinished(effect.fire_id, Outcome(reply, Usage(10)), effect.run),
                now,
                reply,
            )


def fill_the_day(jarvis: Install) -> None:
    now = datetime.now(UTC)
    with engine_of(jarvis, now) as engine:
        for index in range(LINES):
            text = remark(index) if index % (LINES // CARDS) else f"ジャービス、{index}件目をまとめて"
            apply(engine, events.Heard(Utterance(text, now, now, "benchmark")), now)


def fill_the_past(jarvis: Install) -> None:
    """A meeting a day until yesterday, each written up that evening. The last has also been asked about."""
    start = datetime.now(ZoneInfo(jarvis.env["TZ"])).replace(hour=10, minute=0) - timedelta(days=MEETINGS + 1)
    with engine_of(jarvis, start) as engine:
        for meeting, lines in enumerate(LINES_OF_MEETINGS, 1):
            start += timedelta(days=1)
            talk = tuple(
                Utterance(
                    remark(n), start + n * PACE, start + (n + 1) * PACE, "benchmark", speaker=f"話者{n % 4}"
                )
                for n in range(lines)
            )
            evening = start.replace(hour=18)
            apply(engine, events.ImportMeeting(talk, start, "benchmark", str(meeting)), evening)
            apply(engine, events.ChooseMode(Mode.MEETING), evening)  # for its larger budget
            apply(engine, events.WriteMinutes(meeting=meeting), evening, MINUTES)
        for index in range(LONG_MEETING_CARDS):
            apply(engine, events.Typed(f"{index}件目の結論は？", meeting=MEETINGS), evening)


def open_seconds(browser: Browser, url: str, content: dict[str, int]) -> float:
    """From navigation to the first paint with so many of each selector, in a fresh profile."""
    ready = " && ".join(
        f"document.querySelectorAll('{what}').length == {count}" for what, count in content.items()
    )
    with closing(browser.new_page()) as page:
        page.goto(url, wait_until="commit")
        page.wait_for_function(f"() => {ready}")
        return page.evaluate(PAINTED) / 1000


def opening_times(browser: Browser, empty: Install, busy: Install, past: Install) -> Rows:
    """The pages take turns, so that a change in the machine's load falls on them all."""
    meeting = {
        "#meeting-lines li": 200,
        "#meeting-view .card": LONG_MEETING_CARDS + 1,
        "#meeting-tasks li": 5,
    }
    pages = {
        "An empty day": (empty, "", {"#day option": 1}),
        f"A day of {LINES:,} lines and {CARDS} cards": (busy, "", {".card": CARDS, "#lines li": 200}),
        f"The list of {MEETINGS:,} meetings": (past, "#meetings", {"#meeting-list li": 50}),
        "A three-hour meeting": (past, f"#meeting?id={MEETINGS}", meeting),
    }
    times: dict[str, list[float]] = {name: [] for name in pages}
    for _ in range(RUNS):
        for name, (jarvis, place, content) in pages.items():
            times[name].append(open_seconds(browser, Address.find(jarvis.home).url + place, content))
    medians = {name: statistics.median(seconds) for name, seconds in times.items()}
    return {
        name: {"Median s": round(median, 2), "Ratio": round(median / medians["An empty day"], 2)}
        for name, median in medians.items()
    }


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
        empty, busy, past = (
            stack.enter_context(Install(Path(stack.enter_context(tempfile.TemporaryDirectory()))))
            for _ in range(3)
        )
        browser = stack.enter_context(sync_playwright()).chromium.launch(
            executable_path=shutil.which("chromium")
        )
        fill_the_day(busy)
        fill_the_past(past)
        for jarvis in (empty, busy, past):
            jarvis.start("--dry-run")
        opening = opening_times(browser, empty, busy, past)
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
