import struct

import numpy as np
import pytest

from jarvis_fsm.speech.engines.whisper_cpp import ggml
from jarvis_fsm.speech.engines.whisper_cpp.convert import centred, quantize


def dequantize(data, quantization):
    blocks = np.frombuffer(data, np.uint8).reshape(-1, 34 if quantization == "q8_0" else 18)
    scales, packed = blocks[:, :2].copy().view("<f2").astype(np.float32), blocks[:, 2:]
    levels = (
        packed.view(np.int8)
        if quantization == "q8_0"
        else np.hstack([packed & 15, packed >> 4]).astype(int) - 8
    )
    return levels * scales


@pytest.mark.parametrize(("quantization", "error"), [("q8_0", 1 / 200), ("q4_0", 1 / 7.9)])
def test_quantized_weights_come_back_within_one_step(quantization, error):
    values = np.random.default_rng(0).uniform(-1, 1, (64, 32)).astype(np.float32)
    values[0] = 0
    assert np.abs(dequantize(quantize(values, quantization), quantization) - values).max() < error


def test_a_model_cut_short_anywhere_is_refused(tmp_path):
    header = ggml.Header(*[1] * 11)
    tensor = struct.pack("<4i", 1, 1, ggml.F32, 1) + b"w" + bytes(4)
    whole = (
        struct.pack("<14i", ggml.MAGIC, *header, 1, 1)
        + bytes(4)
        + struct.pack("<2i", 1, 1)
        + b"t"
        + tensor * header.tensors
    )
    path = tmp_path / "model.bin"
    path.write_bytes(whole)
    ggml.check(path)
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(ggml.CorruptModelError):
            ggml.check(path)


def test_centring_the_embeddings_keeps_the_model_and_rounds_it_more_finely():
    random = np.random.default_rng(0)
    tokens = (random.normal(size=(64, 32)) + 3 * random.normal(size=32)).astype(np.float32)
    positions = random.normal(size=(64, 32)).astype(np.float32)
    moved, moved_positions = centred(tokens, positions)
    np.testing.assert_allclose(moved + moved_positions, tokens + positions, atol=1e-5)
    before, after = ((dequantize(quantize(one, "q4_0"), "q4_0") - one).std() for one in (tokens, moved))
    assert after < before / 2
