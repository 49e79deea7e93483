"""Made-up voiceprints, for testing what is done with them."""

import numpy as np

from jarvis_fsm.speech.speakers.voices import Voiceprint


def voiceprint(*traits, seconds=4):
    """Two with no trait in common are nothing alike."""
    vector = np.eye(32, dtype=np.float32)[list(traits)].sum(axis=0)
    return Voiceprint(vector / np.linalg.norm(vector), seconds)
