"""How the time of `jarvis import` grows with a transcript's length, and how long it keeps a running daemon waiting.

    python -m benchmarks.importing

Each figure is the median of three imports, each into a home of its own.
"""

import json
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import cycle, islice
from pathlib import Path

from benchmarks.report import report
from jarvis_fsm import Jarvis
from tests.support.install import Install

SIZES = (500, 5000, 50_000)
ROUNDS = 3
MEETINGS = Path(__file__).with_name("meetings")


def subtitles(count: int) -> str:
    """The benchmark meetings' lines, over and over, one each second and a half."""
    rows = [
        json.loads(row)
        for path in sorted(MEETINGS.glob("*.jsonl"))
        for row in path.read_text("utf-8").splitlines()
    ]
    said = islice(cycle(row for row in rows if "speaker" in row), count)
    cues = (
        f"{clock(1.5 * number)} --> {clock(1.5 * number + 1)}\n<v {row['speaker']}>{row['text']}\n"
        for number, row in enumerate(said)
    )
    return "\n".join(("WEBVTT\n", *cues))


def clock(seconds: float) -> str:
    return f"{timedelta(seconds=int(seconds))}.{int(seconds % 1 * 1000):03}".zfill(12)


def measure(text: str, *, running: bool) -> tuple[float, float]:
    """The seconds that the import takes, and the longest that the daemon takes to answer meanwhile."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Install(Path(folder)) as install,
        ThreadPoolExecutor(1) as pool,
    ):
        (path := install.folder / "talk.vtt").write_text(text, encoding="utf-8")
        jarvis = Jarvis(install.home)
        install.start("--dry-run") if running else jarvis.state()
        began, longest = time.perf_counter(), 0.0
        work = pool.submit(install, "import", path)
        while running and not work.done():
            asked = time.perf_counter()
            install.state()
            longest = max(longest, time.perf_counter() - asked)
            time.sleep(0.02)
        work.result()
        return time.perf_counter() - began, longest


def main() -> None:
    rows, before = {}, None
    for size in SIZES:
        text = subtitles(size)
        alone = statistics.median(measure(text, running=False)[0] for _ in range(ROUNDS))
        waited = statistics.median(measure(text, running=True)[1] for _ in range(ROUNDS))
        rows[f"{size:,} lines"] = {
            "Seconds": round(alone, 2),
            "Against a tenth of the lines": round(alone / before, 1) if before else "",
            "Longest wait for the daemon": round(waited, 2),
        }
        before = alone
    report({"Import": rows})


if __name__ == "__main__":
    main()
