import json
import os
import signal
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import huggingface_hub
import numpy as np
import pytest
import safetensors.numpy

from jarvis_fsm.audio import ggml
from jarvis_fsm.audio.convert import convert, mel_filters
from jarvis_fsm.audio.recording import Recording
from jarvis_fsm.audio.whisper import Whisper
from tests.support.install import DATA, NETWORK
from tests.support.room import tokyo_settings

pytestmark = pytest.mark.real

SETTINGS = tokyo_settings()
REQUEST = DATA / "speech/request.ogg"


def tiny(name):
    return Path(huggingface_hub.hf_hub_download("openai/whisper-tiny", name))


def hear(whisper):
    (speech,) = Recording(REQUEST).speech(SETTINGS.config.voice)
    return whisper.transcribe(speech.samples, SETTINGS.rules.ng.noise)


def test_first_use_downloads_converts_and_checks_the_model(jarvis):
    cache = jarvis.folder / "cache"
    jarvis.env |= NETWORK | {"JARVIS_CACHE": str(cache)}
    jarvis.configure(speech={"model": "openai/whisper-tiny"})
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
def test_a_worker_that_crashes_or_hangs_is_replaced_and_no_speech_is_lost(default_model, fault):
    with closing(Whisper(SETTINGS.config.speech, patience_seconds=15)) as whisper:
        whisper.start()
        first = whisper.pid
        os.kill(first, fault)
        assert "予定" in hear(whisper)
        assert whisper.pid != first


def test_the_demo_is_heard_through_whisper_once_the_model_is_there(jarvis, default_model):
    jarvis.use_shared_models()
    done = jarvis("demo")
    assert done.stderr == ""
    assert [
        done.stdout.count(word) for word in ("answered", "ignored", "retracted", "standby → meeting")
    ] == [3, 1, 1, 1]
