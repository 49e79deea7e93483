from dataclasses import replace

import pytest

from jarvis_fsm.speech.models import Model
from tests.support.room import tokyo_settings


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("JARVIS_CACHE", str(tmp_path))


def model(name, quantization="auto"):
    speech = tokyo_settings().config.speech
    return Model(replace(speech, model=name, engine="whisper_cpp", quantization=quantization))


def test_auto_rounds_to_four_bits_only_between_the_smallest_models_and_the_best():
    names = ("tiny", "base", "small", "medium", "large-v3-turbo", "openai/whisper-large-v3-turbo")
    assert [model(name).quantization for name in names] == ["q8_0", "q8_0", "q4_0", "q4_0", "q8_0", "q8_0"]


def test_the_best_model_of_an_earlier_release_is_not_downloaded_again():
    released = model("large-v3-turbo", "q4_0").path
    released.parent.mkdir()
    released.touch()
    assert model("large-v3-turbo").path == released
    assert model("large-v3-turbo", "q8_0").needs_download
