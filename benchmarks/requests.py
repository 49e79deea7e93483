"""How well a request that needs the whole meeting is told from one that does not, by words alone and with meaning.

    python -m benchmarks.requests [DATA]

The requests in `requests.jsonl` are model-written and model-labelled. Rules are tuned on the development part only.
DATA holds `real/requests.{ja,en}.txt` and `real/qmsum/`, none of whose requests needs a whole meeting.
"""

import argparse
import json
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from benchmarks.report import report
from jarvis_fsm.core.recall.breadth import is_about_whole_meeting
from jarvis_fsm.hearing.request import parse_request
from jarvis_fsm.meaning.at_once import index_now
from jarvis_fsm.settings.load import default_settings
from jarvis_fsm.store.database import open_scratch
from jarvis_fsm.store.store import Store

KINDS = {"whole": "Whole meeting", "single": "One fact or topic", "general": "Not about the talk"}


def lines_of(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def labelled_requests() -> dict[str, list[str]]:
    groups = defaultdict(list)
    for case in map(json.loads, lines_of(Path(__file__).with_suffix(".jsonl"))):
        groups[f"{KINDS[case['kind']]}, {case['part']}"].append(case["text"])
    return dict(sorted(groups.items(), reverse=True))


def real_requests(real: Path) -> dict[str, list[str]]:
    rows = [json.loads(line) for path in sorted(real.glob("qmsum/*.jsonl")) for line in lines_of(path)]
    return {
        "Real requests to assistants": [
            line for path in real.glob("requests.*.txt") for line in lines_of(path)
        ],
        "QMSum's questions on one topic": [row["question"] for row in rows if "question" in row],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?")
    data, rules = parser.parse_args().data, default_settings().rules
    groups = labelled_requests() | (real_requests(data / "real") if data else {})
    with closing(Store(open_scratch())) as store:
        index_now(store, [text for examples in rules.requests.meaning_examples for text in examples])
        rows = {}
        for name, texts in groups.items():
            requests = [parse_request(text, rules) for text in texts]
            rows[name] = {"Requests": len(requests)} | {
                way: sum(is_about_whole_meeting(request, rules, meanings) for request in requests)
                for way, meanings in {"By words": None, "With meaning": store.meanings}.items()
            }
    report({"Taken as whole-meeting requests": rows})


if __name__ == "__main__":
    main()
