import numpy as np
import pytest

from jarvis_fsm.speech.features import levelled, log_mel, mel_filters

TONE = np.sin(2 * np.pi * 1000 * np.arange(16_000) / 16_000).astype(np.float32)


def test_faint_and_loud_speech_reach_whisper_alike():
    np.testing.assert_allclose(levelled(TONE * 0.005), levelled(TONE), atol=1e-6)
    assert levelled(TONE).dtype == np.float32


@pytest.mark.parametrize("length", [0, 100])
def test_silence_stays_silence(length):
    assert not levelled(np.zeros(length, np.float32)).any()


@pytest.mark.parametrize("bins", [80, 128])
@pytest.mark.parametrize("window", [32, 384])
def test_a_tone_lights_its_own_band_in_a_window_of_any_size(bins, window):
    filters = mel_filters(bins)
    spectrogram = log_mel(TONE, filters, window)
    assert spectrogram.shape == (bins, 2 * window)
    assert spectrogram[:, 30].argmax() == filters[:, 25].argmax()  # the transform has a bin every 40 Hz
