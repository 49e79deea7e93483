"""A sentence model of a few kilobytes, saved as sentence-transformers saves a real one.

Its pieces are single characters and its layers change little, so texts are alike if they share characters.
値 is given the vector of 価, so that there is one pair that only meaning can match.
"""

import io
import json

import numpy as np
from safetensors.numpy import save_file
from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

WIDTH = 96
CHARACTERS = "価値段格猫犬雨晴駅山川海空月火水木金土日0123456789abcdefghijklmnopqrstuvwxyz"
REPOSITORY = "someone/tiny-meaning"


def vocabulary(sentences=(CHARACTERS,), **options):
    written = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter(sentences),
        model_writer=written,
        minloglevel=2,
        **{"model_type": "char", "hard_vocab_limit": False, "num_threads": 1} | options,
    )
    return written.getvalue()


def save_tiny_model(folder, seed=0, **config):
    (folder / "1_Pooling").mkdir(parents=True, exist_ok=True)
    (folder / "1_Pooling/config.json").write_text(json.dumps({"pooling_mode_mean_tokens": True}))
    shape = {"num_hidden_layers": 1, "num_attention_heads": 2, "layer_norm_eps": 1e-12}
    (folder / "config.json").write_text(
        json.dumps({"model_type": "bert", "hidden_act": "gelu"} | shape | config)
    )
    (folder / "sentencepiece.bpe.model").write_bytes(proto := vocabulary())
    save_file(_weights(SentencePieceProcessor(model_proto=proto), seed), folder / "model.safetensors")
    return folder


def publish_tiny_model(jarvis):
    """Put it where the hub's client finds it with no network, so that `REPOSITORY` can be fetched."""
    repository = jarvis.folder / "hub" / f"models--{REPOSITORY.replace('/', '--')}"
    save_tiny_model(repository / "snapshots" / ("0" * 40))
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text("0" * 40)
    jarvis.env["HF_HUB_CACHE"] = str(repository.parent)


def _weights(pieces, seed):
    chance = np.random.default_rng(seed)
    words = chance.normal(size=(pieces.get_piece_size() + 1, WIDTH))
    words[pieces.piece_to_id("値") + 1] = words[pieces.piece_to_id("価") + 1]
    weights = {
        "embeddings.word_embeddings.weight": words,
        "embeddings.position_embeddings.weight": chance.normal(0, 0.01, (32, WIDTH)),
        "embeddings.token_type_embeddings.weight": np.zeros((2, WIDTH)),
    }
    layer = "encoder.layer.0"
    for name in ("embeddings", f"{layer}.attention.output", f"{layer}.output"):
        weights |= {f"{name}.LayerNorm.weight": np.ones(WIDTH), f"{name}.LayerNorm.bias": np.zeros(WIDTH)}
    attention = ("self.query", "self.key", "self.value", "output.dense")
    for name in (*(f"attention.{part}" for part in attention), "intermediate.dense", "output.dense"):
        weights[f"{layer}.{name}.weight"] = chance.normal(0, 0.03, (WIDTH, WIDTH))
        weights[f"{layer}.{name}.bias"] = np.zeros(WIDTH)
    return {name: tensor.astype(np.float32) for name, tensor in weights.items()}
