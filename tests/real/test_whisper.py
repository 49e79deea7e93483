import json
import os
import re
import signal
import subprocess
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import huggingface_hub
import numpy as np
import pytest
import safetensors.numpy
import soundfile
import tokenizers

from jarvis_fsm.audio.recording import Recording
from jarvis_fsm.hearing import Judge
from jarvis_fsm.speech.checkpoint import END_OF_TEXT, ordinary_tokens
from jarvis_fsm.speech.download import download, download_in_child
from jarvis_fsm.speech.engines.ctranslate2.tokenizer import Tokenizer
from jarvis_fsm.speech.engines.whisper_cpp import ggml
from jarvis_fsm.speech.engines.whisper_cpp.convert import convert, mel_filters
from jarvis_fsm.speech.models import Model
from jarvis_fsm.speech.stopwatch import time_model
from jarvis_fsm.speech.whisper import Whisper
from tests.support.install import DATA, DEMO_SHOWS, NETWORK
from tests.support.room import changed, tokyo_settings

pytestmark = pytest.mark.real

SETTINGS = changed(tokyo_settings(), "config.speech.model", "small")
REQUEST = DATA / "speech/request.ogg"


def tiny(name):
    return Path(huggingface_hub.hf_hub_download("openai/whisper-tiny", name))


def hear(whisper):
    (speech,) = Recording(REQUEST).speech(SETTINGS.config.voice)
    return whisper.transcribe(speech.samples, Judge(SETTINGS.rules)).text


@pytest.fixture(params=["whisper_cpp", "ctranslate2"])
def speech(request, jarvis):
    """The settings for small on each engine, which `jarvis` has too."""
    chosen = {"model": "small", "engine": request.param}
    config = replace(SETTINGS.config.speech, **chosen)
    download(Model(config))
    jarvis.use_shared_models()
    jarvis.configure(speech=chosen)
    return config


def test_first_use_downloads_converts_and_checks_the_model(jarvis):
    cache = jarvis.folder / "cache"
    jarvis.env |= NETWORK | {"JARVIS_CACHE": str(cache)}
    jarvis.configure(speech={"model": "openai/whisper-tiny", "engine": "whisper_cpp"})
    first = jarvis("replay", REQUEST)
    assert "100%" in first.stderr
    assert "予定" in first.stdout
    (model,) = cache.rglob("*.bin")
    assert not list(cache.rglob("*.safetensors"))
    assert jarvis("replay", REQUEST).stderr == ""

    with model.open("r+b") as file:
        file.seek(-1000, os.SEEK_END)
        file.write(b"rot")
    assert "checksum mismatch. Delete it" in jarvis.fails("replay", REQUEST)
    os.truncate(model, model.stat().st_size // 2)
    assert "truncated" in jarvis.fails("replay", REQUEST)


def test_a_damaged_ctranslate2_model_is_refused_with_or_without_its_checksum(jarvis):
    cache = jarvis.folder / "cache"
    jarvis.env |= NETWORK | {"JARVIS_CACHE": str(cache)}
    jarvis.configure(speech={"model": "tiny", "engine": "ctranslate2"})
    assert "予定" in jarvis("replay", REQUEST).stdout
    (weights,) = cache.rglob("model.bin")
    os.truncate(weights, weights.stat().st_size // 2)
    assert "checksum mismatch. Delete it" in jarvis.fails("replay", REQUEST)
    weights.parent.with_suffix(".sha256").unlink()
    assert "Delete it" in jarvis.fails("replay", REQUEST)


def test_the_tokens_for_ctranslate2_are_those_that_whisper_was_trained_on():
    tokenizer = Tokenizer([*ordinary_tokens(tiny("vocab.json")), END_OF_TEXT])
    reference = tokenizers.Tokenizer.from_file(str(tiny("tokenizer.json")))
    for text in ("ねえ、ジャービス。3月の売上は？", " OK Jarvis, what's 12.5% of it?"):
        assert tokenizer.encode(text) == reference.encode(text, add_special_tokens=False).ids
        assert tokenizer.decode(tokenizer.encode(text)) == text


def test_a_model_that_cannot_be_fetched_is_one_line(jarvis):
    jarvis.env["HF_HUB_OFFLINE"] = "1"
    assert "Cannot fetch the speech model openai/whisper-small" in jarvis.fails(
        "run", "--dry-run", "--port", 0, "--input", REQUEST
    )


@pytest.mark.parametrize("quantization", ["f16", "q4_0"])
def test_a_ready_ggml_file_works(tmp_path, quantization):
    path = tmp_path / "model.bin"
    convert(tiny("config.json"), tiny("vocab.json"), [tiny("model.safetensors")], path, quantization)
    with closing(Whisper(replace(SETTINGS.config.speech, model=str(path), language="auto"))) as whisper:
        assert "明日の" in hear(whisper)


def test_a_sharded_bfloat16_checkpoint_with_only_a_tokenizer_file_works(tmp_path):
    tensors = sorted(safetensors.numpy.load_file(tiny("model.safetensors")).items())
    shards = [tmp_path / f"{index}.safetensors" for index in range(2)]
    for index, shard in enumerate(shards):
        data = safetensors.numpy.save(
            {name: (values.view("u4") >> 16).astype("u2") for name, values in tensors[index::2]}
        )
        length = 8 + int.from_bytes(data[:8], "little")
        header = data[8:length].replace(b'"U16"', b'"BF16"')
        shard.write_bytes(len(header).to_bytes(8, "little") + header + data[length:])
    convert(tiny("config.json"), tiny("tokenizer.json"), shards, tmp_path / "model.bin", "q8_0")
    ggml.check(tmp_path / "model.bin")
    with closing(Whisper(replace(SETTINGS.config.speech, model=str(tmp_path / "model.bin")))) as whisper:
        assert "予定" in hear(whisper)


def test_the_mel_filters_equal_the_published_ones():
    published = json.loads(tiny("preprocessor_config.json").read_text())["mel_filters"]
    np.testing.assert_allclose(mel_filters(80), published, atol=1e-7)


@pytest.mark.parametrize("fault", [signal.SIGSEGV, signal.SIGSTOP])
def test_a_worker_that_crashes_or_hangs_is_replaced_and_no_speech_is_lost(speech, fault):
    with closing(Whisper(replace(speech, timeout_seconds=12))) as whisper:
        whisper.start()
        first = whisper.pid
        os.kill(first, fault)
        assert "予定" in hear(whisper)
        assert whisper.pid != first


def test_the_demo_is_heard_through_whisper_once_the_model_is_there(jarvis, speech):
    done = jarvis("demo")
    assert done.stderr == ""
    assert {word: done.stdout.count(word) for word in DEMO_SHOWS} == DEMO_SHOWS


def test_the_decoder_tells_the_name_from_other_words(speech):
    with closing(Whisper(speech)) as whisper:
        call, other = (
            whisper.transcribe(
                next(Recording(path).speech(SETTINGS.config.voice)).samples, Judge(SETTINGS.rules)
            )
            for path in (DATA / "speech/call.ogg", REQUEST)
        )
    rules = SETTINGS.rules.wake.acoustic
    assert other.name_score < rules.reject_score < rules.accept_score < call.name_score


def test_a_decoder_that_segfaults_in_its_trial_leaves_the_text_to_decide(jarvis):
    download(Model(replace(SETTINGS.config.speech, engine="whisper_cpp")))
    jarvis.use_shared_models()
    jarvis.configure(speech={"engine": "whisper_cpp"})
    (jarvis.folder / "sitecustomize.py").write_text(
        "import ctypes, jarvis_fsm.speech.engines.whisper_cpp.decoder as d\nd.Decoder.__init__ = lambda *_: ctypes.string_at(0)\n"
    )
    jarvis.env["PYTHONPATH"] = str(jarvis.folder)
    done = jarvis("replay", DATA / "speech/call.ogg")
    assert "matches on the text alone" in done.stderr
    assert "answered" in done.stdout


def test_by_default_each_utterance_of_a_mixed_meeting_is_written_in_its_own_language(jarvis, speech):
    english, mixed = jarvis.folder / "english.wav", jarvis.folder / "mixed.wav"
    subprocess.run(
        ["espeak-ng", "-s", "140", "-w", english, "The meeting starts at ten tomorrow morning."], check=True
    )
    parts = [np.pad(np.concatenate(list(Recording(path).blocks())), 16_000) for path in (english, REQUEST)]
    soundfile.write(mixed, np.concatenate(parts), 16_000)
    first, second = (record["text"] for record in jarvis.json("replay", mixed) if "text" in record)
    assert "tomorrow" in first
    assert "予定" in second


def test_calibrate_shows_what_it_heard_and_models_are_listed_and_timed(jarvis, speech):
    name, rate = soundfile.read(DATA / "speech/name.ogg")
    soundfile.write(jarvis.folder / "names.wav", np.tile(np.pad(name, rate // 2), 3), rate)
    said = jarvis("calibrate", "--input", "names.wav", "--times", 3).stdout
    assert "3. " in said
    assert "Saved in learned.yaml" in said
    assert re.search(r"\* small +\d{3} MB", jarvis("models").stdout)
    assert "of real time" in jarvis("models", "time").stdout


def test_auto_replays_with_small_where_turbo_would_be_too_slow(jarvis, default_model):
    jarvis.use_shared_models()
    jarvis.configure(speech={"model": "auto", "turbo_within_seconds": 0.001, "base_beyond_seconds": 1000})
    done = jarvis("replay", DATA / "speech/call.ogg")
    assert "Speech model: small." in done.stderr
    assert "answered" in done.stdout


def test_a_model_is_fetched_in_a_child_and_timed(tmp_path, monkeypatch):
    monkeypatch.setenv("JARVIS_CACHE", str(tmp_path))
    config = replace(SETTINGS.config.speech, model="tiny")
    download_in_child(config)
    assert not Model(config).needs_download
    assert "予定" in time_model(config, Judge(SETTINGS.rules)).text


def test_what_is_heard_does_not_depend_on_what_was_heard_before(speech):
    judge, (call,) = Judge(SETTINGS.rules), Recording(DATA / "speech/call.ogg").speech(SETTINGS.config.voice)
    with closing(Whisper(replace(speech, smallest_window=384))) as whisper:
        whisper.start()
        first = whisper.transcribe(call.samples, judge)
        whisper.transcribe(np.pad(call.samples, 48_000), judge)
        assert whisper.transcribe(call.samples, judge) == first


def test_a_named_language_is_kept_whatever_is_spoken(speech):
    with closing(Whisper(replace(speech, language="en"))) as whisper:
        assert hear(whisper).isascii()
