"""Jarvis's rules beside a literal wake-word filter, on the same text.

    python -m benchmarks.hearing [DATA]

DATA may hold `lines.jsonl`, `spoken/clips.jsonl` and `real/`. What it lacks is left out.
"""

import argparse
import re
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from benchmarks.report import Rows, report
from jarvis_fsm.hearing import Judge
from jarvis_fsm.hearing.examples import label
from jarvis_fsm.hearing.score import score
from jarvis_fsm.settings.labelled import read_labelled
from jarvis_fsm.settings.load import default_settings

Labeller = Callable[[str], str]

OWN_LINES = Path(__file__).parent.parent / "tests/data/lines.jsonl"
CONVERSATIONS = ("ami.ja.txt", "ami.en.txt", "asdc.ja.txt")


def literal(text: str) -> str:
    """The specification word for word: three spellings, five NG forms, and keywords anywhere in the line."""
    if re.search("ジャービス誤反応|ジャービス違う|違う|呼んでない|黙ってて|いや今のじゃない", text):
        return "retract"
    name = re.search("ジャービス|ジャーヴィス|Jarvis", text)
    if name is None:
        return "ignore"
    after = text[name.end() :]
    for words, mode in (("会議モード", "meeting"), ("学習モード", "learning"), ("待機モード", "standby")):
        if after.lstrip("、 ").startswith(words):
            return f"mode:{mode}"
    is_mention = after.startswith(("って", "は", "みたい", "について", "ってさ"))
    return "ignore" if is_mention or not after.strip("、。,.?! ") else "fire"


def labelled(paths: dict[str, Path], labellers: dict[str, Labeller]) -> Rows:
    rows = {}
    for name, path in paths.items():
        lines = read_labelled(path)
        for who, labeller in labellers.items():
            rates = score((line.expect, labeller(line.text)) for line in lines)
            rows[f"{name}, {who}"] = {rate.title.en: rate for rate in rates[:4]}
    return rows


def requests(folder: Path, labellers: dict[str, Labeller]) -> Iterator[tuple[str, dict[str, object]]]:
    for language, name, comma, space in (("ja", "ジャービス", "、", ""), ("en", "Jarvis", ", ", " ")):
        lines = (folder / f"requests.{language}.txt").read_text(encoding="utf-8").splitlines()
        forms = {
            "Name, comma, request": [name + comma + line for line in lines],
            "Name, request": [name + space + line for line in lines],
            "Request, comma, name": [line.rstrip("。.?？ ") + comma + name for line in lines],
        }
        for who, labeller in labellers.items():
            rates = {
                form: score(("fire", labeller(text)) for text in texts)[0] for form, texts in forms.items()
            }
            yield f"{language}, {who}", dict(rates)


def conversation(lines: Sequence[str], labeller: Labeller) -> dict[str, object]:
    began = time.process_time()
    labels = [labeller(line) for line in lines]
    seconds = time.process_time() - began
    return {
        "Lines": len(lines),
        "Fires": labels.count("fire") + labels.count("await"),
        "Retractions": labels.count("retract"),
        "Lines a second": round(len(lines) / seconds),
    }


def growth(labeller: Labeller) -> Rows:
    """Ten times the length should take about ten times as long."""
    pieces = {
        "Ordinary talk": lambda index: f"来週の{index}件目の見積もりは少し高いと思います。",
        "Nothing but mentions": lambda index: f"ジャービスは{index}って言って",
        "Nothing but filler": lambda index: ("えーと", "あの", "ねえ", "その")[index * index % 7 % 4],
    }
    rows = {}
    for name, piece in pieces.items():
        texts = ["".join(map(piece, range(count))) + "ジャービス、まとめて" for count in (200, 2000)]
        short, long = (min(_seconds(labeller, text) for _ in range(5)) for text in texts)
        rows[name] = {"Length": f"{len(texts[1]) / len(texts[0]):.1f}x", "Time": f"{long / short:.1f}x"}
    return rows


def _seconds(labeller: Labeller, text: str) -> float:
    began = time.process_time()
    labeller(text)
    return time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path)
    data = parser.parse_args().data
    judge = Judge(default_settings().rules)
    labellers: dict[str, Labeller] = {"Jarvis": lambda text: label(judge(text)), "literal": literal}
    paths = {"Test lines": OWN_LINES}
    if data:
        paths |= {"Hard lines": data / "lines.jsonl", "Whisper's text": data / "spoken/clips.jsonl"}
    tables = {
        "Labelled lines": labelled({name: path for name, path in paths.items() if path.exists()}, labellers)
    }
    if data and (real := data / "real").is_dir():
        talk = [
            line for name in CONVERSATIONS for line in (real / name).read_text(encoding="utf-8").splitlines()
        ]
        tables["Real requests"] = dict(requests(real, labellers))
        tables["Real conversation"] = {
            who: conversation(talk, labeller) for who, labeller in labellers.items()
        }
    tables["A longer line"] = growth(labellers["Jarvis"])
    report(tables)


if __name__ == "__main__":
    main()
