"""A speaker model that is missing or broken. tests/real/test_speakers.py has the real one."""

import os
import pickle
import zipfile

import numpy as np
import pytest

from jarvis_fsm.audio.segmenter import Speech
from jarvis_fsm.model.config import SpeakersConfig
from jarvis_fsm.speech.speakers import weights
from jarvis_fsm.speech.speakers.turns import SpeakerModel
from tests.support.room import tokyo_settings

SPEECH = Speech(np.ones(16_000, np.float32), 0, 1, cut=False)


def problem_of(enabled, path=None):
    model = SpeakerModel(SpeakersConfig(enabled, path and str(path)))
    (turn,) = model.turns(SPEECH, tokyo_settings())
    assert (turn.speech is SPEECH, turn.voiceprint) == (True, None)
    return model.problem and model.problem.en


def test_a_missing_extra_is_reported_only_when_speakers_are_asked_for(monkeypatch):
    monkeypatch.setattr(weights, "_PACKAGE", "not_installed")
    assert problem_of("auto") is problem_of(False) is None
    assert "Install Jarvis with its `speakers` extra" in problem_of(True)


@pytest.mark.parametrize("content", [None, b"", b"<html>403</html>"])
def test_a_broken_model_is_named_and_the_speech_goes_on(tmp_path, content):
    path = tmp_path / "model.pt"
    if content is not None:
        path.write_bytes(content)
    assert f"{path} failed" in problem_of("auto", path)


def test_a_checkpoint_cannot_run_code(tmp_path):
    class MakesAFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    with zipfile.ZipFile(tmp_path / "model.pt", "w") as archive:
        archive.writestr("archive/data.pkl", pickle.dumps(MakesAFolder()))
    assert "mkdir, which is not a tensor" in problem_of(True, tmp_path / "model.pt")
    assert not (tmp_path / "ran").exists()


@pytest.mark.slow
def test_the_config_takes_auto_true_or_false(jarvis):
    for enabled in ("auto", True, False):
        jarvis.configure(speakers={"enabled": enabled})
        jarvis("rules", "check")
    jarvis.configure(speakers={"enabled": "sometimes"})
    assert "speakers.enabled" in jarvis.fails("rules", "check")


def test_doctor_warns_of_a_model_that_is_named_and_missing(jarvis):
    jarvis.configure(speakers={"model": "gone.pt"})
    (report,) = jarvis.json("doctor", status=1)  # there is no microphone
    (check,) = (one for one in report["checks"] if one["id"] == "speakers")
    assert (check["status"], "/config/gone.pt failed" in check["text"]["en"]) == ("warn", True)
