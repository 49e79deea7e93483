"""The real meaning model. The right values are what sentence-transformers gives on PyTorch."""

import numpy as np
import pytest

from jarvis_fsm.meaning import DEFAULT_MODEL
from jarvis_fsm.meaning.at_once import encoder_now
from jarvis_fsm.settings.load import default_settings

pytestmark = pytest.mark.real

FIRST_NUMBERS = {
    "予算は三百万円です。": [0.0049, -0.0421, -0.0198, -0.0184, 0.0915, -0.0261],
    "費用はいくら？": [0.09, 0.0686, 0.0322, -0.0083, -0.0549, -0.0859],
    "The launch slips to March.": [0.0055, -0.0521, 0.1033, -0.016, 0.0241, 0.0181],
}


def test_the_vectors_are_those_of_the_reference_implementation():
    assert default_settings().config.meaning.model == DEFAULT_MODEL

    budget, cost, launch = vectors = encoder_now().encode([*FIRST_NUMBERS])

    assert vectors[:, :6] == pytest.approx(np.array([*FIRST_NUMBERS.values()]), abs=0.001)
    assert [budget @ cost, budget @ launch] == pytest.approx([0.3401, -0.058], abs=0.002)


def test_models_fetch_gets_the_meaning_model_too(jarvis, default_model):
    jarvis.use_shared_models()

    assert "paraphrase-multilingual" in jarvis("models", "fetch").stderr
    assert jarvis.state()["recall"]["by"] == "meaning"
