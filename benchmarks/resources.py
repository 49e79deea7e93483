"""CPU and memory in silence and in talk, the time to start, and the transcript's character error.

    python -m benchmarks.resources DATA

DATA holds `continuous.flac` and its script, `continuous.txt`.
"""

import time
from collections.abc import Callable
from contextlib import closing

import numpy as np
import psutil
import soundfile
from rapidfuzz.distance import Levenshtein

from benchmarks.listening import listening
from benchmarks.report import report
from benchmarks.speech import parser, settings_with
from jarvis_fsm.audio import SAMPLE_RATE
from jarvis_fsm.audio.recording import Recording
from jarvis_fsm.hearing import Judge
from jarvis_fsm.hearing.normal import letters, normalise
from jarvis_fsm.speech.whisper import Whisper

SILENCE_SECONDS = 20
ROOM_NOISE = 0.003  # -50 dBFS
CHUNK_SAMPLES = 30 * SAMPLE_RATE


def usage(pid: int, during: Callable[[], None]) -> dict[str, str]:
    processes = [daemon := psutil.Process(pid), *daemon.children(recursive=True)]

    def cpu_seconds() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in processes)

    used, began = cpu_seconds(), time.perf_counter()
    during()
    share = (cpu_seconds() - used) / (time.perf_counter() - began)
    return {
        "Share of one core": f"{share:.1%}",
        "Resident MB": f"{sum(process.memory_info().rss for process in processes) / 1e6:.0f}",
    }


def main() -> None:
    arguments = parser(__doc__).parse_args()
    settings, recording = settings_with(arguments.speech), Recording(arguments.data / "continuous.flac")
    script = letters(normalise((arguments.data / "continuous.txt").read_text(encoding="utf-8")))

    def error(texts: list[str]) -> str:
        return f"{Levenshtein.distance(letters(normalise(''.join(texts))), script) / len(script):.1%}"

    with listening(arguments.speech) as room:
        quiet = room.jarvis.folder / "quiet.wav"
        soundfile.write(
            quiet, np.random.default_rng(0).normal(0, ROOM_NOISE, SILENCE_SECONDS * SAMPLE_RATE), SAMPLE_RATE
        )
        load = {"A quiet room": usage(room.pid, lambda: room.microphone.play(quiet))}
        load["Continuous talk"] = usage(room.pid, lambda: room.microphone.play(recording.path))
        time.sleep(5)
        live = [
            line["text"] for line in room.jarvis.exported(f"transcripts/{room.jarvis.state()['day']}.jsonl")
        ]
    whole, judge = np.concatenate(list(recording.blocks())), Judge(settings.rules)
    ways = {
        "By utterance": [speech.samples for speech in recording.speech(settings.config.voice)],
        "30-second chunks": [
            whole[start : start + CHUNK_SAMPLES] for start in range(0, len(whole), CHUNK_SAMPLES)
        ],
    }
    errors = {"By utterance, live": {"Character error": error(live)}}
    with closing(Whisper(settings.config.speech)) as whisper:
        whisper.start()
        for name, clips in ways.items():
            began = time.perf_counter()
            texts = [whisper.transcribe(clip, judge).text for clip in clips]
            errors[name] = {
                "Character error": error(texts),
                "Real-time factor": f"{(time.perf_counter() - began) / recording.seconds:.2f}",
            }
    report(
        {"Load": load, "Transcript": errors, "Start": {"To listening": {"s": f"{room.start_seconds:.1f}"}}}
    )


if __name__ == "__main__":
    main()
