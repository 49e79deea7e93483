"""An agent whose every word, and whose ending, the test chooses."""

import sys

_END, _FAIL = "\x04", "\x15"

# Each run claims the next number, and prints the script of that number as it grows.
_PROGRAM = f"""
import itertools, os, sys, time
prompt = sys.stdin.buffer.read()
for number in itertools.count():
    try:
        with open(f"{{sys.argv[1]}}/{{number}}.prompt", "xb") as claim:
            claim.write(prompt)
        break
    except FileExistsError:
        pass
script = os.open(f"{{sys.argv[1]}}/{{number}}.script", os.O_RDONLY | os.O_CREAT)
while True:
    words = os.read(script, 65536)
    os.write(1, words.rstrip({(_END + _FAIL).encode()}))
    if words.endswith(({_END.encode()}, {_FAIL.encode()})):
        sys.exit(words.endswith({_FAIL.encode()}))
    time.sleep(0.02)
"""


class Puppet:
    """Its runs may be scripted before they begin. After `finish` or `fail`, words are for the next run."""

    def __init__(self, jarvis):
        self._folder, self._run = jarvis.folder / "puppet", 0
        self._folder.mkdir()
        jarvis.use_agent([sys.executable, "-S", "-c", _PROGRAM, str(self._folder)], timeout_seconds=600)

    @property
    def prompts(self):
        paths = sorted(self._folder.glob("*.prompt"), key=lambda path: int(path.stem))
        return [path.read_text(encoding="utf-8") for path in paths]

    def write(self, words):
        with (self._folder / f"{self._run}.script").open("a", encoding="utf-8") as script:
            script.write(words)

    def finish(self, words=""):
        self.write(words + _END)
        self._run += 1

    def fail(self):
        self.write(_FAIL)
        self._run += 1
