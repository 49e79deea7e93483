"""The real speaker model, on a woman's and a man's synthetic voices."""

import numpy as np
import pytest
import soundfile

from jarvis_fsm.api.address import call_daemon
from jarvis_fsm.audio import SAMPLE_RATE
from jarvis_fsm.audio.recording import Recording
from jarvis_fsm.speech.speakers.features import log_mel
from jarvis_fsm.speech.speakers.network import Network
from jarvis_fsm.speech.speakers.turns import SpeakerModel
from jarvis_fsm.speech.speakers.weights import find_weights
from tests.support.install import DATA, eventually
from tests.support.room import tokyo_settings

SETTINGS = tokyo_settings()
WEIGHTS = find_weights(SETTINGS.config.speakers)

pytestmark = [pytest.mark.real, pytest.mark.skipif(not WEIGHTS, reason="needs the speakers extra")]


def recording(folder, *script):
    """Clips by name, with no pause between them but for the seconds given."""

    def sound(one):
        if not isinstance(one, str):
            return np.zeros(one * SAMPLE_RATE)
        (speech,) = Recording(DATA / f"speech/{one}.ogg").speech(SETTINGS.config.voice)
        return speech.samples[SAMPLE_RATE // 10 : -SAMPLE_RATE // 5]

    soundfile.write(
        path := folder / "talk.wav", np.concatenate([sound(one) for one in (1, *script, 1)]), SAMPLE_RATE
    )
    return path


def test_the_network_gives_what_pytorch_and_kaldi_give():
    network = Network(WEIGHTS)
    samples, _ = soundfile.read(DATA / "speech/man_house.ogg", dtype="float32")
    assert network.pool(network.frames(log_mel(samples)))[:6] == pytest.approx(
        [0.0244, -0.1322, -0.0424, -0.0091, -0.1069, 0.0372], abs=0.002
    )


@pytest.mark.parametrize(("first", "count"), [("request", 2), ("man_meeting", 1)])
def test_speech_with_no_pause_is_split_only_where_the_voice_changes(tmp_path, first, count):
    (speech,) = Recording(recording(tmp_path, first, "man_house")).speech(SETTINGS.config.voice)
    turns = SpeakerModel(SETTINGS.config.speakers).turns(speech, SETTINGS)
    assert len(turns) == count
    assert np.array_equal(np.concatenate([turn.speech.samples for turn in turns]), speech.samples)


@pytest.fixture
def jarvis(jarvis, default_model):
    jarvis.use_shared_models()
    return jarvis


def test_an_import_gives_each_turn_its_words_and_its_speaker(jarvis):
    path = recording(jarvis.folder, "request", "man_house", 2, "mention")
    (meeting,) = jarvis.json("import", path)
    shown = jarvis("meetings", "show", meeting["id"], "--format", "txt").stdout.splitlines()
    first, second, third = (line for line in shown if "話者" in line)
    assert ("話者1" in first, "予定" in first, "家" in first) == (True, True, False)
    assert ("話者2" in second, "家" in second, "話者1" in third) == (True, True, True)


def test_a_recording_has_speakers_and_its_call_stays_whole(jarvis):
    path = recording(jarvis.folder, "man_house", 2, "name", "man_meeting", 12, "request")
    jarvis("run", "--dry-run", "--port", 0, "--exit-at-end", "--input", path)
    (fire,) = jarvis.state()["fires"]
    assert "何時から" in fire["request"]
    assert jarvis.files_holding("話者2")


def test_at_a_microphone_a_call_has_the_speaker_of_its_voice(jarvis, microphone):
    microphone.plug_in()
    jarvis.start("--dry-run", source="mic")
    jarvis.until_input_is("listening")

    def speakers():
        return [line["speaker"] for line in call_daemon(jarvis.home, "lines")["lines"]]

    for count, clip in enumerate(("man_house", "request", "call"), 1):
        microphone.play(DATA / f"speech/{clip}.ogg")
        eventually(lambda count=count: len(speakers()) >= count, 120)
    assert speakers() == ["話者1", "話者2", "話者2"]
