"""How long a call waits for its prompt in a year of talk, and how much recall by meaning adds to the daemon.

    python -m benchmarks.year DATA [--keep FOLDER]

DATA holds `real/ami.{ja,en}.txt`, `real/asdc.ja.txt` and `real/requests.{ja,en}.txt`. The year is 250 working days
of three meetings, with lines three to eight seconds apart. Its texts repeat, and each is encoded once.
It exits 1 if a target is missed.
"""

import argparse
import gc
import json
import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import cycle
from pathlib import Path

import numpy as np
import psutil

from benchmarks.report import report
from jarvis_fsm.core import events
from jarvis_fsm.core.effects import StartAgent
from jarvis_fsm.core.orchestrator import Orchestrator
from jarvis_fsm.core.warming import warm_up
from jarvis_fsm.meaning.at_once import encoder_now, index_now
from jarvis_fsm.meaning.vectors import to_blobs
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.ledger import SavedState
from jarvis_fsm.model.states import Account, Mode
from jarvis_fsm.model.talk import Line, Utterance
from jarvis_fsm.model.verdict import Kind
from jarvis_fsm.settings.load import default_settings
from jarvis_fsm.store.database import open_for_writing
from jarvis_fsm.store.store import Store
from tests.support.install import Install, eventually
from tests.support.room import changed

DAYS, MEETINGS_A_DAY, LINES_A_MEETING = 250, 3, 500
TEXTS_FROM_EACH = 1500
SPEAKERS = ("田中", "佐藤", "鈴木", "Alex")
MOST_MS, MOST_MB = 150, 300
FACTS = (Path(__file__).parent / "facts.jsonl").read_text(encoding="utf-8").splitlines()
ABOUT_THE_TALK = [
    "リモコンのボタンの色はどう決めたっけ",
    "ホテルの料金はいくらだっけ",
    "前回の会議で電池について何と言っていた？",
    "先月、価格はいくらにすると言っていた？",
    "今年、音声認識の話は出た？",
    "ここまでを要約して",
    "What did we say about the production cost?",
    "Who wanted a rubber case last week?",
]


def lines_of(data: Path, name: str) -> list[str]:
    return (data / "real" / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def meeting_ends(now: datetime) -> Iterator[datetime]:
    """Oldest first: five days on and two off, with a meeting every three hours. The last is going on `now`."""
    for day in reversed(range(DAYS)):
        for meeting in reversed(range(MEETINGS_A_DAY)):
            yield now - timedelta(days=day + day // 5 * 2, hours=3 * meeting)


def fill(store: Store, data: Path) -> None:
    texts = [
        text for name in ("ami.ja", "asdc.ja", "ami.en") for text in lines_of(data, name)[:TEXTS_FROM_EACH]
    ]
    encoder, chance, talk, last_id = encoder_now(), random.Random(0), cycle(texts), 0
    vectors = dict(zip(texts, to_blobs(encoder.encode(texts)), strict=True))
    store.vectors.use_model(encoder.identity)
    for end in meeting_ends(datetime.now(UTC)):
        gaps = [timedelta(seconds=chance.uniform(3, 8)) for _ in range(LINES_A_MEETING)]
        at, lines = end - sum(gaps, timedelta()), []
        for gap in gaps:
            said = Utterance(next(talk), at, at + gap * 0.8, "bench", speaker=chance.choice(SPEAKERS))
            lines.append(Line(last_id := last_id + 1, said, Kind.IGNORE, ""))
            at += gap
        store.commit([*lines, SavedState(last_line_id=last_id)])
        store.vectors.add({line.id: vectors[line.utterance.text] for line in lines})


class Stopwatch:
    """Stands in for an object, and adds up the time in each of its methods."""

    def __init__(self, timed: object) -> None:
        self._timed, self.seconds = timed, Counter[str]()

    def __getattr__(self, name: str) -> Callable[..., object]:
        def method(*arguments: object, **keywords: object) -> object:
            began = time.perf_counter()
            result = getattr(self._timed, name)(*arguments, **keywords)
            self.seconds[name] += time.perf_counter() - began
            return result

        return method


def call(settings: Settings, store: Store, mode: Mode, request: str) -> tuple[float, float, bool]:
    """The seconds and the CPU seconds from a call to its prompt, and whether there was one. Nothing is stored."""
    now = store.latest_lines(1)[0].utterance.end + timedelta(seconds=1)
    orchestrator = Orchestrator(settings, store, now)
    heard = events.Heard(Utterance("はい", now, now, "bench"))  # a daemon has judged lines before any call
    for event in (events.Started(Account.DRY_RUN), events.ChooseMode(mode), heard):
        orchestrator.handle(event, now)
    began, cpu = time.perf_counter(), time.process_time()
    effects = orchestrator.handle(events.Typed(request), now)
    seconds = time.perf_counter() - began, time.process_time() - cpu
    return *seconds, any(isinstance(effect, StartAgent) for effect in effects)


def speed(settings: Settings, store: Store, requests: list[str]) -> tuple[dict, dict]:
    """The times of calls, and the share of each method of the index. The first to need the request's vector pays for it."""
    index_now(store, settings.rules.requests.meaning_examples)
    warm_up(settings.rules)
    gc.freeze()  # both as `jarvis run` does when it starts
    watch, rows = Stopwatch(store.meanings), {}
    for mode in (Mode.MEETING, Mode.STANDBY):
        for way, meanings in (("with meaning", watch), ("by words", None)):
            store.meanings = meanings
            seconds, cpu, asked = np.array([call(settings, store, mode, request) for request in requests]).T
            rows[f"{mode}, {way}"] = {
                "Median ms": round(np.median(seconds) * 1000),
                "95th percentile ms": round(np.percentile(seconds, 95) * 1000),
                "95th percentile CPU ms": round(np.percentile(cpu, 95) * 1000),
                "Calls with a prompt": f"{asked.sum():.0f}/{len(asked)}",
            }
    calls = 2 * len(requests)
    return rows, {
        name: {"Mean ms a call": round(total * 1000 / calls, 1)} for name, total in watch.seconds.items()
    }


def daemon(jarvis: Install, requests: list[str], *, meaning: bool) -> dict[str, float]:
    """A real daemon's largest resident size over these calls."""
    jarvis.configure(privacy={"keep_days": None}, meaning={"enabled": meaning})
    running = jarvis.start("--dry-run", "--mode", "meeting")
    process, began = psutil.Process(running.process.pid), time.perf_counter()
    eventually(lambda: jarvis.state()["recall"]["why"] != "loading", 120)
    assert (jarvis.state()["recall"]["by"] == "meaning") == meaning
    ready, sizes = time.perf_counter() - began, []
    for request in requests:
        jarvis.say(f"ジャービス、{request}")
        eventually(lambda: not jarvis.state()["recall"]["waiting"])
        sizes.append(process.memory_info().rss)
    running.stop()
    return {"MB": round(max(sizes) / 1e6), "Seconds until recall is ready": round(ready, 1)}


def measure(data: Path, folder: Path, year: Path) -> bool:
    settings = changed(default_settings(), "config.privacy.keep_days", None)
    requests = [json.loads(fact)["question"] for fact in FACTS] + ABOUT_THE_TALK
    requests += lines_of(data, "requests.ja")[:10] + lines_of(data, "requests.en")[:10]
    with Install(folder) as jarvis:
        jarvis.use_shared_models()
        jarvis.home.make_private()
        shutil.copy(year, jarvis.home.database)  # the daemons add their calls to it
        with closing(Store(open_for_writing(jarvis.home.database))) as store:
            calls, methods = speed(settings, store, requests)
        sizes = {
            way: daemon(jarvis, requests, meaning=way == "with meaning")
            for way in ("by words", "with meaning")
        }
    growth = sizes["with meaning"]["MB"] - sizes["by words"]["MB"]
    report(
        {
            f"A call in {DAYS * MEETINGS_A_DAY * LINES_A_MEETING:,} lines": calls,
            "Of which in the index": methods,
            "The daemon": sizes | {"Growth": {"MB": growth}},
        }
    )
    return growth <= MOST_MB and all(row["95th percentile ms"] <= MOST_MS for row in calls.values())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--keep", type=Path, help="an existing folder in which to build the year, or to find it built"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        year = (arguments.keep or Path(scratch)) / "year.db"
        if not year.exists():
            with closing(Store(open_for_writing(unfinished := Path(scratch, "unfinished.db")))) as store:
                fill(store, arguments.data)
            shutil.move(unfinished, year)
        sys.exit(0 if measure(arguments.data, Path(scratch), year) else 1)


if __name__ == "__main__":
    main()
