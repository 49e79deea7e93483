"""The child process that runs a speech engine, so that a crash in native code takes nothing else with it.

    python -m jarvis_fsm.speech.worker MODEL THREADS [ENGINE]

Each request on stdin is a JSON line that names a method of `Recognizer` under `do`, with its arguments. If it has
`samples`, that many float32 values follow. Each reply on stdout is `{"result": …}`.
"""

import json
import os
import sys
from pathlib import Path

import numpy as np

from jarvis_fsm.speech.engines import choose_engine, engines

# How long an OpenMP thread spins for its partner before it sleeps. At the default of 300,000, threads that have to
# share a core with another program spend nearly all their time waiting for each other.
_SPINS = 2000


def main(path: str, threads: str, engine: str | None = None) -> None:
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # whatever the library prints must stay out of the replies
    os.environ.setdefault("GOMP_SPINCOUNT", str(_SPINS))
    recognizer = engines()[engine or choose_engine(path)].load(Path(path), int(threads))
    while line := sys.stdin.buffer.readline():
        request = json.loads(line)
        if "samples" in request:
            request["samples"] = np.frombuffer(sys.stdin.buffer.read(4 * request["samples"]), np.float32)
        print(json.dumps({"result": getattr(recognizer, request.pop("do"))(**request)}), file=replies)


if __name__ == "__main__":
    main(*sys.argv[1:])
