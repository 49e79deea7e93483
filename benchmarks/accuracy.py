"""Accuracy from audio, with and without the decoder's opinion, beside openWakeWord's "hey jarvis" model.

    python -m benchmarks.accuracy DATA

DATA holds `spoken/` with its `clips.jsonl`, and may hold `noise/`, `real/jarvis/` and `real/other-words/`.
"""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import numpy as np

from benchmarks.report import report
from benchmarks.speech import labelled_clips, parser, settings_with
from jarvis_fsm.api.replay import replay
from jarvis_fsm.audio.recording import Recording
from jarvis_fsm.core.effects import FireStepped, Log
from jarvis_fsm.hearing import Judge
from jarvis_fsm.hearing.acoustic import weigh
from jarvis_fsm.hearing.score import score
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.states import FireState
from jarvis_fsm.model.talk import Utterance
from jarvis_fsm.speech.utterances import transcribe
from jarvis_fsm.speech.whisper import Whisper

Heard = list[Utterance]
WAYS: dict[str, Callable[[Heard], Heard]] = {
    "Jarvis": lambda heard: heard,
    "Jarvis, text alone": lambda heard: [replace(utterance, opinions=()) for utterance in heard],
}


def hear(paths: Sequence[Path], settings: Settings) -> list[Heard]:
    with closing(Whisper(settings.config.speech)) as whisper:
        whisper.start()
        return [list(transcribe(Recording(path), whisper, settings, datetime.now(UTC))) for path in paths]


def outcome(heard: Heard, settings: Settings) -> str:
    """What the whole pipeline does with one clip, as a label."""
    effects = list(replay(heard, settings))
    if any(isinstance(effect, FireStepped) and effect.fire.state is FireState.FILTERED for effect in effects):
        return "fire"  # whether an agent or Jarvis itself then answers
    for record in (effect.record for effect in effects if isinstance(effect, Log)):
        if record.get("verdict") in ("retract", "mode"):
            return f"mode:{record['mode']}" if "mode" in record else "retract"
    return "ignore"


def open_wake_word() -> Callable[[Path], bool] | None:
    try:
        import openwakeword
    except ImportError:
        return None
    model = openwakeword.Model(
        [path for path in openwakeword.get_pretrained_model_paths() if "hey_jarvis" in path]
    )

    def wakes(path: Path) -> bool:
        samples = np.pad(
            np.concatenate(list(Recording(path).blocks())), (32_000, 16_000)
        )  # the lead clears the last clip
        frames = (
            (samples[: len(samples) // 1280 * 1280].clip(-1, 1) * 32767).astype(np.int16).reshape(-1, 1280)
        )
        return max([max(model.predict(frame).values()) for frame in frames][25:]) >= 0.5

    return wakes


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--mistakes", action="store_true")
    arguments = options.parse_args()
    settings, wakes = settings_with(arguments.speech), open_wake_word()
    paths, labels = zip(*labelled_clips(arguments.data / "spoken"), strict=True)
    spoken = hear(paths, settings)
    given = {way: [outcome(change(heard), settings) for heard in spoken] for way, change in WAYS.items()}
    if wakes:
        given["openWakeWord"] = ["fire" if wakes(path) else "ignore" for path in paths]
    rows = {
        way: {rate.title.en: rate for rate in score(zip(labels, got, strict=True))[:4]}
        for way, got in given.items()
    }
    for path, label, got, heard in zip(paths, labels, given["Jarvis"], spoken, strict=True):
        if arguments.mistakes and label != got:
            print(path.name, label, got, [(utterance.text, utterance.opinions) for utterance in heard])

    judge, named = Judge(settings.rules), {way: {} for way in given}
    for folder, language in (("real/jarvis", "auto"), ("real/other-words", "auto"), ("noise", "ja")):
        if paths := sorted((arguments.data / folder).glob("*.flac")):
            clips = hear(paths, settings_with(arguments.speech | {"language": language}))
            for way, change in WAYS.items():
                verdicts = (
                    [weigh(judge, said.text, said.opinions) for said in change(heard)] for heard in clips
                )
                count = sum(
                    any(v.naming and v.rule != settings.rules.wake.acoustic.ref for v in clip)
                    for clip in verdicts
                )
                named[way][folder] = f"{count}/{len(paths)}"
            if wakes:
                named["openWakeWord"][folder] = f"{sum(map(wakes, paths))}/{len(paths)}"
    report({"Synthetic Japanese": rows} | ({"Name heard in": named} if named["Jarvis"] else {}))


if __name__ == "__main__":
    main()
