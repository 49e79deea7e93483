"""Character error for real Japanese speakers, close and across an office, beside faster-whisper with the same weights.

    python -m benchmarks.real_speech DATA

DATA holds `real/ja-speech/` with its `clips.jsonl`, and `real/room/`. Jarvis hears each clip through its voice
detection, so speech that it misses counts against it. faster-whisper is given each clip whole.

Some clips are one word, such as はち, which counts as wholly wrong when it is written 8. So the sentences are also
scored without them.
"""

import json
import tempfile
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from itertools import compress
from pathlib import Path

import numpy as np
import soundfile
from rapidfuzz.distance import Levenshtein

from benchmarks.accuracy import Heard, outcome
from benchmarks.office import across_the_office, seats
from benchmarks.report import report
from benchmarks.speech import parser, settings_with
from jarvis_fsm.audio import SAMPLE_RATE
from jarvis_fsm.audio.recording import Recording
from jarvis_fsm.hearing import Judge
from jarvis_fsm.model.config import Settings
from jarvis_fsm.speech.choice import AUTO
from jarvis_fsm.speech.chooser import CHOOSER
from jarvis_fsm.speech.utterances import transcribe
from jarvis_fsm.speech.whisper import Whisper

PLACES = ("close", "office")
SHORTEST_SENTENCE = 5  # characters


def characters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text)))


def character_error(texts: Sequence[str], scripts: Sequence[str]) -> str:
    pairs = [(characters(text), characters(script)) for text, script in zip(texts, scripts, strict=True)]
    return (
        f"{sum(Levenshtein.distance(*pair) for pair in pairs) / sum(len(script) for _, script in pairs):.1%}"
    )


def errors(texts: Mapping[str, Sequence[str]], scripts: Sequence[str]) -> dict[str, str]:
    """For each place, over all clips and over the sentences."""
    is_sentence = [len(characters(script)) >= SHORTEST_SENTENCE for script in scripts]
    columns = {}
    for place, written in texts.items():
        columns[place] = character_error(written, scripts)
        columns[f"{place}, {sum(is_sentence)} sentences"] = character_error(
            list(compress(written, is_sentence)), list(compress(scripts, is_sentence))
        )
    return columns


def sentences(data: Path, count: int | None) -> tuple[list[str], dict[str, list[np.ndarray]]]:
    """What was said, and its sound in each place. The speakers take the seats in turn."""
    folder, responses = data / "real/ja-speech", seats(data)
    records = [json.loads(line) for line in (folder / "clips.jsonl").read_text(encoding="utf-8").splitlines()]
    clips = [np.concatenate(list(Recording(folder / record["file"]).blocks())) for record in records[:count]]
    return [record["said"] for record in records[:count]], {
        "close": [np.pad(clip, SAMPLE_RATE) for clip in clips],
        "office": [across_the_office(clip, responses[i % len(responses)], i) for i, clip in enumerate(clips)],
    }


def hear(clip: np.ndarray, whisper: Whisper, settings: Settings) -> Heard:
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        soundfile.write(file.name, clip, SAMPLE_RATE, subtype="FLOAT")
        return list(transcribe(Recording(Path(file.name)), whisper, settings, datetime.now(UTC)))


def transcript(heard: Heard, judge: Judge) -> str:
    """What Jarvis keeps, which leaves out the lines that Whisper invents on noise."""
    return "".join(said.text for said in heard if not judge(said.text).noise)


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--clips", type=int, help="use only the first so many")
    options.add_argument("--places", nargs="+", choices=PLACES, default=PLACES)
    options.add_argument("--no-baseline", action="store_true", help="leave out faster-whisper")
    options.add_argument(
        "--as-import", action="store_true", help="use the model and window of `jarvis import`"
    )
    arguments = options.parse_args()
    settings = settings_with(arguments.speech)
    config = settings.config.speech
    if arguments.as_import:
        config = CHOOSER.for_import(replace(config, model=AUTO))
    scripts, sound = sentences(arguments.data, arguments.clips)
    with closing(Whisper(config)) as whisper:
        whisper.start()
        heard = {
            place: [hear(clip, whisper, settings) for clip in sound[place]] for place in arguments.places
        }
    judge = Judge(settings.rules)
    texts = {place: [transcript(clip, judge) for clip in clips] for place, clips in heard.items()}
    acted_on = [outcome(clip, settings) != "ignore" for clips in heard.values() for clip in clips]
    rows = {
        f"Jarvis, {whisper.model.name}, {whisper.model.engine_name}": errors(texts, scripts)
        | {"acted on": f"{sum(acted_on)}/{len(acted_on)}"}
    }
    if not arguments.no_baseline:
        from benchmarks import faster_whisper_model

        faster = faster_whisper_model.load(config, beam=5)
        texts = {place: list(map(faster, sound[place])) for place in arguments.places}
        rows["faster-whisper int8, beam 5"] = errors(texts, scripts)
    report({f"Character error in {len(scripts)} clips": rows})


if __name__ == "__main__":
    main()
