"""How long Jarvis takes to start, against an earlier commit of this repository.

    python -m benchmarks.startup [--against COMMIT] [--rounds N]

Both versions run from compiled bytecode, in this environment, turn by turn. Each figure is the median CPU time of fresh processes.
"""

import argparse
import compileall
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from benchmarks.report import report

ROOT = Path(__file__).parent.parent
RULES, WORDS_EACH = 1000, 5
# Prints the CPU time of loading alone: every library that only loading needs is imported after the clock starts.
LOAD = f"""
import time
import jarvis_fsm.hearing, jarvis_fsm.model.config
from jarvis_fsm.system.home import Home
began = time.process_time()
from jarvis_fsm.settings.load import load
loaded = load(Home.from_environment())
print(time.process_time() - began)
assert not loaded.errors and len(loaded.settings.rules.ng.after) > {RULES}
"""


@dataclass(frozen=True)
class Version:
    code: Path
    home: Path

    def run(self, *arguments: str) -> str:
        environment = os.environ | {"JARVIS_HOME": str(self.home), "PYTHONPATH": str(self.code)}
        return subprocess.check_output(
            [sys.executable, *arguments], cwd=self.code, env=environment, text=True
        )

    def command_seconds(self, command: str = "state") -> float:
        before = children_seconds()
        self.run("-m", "jarvis_fsm", command)
        return children_seconds() - before

    def load_seconds(self) -> float:
        return float(self.run("-c", LOAD))

    def without_cache(self) -> "Version":
        shutil.rmtree(self.home / "cache", ignore_errors=True)
        return self

    def add_rules(self) -> None:
        """Each has five words of its own and an example."""
        words = (
            "派" + "".join(kana) for kana in product("かきくけこさしすせそたちつてとなにぬねの", repeat=3)
        )
        rules = [[next(words) for _ in range(WORDS_EACH)] for _ in range(RULES)]
        patterns = "".join(f"  - {{id: r{n}, words: [{', '.join(rule)}]}}\n" for n, rule in enumerate(rules))
        examples = "".join(f'  - {{text: "{{name}}{rule[0]}を教えて", expect: ignore}}\n' for rule in rules)
        path = self.home / "rules/ng.yaml"
        text = path.read_text(encoding="utf-8").replace("\nafter:\n", f"\nafter:\n{patterns}")
        path.write_text(text.replace("\nexamples:\n", f"\nexamples:\n{examples}"), encoding="utf-8")


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def unpack(commit: str, folder: Path) -> Path:
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", default="f8898ac")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        old = Version(unpack(options.against, Path(scratch, "old")), Path(scratch, "old-home"))
        new = Version(ROOT, Path(scratch, "new-home"))

        def compare(measure: Callable[[Version], float]) -> dict[str, float]:
            pairs = [(measure(old), measure(new)) for _ in range(options.rounds)]
            before, now = map(statistics.median, zip(*pairs, strict=True))
            return {"Before, s": round(before, 2), "Now, s": round(now, 2), "Ratio": round(now / before, 2)}

        for version in (old, new):
            compileall.compile_dir(version.code / "jarvis_fsm", quiet=1)
            version.command_seconds()  # sets the home up
        rows = {
            "jarvis --version": compare(lambda version: version.command_seconds("--version")),
            "jarvis state": compare(Version.command_seconds),
            "jarvis state, no cache": compare(lambda version: version.without_cache().command_seconds()),
        }
        for version in (old, new):
            version.add_rules()
        rows |= {
            "Loading 1,000 rules, no cache": compare(lambda version: version.without_cache().load_seconds()),
            "Loading 1,000 rules": compare(Version.load_seconds),
            "jarvis state, 1,000 rules, no cache": compare(
                lambda version: version.without_cache().command_seconds()
            ),
            "jarvis state, 1,000 rules": compare(Version.command_seconds),
        }
    report({"Start-up": rows})


if __name__ == "__main__":
    main()
