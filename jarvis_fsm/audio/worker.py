"""The child process that runs Whisper, so that a crash in native code takes nothing else with it.

    python -m jarvis_fsm.audio.worker MODEL LANGUAGE THREADS

Each request on stdin is a JSON line, `{"samples": N, "full_window": false}`, followed by N float32
values. Each reply on stdout is a JSON line, the first of which says that it is ready. It exits when
stdin closes, and so never outlives its parent.
"""

import json
import math
import os
import sys

import numpy as np
from pywhispercpp.model import Model

from jarvis_fsm.audio import SAMPLE_RATE
from jarvis_fsm.audio.samples import Samples

_POSITIONS_PER_SECOND = 50
_FULL_WINDOW = 1500
# A smaller window is faster, but below this one errors rise, and one that fits exactly makes the decoder loop.
_SMALLEST_WINDOW = 512
_WINDOW_STEP = 64


def window_for(seconds: float) -> int:
    padded = math.ceil(seconds * _POSITIONS_PER_SECOND / _WINDOW_STEP + 1) * _WINDOW_STEP
    return min(_FULL_WINDOW, max(_SMALLEST_WINDOW, padded))


def transcribe(model: Model, samples: Samples, *, full_window: bool) -> str:
    seconds = len(samples) / SAMPLE_RATE
    segments = model.transcribe(
        np.pad(
            samples, (0, max(0, SAMPLE_RATE + SAMPLE_RATE // 10 - len(samples)))
        ),  # it skips anything under a second
        audio_ctx=_FULL_WINDOW if full_window else window_for(seconds),
        max_tokens=round(16 + 12 * seconds),
    )
    return " ".join(segment.text for segment in segments).replace("\ufffd", "").strip()


def main(path: str, language: str, threads: str) -> None:
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # whatever the library prints must stay out of the replies
    if language != "auto" and language not in Model.available_languages():
        print(json.dumps({"error": "language"}), file=replies)
        return
    # The name is never given as a prompt: Whisper would then write it on noise.
    model = Model(
        path,
        redirect_whispercpp_logs_to=None,
        n_threads=int(threads),
        language=language,
        print_progress=False,
        no_timestamps=True,
        single_segment=True,
        temperature_inc=0.0,
    )
    if vars(model)["_ctx"] is None:  # the binding reports a failed load in no other way
        print(json.dumps({"error": "model"}), file=replies)
        return
    print(json.dumps({"ready": True}), file=replies)
    while line := sys.stdin.buffer.readline():
        request = json.loads(line)
        samples = np.frombuffer(sys.stdin.buffer.read(4 * request["samples"]), np.float32)
        print(
            json.dumps({"text": transcribe(model, samples, full_window=request["full_window"])}), file=replies
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
