"""How much of the talk gets the right speaker, live and on import.

    python -m benchmarks.speakers DATA [--meetings N] [--tuning] [--whisper]

Four people read their sentences in a shuffled order, each from a seat of an office. The thresholds were chosen on half of the
people, whom `--tuning` uses; the others are used by default. Lines are weighed by the script that they cover, or with
`--whisper` by the text that Whisper writes. The real meetings are weighed by the time in which one person alone speaks.
"""

import argparse
import json
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import permutations
from pathlib import Path

import numpy as np
import soundfile

from benchmarks.office import NOISE_DECIBELS, seats
from benchmarks.report import report
from jarvis_fsm.audio import SAMPLE_RATE
from jarvis_fsm.audio.recording import Recording
from jarvis_fsm.model.config import LONG_AGO, Settings
from jarvis_fsm.model.talk import Utterance
from jarvis_fsm.settings.load import default_settings
from jarvis_fsm.speech.speakers.labels import Labels
from jarvis_fsm.speech.speakers.turns import SpeakerModel
from jarvis_fsm.speech.utterances import Voiced, with_hindsight, with_voiceprints
from jarvis_fsm.speech.whisper import Whisper

PAUSES = {"Office, pauses of 1 to 2 s": (1.0, 2.0), "Office, pauses of 0.1 to 1 s": (0.1, 1.0)}
TICKS = 100  # a second


@dataclass(frozen=True)
class Spoken:
    who: str
    start: float
    end: float
    weight: float


def people(data: Path, *, tuning: bool) -> list[list[dict]]:
    """The clips of every other person who has more than one."""
    clips = defaultdict(list)
    for line in (data / "real/ja-speech/clips.jsonl").read_text(encoding="utf-8").splitlines():
        clip = json.loads(line)
        clips[clip["speaker"]].append(clip)
    most_first = sorted(clips.values(), key=lambda own: (-len(own), own[0]["speaker"]))
    return [own for own in most_first if len(own) > 1][0 if tuning else 1 :: 2]


def trimmed(path: Path) -> np.ndarray:
    sound = soundfile.read(path, dtype="float32")[0]
    power = np.convolve(np.diff(sound) ** 2, np.ones(SAMPLE_RATE // 20), "same")
    first, *_, last = np.flatnonzero(power > power.max() / 500)
    return sound[first:last] * 0.05 / sound[first:last].std()


def office_meeting(
    data: Path, everyone: list[list[dict]], pauses: tuple[float, float], seed: int, path: Path
) -> list[Spoken]:
    random, room = np.random.default_rng(seed), seats(data)
    four = random.choice(len(everyone), len(room), replace=False)
    order = [(clip, seat) for person, seat in zip(four, room, strict=True) for clip in everyone[person]]
    pieces, script, at = [], [], 1.0
    for index in random.permutation(len(order)):
        clip, seat = order[index]
        close = trimmed(data / "real/ja-speech" / clip["file"])
        pieces.append((round(at * SAMPLE_RATE), np.convolve(close, seat)))
        script.append(Spoken(clip["speaker"], at, at + len(close) / SAMPLE_RATE, len(clip["said"])))
        at = script[-1].end + random.uniform(*pauses)
    sound = np.zeros(round((at + 1) * SAMPLE_RATE))
    for first, piece in pieces:
        sound[first : first + len(piece)] += piece
    white = np.fft.rfft(random.normal(size=len(sound)))
    pink = np.fft.irfft(white / np.sqrt(np.arange(1, len(white) + 1)), len(sound))
    speech_level = np.concatenate([piece for _, piece in pieces]).std()
    soundfile.write(
        path, sound + pink * speech_level / pink.std() * 10 ** (NOISE_DECIBELS / 20), SAMPLE_RATE, "FLOAT"
    )
    return script


def real_meetings(data: Path) -> Iterator[tuple[Path, list[Spoken]]]:
    scripts = defaultdict(list)
    for line in (data / "real/en-meeting/turns.rttm").read_text().splitlines():
        _, name, _, start, seconds, _, _, who, *_ = line.split()
        scripts[name].append(Spoken(who, float(start), float(start) + float(seconds), float(seconds)))
    for name, script in scripts.items():
        yield data / f"real/en-meeting/{name}.ogg", script


def without_words(path: Path, settings: Settings) -> Iterator[Voiced]:
    model = SpeakerModel(settings.config.speakers)
    for speech in Recording(path).speech(settings.config.voice):
        for turn in model.turns(speech, settings):
            if turn.voiceprint is None:
                raise SystemExit(model.problem.en if model.problem else "A turn was too short.")
            start, end = (
                LONG_AGO + timedelta(seconds=at)
                for at in (turn.speech.start_seconds, turn.speech.end_seconds)
            )
            yield Utterance("", start, end, path.name), turn.voiceprint


def score(lines: Sequence[Utterance], script: Sequence[Spoken]) -> tuple[float, float, int]:
    """The weight that is right under the best pairing of labels with people, the whole weight, and the labels found."""
    names = sorted({one.who for one in script})
    weights = np.zeros((len(names), round(max(one.end for one in script) * TICKS)))
    for one in script:
        weights[names.index(one.who), round(one.start * TICKS) : round(one.end * TICKS)] = (
            one.weight / (one.end - one.start) / TICKS
        )
    weights *= np.count_nonzero(weights, axis=0) == 1
    shares: Counter[tuple[str | None, int]] = Counter()
    for line in lines:
        first, last = (round((at - LONG_AGO).total_seconds() * TICKS) for at in (line.start, line.end))
        covered = weights[:, first:last].sum(axis=1)
        if line.text and covered.any():
            covered *= len(line.text) / covered.sum()
        shares.update({(line.speaker, person): share for person, share in enumerate(covered)})
    labels = {line.speaker for line in lines if line.speaker}
    pairings = permutations([*labels, *[""] * (len(names) - len(labels))], len(names))
    right = max(sum(shares[label, person] for person, label in enumerate(pairing)) for pairing in pairings)
    return right, shares.total(), len(labels)


def row(meetings: Sequence[tuple[list[Voiced], list[Spoken]]], settings: Settings) -> dict[str, object]:
    def live(talk: list[Voiced], settings: Settings) -> Iterator[Utterance]:
        labels = Labels()
        return (labels.attribute(*voiced, settings) for voiced in talk)

    result: dict[str, object] = {"Meetings": len(meetings)}
    for name, attribute in (("Live", live), ("Import", with_hindsight)):
        right, whole, found = np.array(
            [score(list(attribute(talk, settings)), script) for talk, script in meetings]
        ).T
        result[name] = f"{right.sum() / whole.sum():.1%}"
        result[f"{name}, worst"] = f"{min(right / whole):.0%}"
        result[f"{name}, speakers found"] = f"{found.min():.0f} to {found.max():.0f}"
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--meetings", type=int, default=8)
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--whisper", action="store_true")
    options, settings = parser.parse_args(), default_settings()
    config = replace(settings.config, speakers=replace(settings.config.speakers, enabled=True))
    settings, everyone = replace(settings, config=config), people(options.data, tuning=options.tuning)

    def hear(path: Path) -> list[Voiced]:
        if not options.whisper:
            return list(without_words(path, settings))
        with closing(Whisper(replace(config.speech, model="small"))) as whisper:
            whisper.start()
            return list(with_voiceprints(Recording(path), whisper, settings, LONG_AGO))

    rows = {}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "meeting.wav"
        for name, pauses in PAUSES.items():
            scripts = (
                office_meeting(options.data, everyone, pauses, seed, path) for seed in range(options.meetings)
            )
            rows[name] = row([(hear(path), script) for script in scripts], settings)
    if not options.whisper:
        rows["Real meetings"] = row(
            [(hear(path), script) for path, script in real_meetings(options.data)], settings
        )
    report({"Right speaker": rows})


if __name__ == "__main__":
    main()
