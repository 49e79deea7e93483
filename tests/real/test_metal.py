"""Real whisper.cpp, behind a Metal that fails as users report."""

from contextlib import closing
from dataclasses import replace

import pytest
from loguru import logger

from jarvis_fsm.speech.whisper import Whisper
from tests.support.room import tokyo_settings

pytestmark = pytest.mark.real

FAILING_METAL = """
import os, sys
from pywhispercpp.model import Model

load = Model._init_model

def fail(*_, **__):
    print("ggml_metal_init: error: no default library", file=sys.stderr, flush=True)
    {fault}

def init(self):
    if self._context_params.use_gpu:
        {when}
    else:
        load(self)

Model._init_model = init
"""


@pytest.mark.parametrize(
    ("when", "fault", "gpu"),
    [
        ("fail()", "pass", True),
        ("fail()", "os._exit(134)", True),
        ("load(self); self.transcribe = fail", "os._exit(134)", True),
        ("fail()", "pass", False),
    ],
    ids=["no context", "crash at load", "crash at first pass", "turned off"],
)
def test_whisper_runs_on_the_processor_and_the_cause_is_logged(
    default_model, tmp_path, monkeypatch, when, fault, gpu
):
    (tmp_path / "sitecustomize.py").write_text(FAILING_METAL.format(when=when, fault=fault))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr("jarvis_fsm.speech.whisper.tries_metal", lambda engine: True)
    speech = replace(tokyo_settings().config.speech, model="small", engine="whisper_cpp", gpu=gpu)
    said = []
    handler = logger.add(said.append, level="DEBUG")
    with closing(Whisper(speech)) as whisper:
        whisper.start()
        assert (whisper.is_alive, whisper.asks_decoder) == (True, True)
    logger.remove(handler)
    assert ("no default library" in str(said), "speech.gpu" in str(said)) == (gpu, gpu)
