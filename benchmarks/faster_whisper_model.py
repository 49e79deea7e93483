"""faster-whisper int8, on the very weights that Jarvis's own CTranslate2 engine runs."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from faster_whisper import WhisperModel
from huggingface_hub import hf_hub_download

from jarvis_fsm.model.config import SpeechConfig
from jarvis_fsm.speech.download import download
from jarvis_fsm.speech.models import Model


def load(config: SpeechConfig, beam: int = 1) -> Callable[[np.ndarray], str]:
    """A function from Japanese speech to its text."""
    model = Model(replace(config, engine="ctranslate2"))
    if model.needs_download:
        download(model)
    extras = (
        Path(hf_hub_download(model.repository, name))
        for name in ("tokenizer.json", "preprocessor_config.json")
    )
    files = {path.name: path.read_bytes() for path in (*model.path.iterdir(), *extras)}
    whisper = WhisperModel(
        model.repository, compute_type="int8", cpu_threads=min(4, os.cpu_count()), files=files
    )

    def transcribe(clip: np.ndarray) -> str:
        segments, _ = whisper.transcribe(
            clip, language="ja", beam_size=beam, without_timestamps=True, temperature=0
        )
        return "".join(segment.text for segment in segments)

    return transcribe
