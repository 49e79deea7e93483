import runpy
import sys

import pytest

from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.speech.engines import choose_engine, ctranslate2, engines


@pytest.fixture
def plain_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "ctranslate2", None)


@pytest.mark.parametrize(("platform", "engine"), [("linux", "ctranslate2"), ("darwin", "whisper_cpp")])
def test_auto_takes_the_engine_that_is_faster_on_this_system(monkeypatch, platform, engine):
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setitem(engines(), "ctranslate2", runpy.run_path(ctranslate2.__file__)["ENGINE"])
    assert choose_engine("small") == engine


@pytest.mark.parametrize("engine", ["whisper_cpp", "ctranslate2"])
def test_a_named_engine_is_kept(engine):
    assert choose_engine("small", engine) == engine


def test_a_ggml_file_goes_to_whisper_cpp():
    assert choose_engine("/models/mine.bin") == "whisper_cpp"
    with pytest.raises(JarvisError, match="cannot run the file /models/mine"):
        choose_engine("/models/mine.bin", "ctranslate2")


def test_the_plain_install_uses_whisper_cpp_and_names_the_extra(plain_install):
    assert choose_engine("small") == "whisper_cpp"
    with pytest.raises(JarvisError, match=r"jarvis-fsm\[fast\]"):
        choose_engine("small", "ctranslate2")


def test_an_unknown_engine_is_refused_with_the_choices():
    with pytest.raises(JarvisError, match="auto, ctranslate2, whisper_cpp"):
        choose_engine("small", "faster")
