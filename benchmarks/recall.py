"""How often a planted fact reaches the prompt, and how long a lookup takes in a year of talk.

    python -m benchmarks.recall DATA

DATA holds `real/ami.{ja,en}.txt`, `real/requests.{ja,en}.txt` and `real/asdc.ja.txt`. The facts are model-written.
"""

import argparse
import json
import random
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from benchmarks.report import report
from jarvis_fsm.api.queries import Search
from jarvis_fsm.core import events
from jarvis_fsm.core.effects import StartAgent
from jarvis_fsm.core.orchestrator import Orchestrator
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.ledger import SavedState
from jarvis_fsm.model.states import Account
from jarvis_fsm.model.talk import Line, Utterance
from jarvis_fsm.model.verdict import Kind
from jarvis_fsm.settings.load import default_settings
from jarvis_fsm.store.database import open_for_writing, open_scratch
from jarvis_fsm.store.store import Store
from tests.support.room import changed

FACTS = [
    json.loads(line)
    for line in (Path(__file__).parent / "facts.jsonl").read_text(encoding="utf-8").splitlines()
]
NOW = datetime.now(UTC)
YEAR_OF_LINES = 250 * 1500
CASES = {
    "Shares a key word": ("fact", "question"),
    "Its key word was misspelt": ("misspelt", "question"),
    "Shares none": ("fact", "other_words"),
}


def fill(store: Store, texts: Iterable[str], count: int, seconds_apart: float) -> None:
    first = NOW - timedelta(seconds=count * seconds_apart)
    times = (first + timedelta(seconds=index * seconds_apart) for index in range(count))
    said = (Utterance(text, at, at, "bench") for text, at in zip(texts, times, strict=False))
    store.commit(Line(number, utterance, Kind.IGNORE, "") for number, utterance in enumerate(said, 1))
    store.commit([SavedState(last_line_id=count)])


def ask(settings: Settings, store: Store, request: str) -> tuple[str, float]:
    """The prompt, and the seconds from the call to it. Nothing is stored, so no question helps another."""
    orchestrator = Orchestrator(settings, store, NOW)
    orchestrator.handle(events.Started(Account.DRY_RUN), NOW)
    began = time.perf_counter()
    effects = orchestrator.handle(events.Typed(request), NOW)
    seconds = time.perf_counter() - began
    return next((effect.question.prompt for effect in effects if isinstance(effect, StartAgent)), ""), seconds


def reach(settings: Settings, data: Path) -> dict[str, dict[str, str]]:
    ways = {"Jarvis": settings, "Last 400 characters": changed(settings, "rules.recall.scope", "off")}
    tally = defaultdict(lambda: defaultdict(list))
    for language in ("ja", "en"):
        facts = [fact for fact in FACTS if fact["fact"].isascii() == (language == "en")]
        for case, (said, asked) in CASES.items():
            talk, chance = lines_of(data, f"ami.{language}"), random.Random(0)
            for fact in facts:
                talk.insert(chance.randrange(len(talk)), fact[said])
            with closing(Store(open_scratch())) as store:
                fill(store, talk, len(talk), 4)
                for way, chosen in ways.items():
                    tally[case][way] += [fact[said] in ask(chosen, store, fact[asked])[0] for fact in facts]
                if said == "misspelt":
                    unrelated = (
                        ask(settings, store, request)[0]
                        for request in lines_of(data, f"requests.{language}")[:200]
                    )
                    tally["Unrelated requests given a passage"]["Jarvis"] += [
                        "<recalled>" in prompt for prompt in unrelated
                    ]
    return {
        case: {way: f"{sum(hits)}/{len(hits)}" for way, hits in row.items()} for case, row in tally.items()
    }


def speed(settings: Settings, data: Path) -> dict[str, dict[str, str]]:
    talk = [text for name in ("ami.ja", "asdc.ja", "ami.en") for text in lines_of(data, name)]
    questions = [fact["question"] for fact in FACTS] + [
        "リモコンのボタンの色はどう決めたっけ",
        "ホテルの料金はいくらだっけ",
    ] * 5
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Store(open_for_writing(path := Path(folder, "year.db")))) as store,
    ):
        fill(store, islice(cycle(talk), YEAR_OF_LINES), YEAR_OF_LINES, 365 * 86400 / YEAR_OF_LINES)

        def search(word: str) -> float:
            began = time.perf_counter()
            Search(word).read_file(path, settings)
            return time.perf_counter() - began

        off = changed(settings, "rules.recall.scope", "off")
        timings = {
            "A call, to its prompt": [ask(settings, store, question)[1] for question in questions],
            "The same without recall": [ask(off, store, question)[1] for question in questions],
            "A search": [
                search(word)
                for word in ("予算", "ホテル", "リモコン ボタン", "です", "remote", "存在しない言葉") * 5
            ],
        }
    return {
        name: {
            "Median ms": f"{np.median(all_) * 1000:.1f}",
            "95th percentile ms": f"{np.percentile(all_, 95) * 1000:.1f}",
        }
        for name, all_ in timings.items()
    }


def lines_of(data: Path, name: str) -> list[str]:
    return (data / "real" / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    data, settings = parser.parse_args().data, changed(default_settings(), "config.privacy.keep_days", None)
    report(
        {"Reaches the prompt": reach(settings, data), f"In {YEAR_OF_LINES:,} lines": speed(settings, data)}
    )


if __name__ == "__main__":
    main()
