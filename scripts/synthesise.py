"""Make the demo's recording, the call that models are timed on, and the tests' speech clips. Needs `pip install pyopenjtalk-plus soundfile soxr`.

The voice is "Mei", by the MMDAgent Project Team, Nagoya Institute of Technology (CC BY 3.0).
"""

import shutil
from pathlib import Path

import numpy as np
import pyopenjtalk
import soundfile
import soxr

ROOT = Path(__file__).parent.parent
RATE = 16_000
CLIPS = {
    "call": "ジャービス、明日の会議の予定を教えて。",
    "mention": "ジャービスって、本当に便利ですよね。",
    "name": "ジャービス。",
    "request": "明日の会議の予定を教えて。",
}


def speak(text: str, pause_seconds: float) -> np.ndarray:
    samples, rate = pyopenjtalk.tts(text)
    speech = soxr.resample(samples / np.abs(samples).max() * 0.7, rate, RATE)
    return np.pad(speech, (RATE // 4, round(RATE * pause_seconds)))


def main() -> None:
    demo = ROOT / "jarvis_fsm/daemon/demo"
    lines = (demo / "meeting.txt").read_text(encoding="utf-8").replace("{name}", "ジャービス").splitlines()
    soundfile.write(demo / "meeting.ogg", np.concatenate([speak(line, 1) for line in lines]), RATE)
    for name, text in CLIPS.items():
        soundfile.write(ROOT / f"tests/data/speech/{name}.ogg", speak(text, 0.25), RATE)
    shutil.copy(ROOT / "tests/data/speech/call.ogg", ROOT / "jarvis_fsm/speech/stopwatch.ogg")


if __name__ == "__main__":
    main()
