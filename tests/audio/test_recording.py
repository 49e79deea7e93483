import numpy as np
import pytest
import soundfile
import soxr

from jarvis_fsm.audio.recording import Recording
from jarvis_fsm.audio.voice import VoiceDetector
from tests.support.install import DATA
from tests.support.room import tokyo_settings

VOICE = tokyo_settings().config.voice


@pytest.mark.parametrize(
    ("suffix", "rate", "channels"),
    [("wav", 8000, 1), ("wav", 96_000, 6), ("flac", 24_000, 2), ("ogg", 48_000, 2), ("mp3", 44_100, 2)],
)
def test_every_format_gives_the_same_utterance(tmp_path, suffix, rate, channels):
    (original,) = Recording(DATA / "speech/call.ogg").speech(VOICE)
    samples = soxr.resample(soundfile.read(DATA / "speech/call.ogg")[0], 16_000, rate)
    soundfile.write(tmp_path / f"call.{suffix}", np.column_stack([samples] * channels), rate)
    (speech,) = Recording(tmp_path / f"call.{suffix}").speech(VOICE)
    assert (speech.start_seconds, speech.end_seconds) == pytest.approx(
        (original.start_seconds, original.end_seconds), abs=0.15
    )


@pytest.mark.parametrize("name", ["floor", "hum", "keys", "music", "pink", "puff", "white", "zeros"])
def test_noise_never_reaches_whisper(name):
    assert list(Recording(DATA / f"noise/{name}.flac").speech(VOICE)) == []


def test_faint_speech_is_found_as_whole_as_loud_speech():
    sound = np.pad(np.concatenate(list(Recording(DATA / "speech/request.ogg").blocks())), 16_000)
    (loud,), (faint,) = (VoiceDetector(VOICE).feed(sound * gain) for gain in (1, 0.003))
    assert faint.start_seconds == pytest.approx(loud.start_seconds, abs=0.15)
    assert faint.end_seconds == pytest.approx(loud.end_seconds, abs=0.15)
