"""From the end of speech to the agent being asked.

    python -m benchmarks.latency DATA

Jarvis is timed in real time, through a virtual microphone. The baselines decode the same clips in the
same run, and their waits, which are fixed by their design, are added to that. Jarvis then hears the calls again
while another program keeps one core busy.
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks import faster_whisper_model
from benchmarks.listening import listening
from benchmarks.report import report, timed
from benchmarks.speech import labelled_clips, parser, settings_with
from jarvis_fsm.audio import SAMPLE_RATE
from jarvis_fsm.audio.recording import Recording
from jarvis_fsm.hearing import Judge
from jarvis_fsm.hearing.acoustic import ask_decoder
from jarvis_fsm.speech.whisper import Whisper

FASTER_WHISPER_WAIT, CHUNK_SECONDS, POLL_SECONDS = 0.6, 30, 2
TIMED_CHUNKS = 2
QUIET_SECONDS = 2.5


@contextmanager
def one_core_busy() -> Iterator[None]:
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as program:
        try:
            yield
        finally:
            program.kill()


def jarvis_latencies(paths: Sequence[Path], speech: dict[str, object]) -> list[tuple[float, float]]:
    """For each call that fired: seconds to its text, and to the agent."""
    with listening(speech) as room:
        for path in paths:
            room.microphone.play(path)
            time.sleep(QUIET_SECONDS)
        time.sleep(QUIET_SECONDS)
        state = room.jarvis.state()
        lines = room.jarvis.exported(f"transcripts/{state['day']}.jsonl")
    ends = {line["seq"]: datetime.fromisoformat(line["end"]) for line in lines}
    steps = [
        ({step["state"]: datetime.fromisoformat(step["ts"]) for step in fire["trace"]}, fire)
        for fire in state["fires"]
    ]
    whole = [(at, ends[fire["line_id"]]) for at, fire in steps if "running" in at and "awaiting" not in at]
    return [((at["heard"] - end).total_seconds(), (at["running"] - end).total_seconds()) for at, end in whole]


def pass_seconds(whisper: Whisper, clip: np.ndarray, judge: Judge) -> tuple[float, float]:
    """The ordinary pass, and the questions to the decoder after it."""
    spent = []
    with patch(
        "jarvis_fsm.speech.whisper.ask_decoder",
        lambda *given: spent.append(timed(partial(ask_decoder, *given))),
    ):
        whole = timed(partial(whisper.transcribe, clip, judge, has_time=lambda: False))
    return whole - sum(spent), sum(spent)


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--calls", type=int, default=20)
    arguments = options.parse_args()
    settings = settings_with(arguments.speech)
    config, judge = settings.config, Judge(settings.rules)
    paths = [path for path, label in labelled_clips(arguments.data / "spoken") if label == "fire"][::2][
        : arguments.calls
    ]
    clips = [
        np.concatenate([speech.samples for speech in Recording(path).speech(config.voice)]) for path in paths
    ]
    to_text, to_agent = zip(*jarvis_latencies(paths, arguments.speech), strict=True)
    with one_core_busy():
        while_busy = [seconds for _, seconds in jarvis_latencies(paths, arguments.speech)]

    talk = np.concatenate(list(Recording(arguments.data / "continuous.flac").blocks()))[
        : CHUNK_SECONDS * SAMPLE_RATE
    ]
    with closing(Whisper(config.speech)) as whisper:
        whisper.start()
        passes = [pass_seconds(whisper, clip, judge) for clip in clips[:7]]
        plain, asking = np.median(passes, axis=0)
        chunk = min(
            timed(partial(whisper.transcribe, talk, judge, has_time=lambda: False))
            for _ in range(TIMED_CHUNKS)
        )
    faster = faster_whisper_model.load(config.speech)
    faster(clips[0])
    latencies = {
        "Jarvis": to_agent,
        "Jarvis, with one core busy": while_busy,
        "faster-whisper int8, 0.6 s wait": [
            FASTER_WHISPER_WAIT + timed(partial(faster, clip)) for clip in clips
        ],
        # A call ends anywhere in its chunk, and the transcript is polled.
        "30-second chunks, 2 s poll": np.linspace(0, CHUNK_SECONDS, 101) + chunk + POLL_SECONDS / 2,
    }
    ours = statistics.median(to_agent)
    rows = {
        name: {
            "Median s": f"{np.median(all_):.2f}",
            "95th percentile s": f"{np.percentile(all_, 95):.2f}",
            "Jarvis / it": f"{ours / np.median(all_):.2f}",
        }
        for name, all_ in latencies.items()
    }
    parts = {
        "Silence before Whisper starts": min(config.voice.early_seconds, config.voice.pause_seconds),
        "Whisper's ordinary pass": plain,
        "Asking the decoder about the name": asking,
        "Rules, budget and prompt": statistics.median(np.subtract(to_agent, to_text)),
    }
    parts["Capture, and waiting behind a dropped early pass"] = ours - sum(parts.values())
    report(
        {
            f"Latency of {len(to_agent)} calls, {whisper.model.engine_name}": rows,
            "Where Jarvis's time goes": {name: {"s": f"{seconds:.2f}"} for name, seconds in parts.items()},
        }
    )


if __name__ == "__main__":
    main()
