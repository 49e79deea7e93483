"""How many questions about a meeting could be answered from what Jarvis sends, and at what cost.

    python -m benchmarks.answerable [DATA] [--words] [--verbose]

It plays the meetings in `benchmarks/meetings`, and those in `DATA/meetings` and `DATA/real/qmsum` if DATA is given.
A perfect reader stands in for the model: it repeats the labelled evidence that is in its prompt, and knows nothing else.
So each figure is a ceiling for a real model.
"""

import argparse
import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from statistics import mean, median

from benchmarks.report import report
from jarvis_fsm.core import events
from jarvis_fsm.core.effects import StartAgent
from jarvis_fsm.core.orchestrator import Orchestrator
from jarvis_fsm.core.recall.prompt import estimate_tokens
from jarvis_fsm.meaning.at_once import index_now
from jarvis_fsm.model.answer import Outcome
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.marker import NOT_IN_TALK
from jarvis_fsm.model.states import Account, Mode
from jarvis_fsm.testing import VirtualJarvis
from tests.support.room import START, tokyo_settings

OWN_MEETINGS = Path(__file__).parent / "meetings"
LONG_PERSONA = "\n".join(
    ["私は小さな会社を経営していて、結論から先に聞くのが好きです。"] * 90
)  # 2,700 characters
PLAIN_REQUESTS = 100  # of each language
NOTES_SHARE = 8  # notes are this many times shorter than their talk
SECONDS_PER_CHARACTER = 0.06  # of English speech, for meetings that have no times


class Listener(VirtualJarvis):
    """It hears each line at the line's own time, and indexes before a call as an idle daemon would have."""

    def __init__(self, settings: Settings, start: datetime, *, by_meaning: bool) -> None:
        self._now, self._by_meaning = start, by_meaning
        super().__init__(settings=settings)

    @property
    def now(self) -> datetime:
        return self._now

    def take(self, at: datetime, speaker: str, text: str) -> None:
        self._now = at
        self.hear(text, speaker=speaker)

    def index(self) -> None:
        if self._by_meaning:
            index_now(self.store, self.settings.rules.requests.meaning_examples)


@dataclass(frozen=True)
class Result:
    call: dict
    answered: bool
    runs: list[int]  # the tokens of each


class Reader:
    """Its notes keep the evidence for `whole` and `earlier` calls, and lose every other detail."""

    def __init__(self, lines: list[dict], settings: Settings) -> None:
        speakers = "|".join(map(re.escape, {line["speaker"] for line in lines}))
        self._label, self._rules = re.compile(f"({speakers}): "), settings.rules.modes.prompt
        self._noted = [
            need for line in lines if line.get("kind") in ("whole", "earlier") for need in line["needs"]
        ]
        self.needs: list[dict] = []
        self.runs: list[int] = []

    def __call__(self, prompt: str) -> Outcome:
        asked = "<request>" in prompt
        found = (need for need in (self.needs if asked else self._noted) if self.holds(prompt, need))
        reply = "\n".join(f"- {need.get('speaker', '?')}: {need['text']}" for need in found)
        if not asked:
            filler = "x" if prompt.count(" ") * 10 > len(prompt) else "話"
            reply = f"{reply}\n".ljust(len(prompt) // NOTES_SHARE, filler)
        reply = reply or NOT_IN_TALK
        return Outcome(reply, uncounted_input=True, uncounted_output=True)

    def holds(self, text: str, need: dict) -> bool:
        places = (found.start() for found in re.finditer(re.escape(need["text"]), text))
        return any(
            "speaker" not in need or self._label.findall(text[:at])[-1:] == [need["speaker"]] for at in places
        )


def play(meetings: list[list[dict]], settings: Settings, *, by_meaning: bool) -> Iterator[Result]:
    """The meetings of one team, in meeting mode."""
    reader = Reader([line for meeting in meetings for line in meeting], settings)
    with Listener(settings, datetime.fromisoformat(meetings[0][0]["ts"]), by_meaning=by_meaning) as jarvis:
        jarvis.agent = reader
        for meeting in meetings:
            for line in meeting:
                reader.needs, charged = line.get("needs", []), len(list(jarvis.store.charges_after(0)))
                if reader.needs:
                    jarvis.index()
                jarvis.take(datetime.fromisoformat(line["ts"]), line["speaker"], line["text"])
                if line is meeting[0]:
                    jarvis.send(events.ChooseMode(Mode.MEETING))
                if reader.needs:
                    answer = (
                        jarvis.fires[-1].answer
                        if jarvis.fires and jarvis.fires[-1].text == line["text"]
                        else ""
                    )
                    runs = [charge.usage.total for _, charge in jarvis.store.charges_after(charged)]
                    yield Result(line, all(reader.holds(answer, need) for need in reader.needs), runs)


def measure(folder: Path, settings: Settings, *, by_meaning: bool, verbose: bool) -> dict[str, str]:
    teams = defaultdict(list)
    for path in sorted(folder.glob("*.jsonl")):
        teams[path.stem.partition("-")[0]].append(rows_of(path))
    results = [
        result for meetings in teams.values() for result in play(meetings, settings, by_meaning=by_meaning)
    ]
    days: Counter[str] = Counter()
    for result in results:
        days[result.call["ts"][:10]] += sum(result.runs)
        if verbose and (not result.answered or len(result.runs) > 1):
            print(result.answered, result.call["kind"], result.runs, result.call["text"], file=sys.stderr)
    return {
        "Answerable": f"{sum(result.answered for result in results)}/{len(results)}",
        "In one run": f"{sum(result.answered and len(result.runs) == 1 for result in results)}",
        "Median call": f"{median(sum(result.runs) for result in results):,.0f}",
        "Largest run": f"{max(run for result in results for run in result.runs):,}",
        "Dearest day": f"{max(days.values()):,}",
    }


def marked_lines(folder: Path, settings: Settings, *, by_meaning: bool) -> dict[str, str]:
    """The share of the lines that people marked as relevant to a question that is in its first prompt."""
    shares, held, marked, costs = [], 0, 0, []
    for path in sorted(folder.glob("*.jsonl")):
        rows, at = rows_of(path), START
        lines = [row for row in rows if "text" in row]
        with Listener(settings, at, by_meaning=by_meaning) as jarvis:
            for line in lines:
                at += timedelta(seconds=1 + len(line["text"]) * SECONDS_PER_CHARACTER)
                jarvis.take(at, line["speaker"], line["text"])
            jarvis.index()
            for row in (row for row in rows if "question" in row):
                jarvis.send(events.ChooseMode(Mode.LEARNING))
                first = len(jarvis.prompts)
                jarvis.ask(row["question"])
                found = [lines[number]["text"] in jarvis.prompts[first] for number in row["relevant"]]
                shares.append(mean(found))
                held, marked = held + sum(found), marked + len(found)
                costs.append(estimate_tokens(jarvis.prompts[first], settings.rules.modes.prompt))
    return {
        "Mean of questions": f"{mean(shares):.0%} of {len(shares)}",
        "All lines": f"{held / marked:.0%} of {marked:,}",
        "Median prompt": f"{median(costs):,.0f}",
    }


def plain_requests(data: Path, settings: Settings, *, by_meaning: bool) -> dict[str, dict[str, str]]:
    """What requests that have nothing to do with the talk cost, at the end of a long meeting and on the day after."""
    costs = defaultdict(list)
    for language in ("ja", "en"):
        lines = [line for line in rows_of(OWN_MEETINGS / f"{language}-1.jsonl") if "needs" not in line]
        requests = (
            (data / f"real/requests.{language}.txt").read_text(encoding="utf-8").splitlines()[:PLAIN_REQUESTS]
        )
        with Listener(settings, datetime.fromisoformat(lines[0]["ts"]), by_meaning=by_meaning) as jarvis:
            for line in lines:
                jarvis.take(datetime.fromisoformat(line["ts"]), line["speaker"], line["text"])
            jarvis.index()
            for place, at in (
                ("In a long meeting", jarvis.now),
                ("In a quiet room", jarvis.now + timedelta(days=1)),
            ):
                costs[place] += [first_run_tokens(jarvis, request, at) for request in requests]
    return {
        place: {
            "Median": f"{median(tokens):,.0f}",
            "Under 1,500": f"{sum(one < 1500 for one in tokens)}/{len(tokens)}",
        }
        for place, tokens in costs.items()
    }


def first_run_tokens(jarvis: Listener, request: str, at: datetime) -> int:
    """With a typical answer. Nothing is stored, so no request adds to the next one's prompt."""
    orchestrator, rules = Orchestrator(jarvis.settings, jarvis.store, at), jarvis.settings.rules.modes.prompt
    orchestrator.handle(events.Started(Account.LIVE), at)
    effects = orchestrator.handle(events.Typed(request), at)
    sent = next((effect.question.whole for effect in effects if isinstance(effect, StartAgent)), "")
    return estimate_tokens(sent, rules) + rules.overhead_tokens + rules.typical_answer_tokens


def rows_of(path: Path) -> list[dict]:
    return [json.loads(row) for row in path.read_text(encoding="utf-8").splitlines() if row.strip()]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--words", action="store_true", help="without the model for recall by meaning")
    parser.add_argument(
        "--verbose", action="store_true", help="list the calls that failed or took several runs"
    )
    arguments, settings = parser.parse_args(), tokyo_settings()
    data, by_meaning = arguments.data, not arguments.words
    folders = {"Own": OWN_MEETINGS} | ({"DATA": data / "meetings"} if data else {})
    personas = {"": settings, ", long persona": replace(settings, persona=LONG_PERSONA)}
    tables = {
        "Labelled calls": {
            name + note: measure(folder, chosen, by_meaning=by_meaning, verbose=arguments.verbose)
            for name, folder in folders.items()
            for note, chosen in personas.items()
        }
    }
    if data:
        tables["Marked lines sent"] = {
            "QMSum": marked_lines(data / "real/qmsum", settings, by_meaning=by_meaning)
        }
        tables["Unrelated requests"] = plain_requests(data, settings, by_meaning=by_meaning)
    report(tables)


if __name__ == "__main__":
    main()
