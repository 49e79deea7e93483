"""Thirty days of office hours in virtual time, on a real store with its exports.

    python -m benchmarks.soak

It compares the third day with the thirtieth, which has ten times the history, and then goes on past retention.
"""

import gc
import random
import statistics
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil

from benchmarks.report import report, timed
from jarvis_fsm.api.replay import VirtualRun
from jarvis_fsm.core import events
from jarvis_fsm.model.states import Account, Mode
from jarvis_fsm.model.talk import Utterance
from jarvis_fsm.settings.defaults import install_defaults
from jarvis_fsm.settings.load import default_settings
from jarvis_fsm.store.database import open_for_writing
from jarvis_fsm.store.store import Store
from tests.support.install import Install

LINES_A_DAY, CALLS_A_DAY = 1500, 15
MEASURED_DAYS = (3, 30, 33)
WORDS = "予算 顧客 納期 契約 採用 広告 検索 画面 売上 資料 品質 障害 見積 出張 研修".split()  # noqa: SIM905


def hold_a_day(run: VirtualRun, morning: datetime, chance: random.Random) -> float:
    """The median seconds for a line."""
    list(run.advance(morning))
    list(run.send(events.ChooseMode(Mode.MEETING)))
    seconds = []
    for index in range(LINES_A_DAY):
        at = morning + timedelta(seconds=6 * index)
        text = "{}の{}は{}までに{}件です".format(*chance.sample(WORDS, 3), chance.randrange(1000))
        if index % (LINES_A_DAY // CALLS_A_DAY) == 0:
            text = f"ジャービス、{chance.choice(WORDS)}について{index}字で教えて"
        began = time.perf_counter()
        list(run.hear(Utterance(text, at, at + timedelta(seconds=3), "soak")))
        seconds.append(time.perf_counter() - began)
    return statistics.median(seconds)


def best_of_five(work) -> float:
    return min(timed(work) for _ in range(5))


def commands(jarvis: Install, virtual_now: datetime) -> dict[str, float]:
    jarvis.shift_clock(seconds=(virtual_now - datetime.now(UTC)).total_seconds())
    return {
        "Start and stop s": best_of_five(
            lambda: jarvis("run", "--dry-run", "--port", 0, "--input", "none", "--exit-at-end")
        ),
        "jarvis state s": best_of_five(lambda: jarvis("state")),
    }


def main() -> None:
    settings, chance, rows = default_settings(), random.Random(0), {}
    first = settings.span_of(settings.day_of(datetime.now(UTC)))[0] + timedelta(hours=9)
    with tempfile.TemporaryDirectory() as folder, Install(Path(folder)) as jarvis:
        jarvis.env["TZ"] = str(settings.zone)
        install_defaults(jarvis.home)
        with closing(Store(open_for_writing(jarvis.home.database))) as store:
            run = VirtualRun(settings, store, first, jarvis.home)
            list(run.send(events.Started(Account.DRY_RUN)))
            for day in range(1, max(MEASURED_DAYS) + 1):
                line_seconds = hold_a_day(run, first + timedelta(day - 1), chance)
                if day in MEASURED_DAYS:
                    gc.collect()
                    rows[f"Day {day}"] = {
                        "Store MB": jarvis.home.database.stat().st_size / 1e6,
                        "Resident MB": psutil.Process().memory_info().rss / 1e6,
                        "A line ms": line_seconds * 1000,
                        **commands(jarvis, run.now),
                    }
    early, late = (rows[f"Day {day}"] for day in MEASURED_DAYS[:2])
    rows["Day 30 / day 3"] = {column: late[column] / early[column] for column in early}
    report(
        {
            "Soak": {
                name: {column: f"{value:.2f}" for column, value in row.items()} for name, row in rows.items()
            }
        }
    )


if __name__ == "__main__":
    main()
