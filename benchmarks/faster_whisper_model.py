"""faster-whisper int8 on the very weights that Jarvis uses. CTranslate2's own converter needs PyTorch, so this fills in its spec."""

import json
import shutil
from pathlib import Path

import numpy as np
from ctranslate2.specs import WhisperSpec
from faster_whisper import WhisperModel
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from jarvis_fsm.system.model_cache import cache_folder


class Weights:
    def __init__(self, path: str) -> None:
        self._tensors = {name.removeprefix("model."): values for name, values in load_file(path).items()}

    def __getitem__(self, name: str) -> np.ndarray:
        return self._tensors[f"{name}.weight"]

    def norm(self, spec, name: str) -> None:
        spec.gamma, spec.beta = self[name], self._tensors[f"{name}.bias"]

    def linear(self, spec, *names: str) -> None:
        """Several names are fused into one layer. Whisper's keys have no bias."""
        biases = [self._tensors.get(f"{name}.bias", np.zeros(len(self[name]), np.float32)) for name in names]
        spec.weight, spec.bias = np.concatenate([self[name] for name in names]), np.concatenate(biases)

    def attention(self, spec, name: str, *groups: str) -> None:
        """Each group is the letters of the projections that one of its layers fuses."""
        for layer, group in zip(spec.linear, groups, strict=False):
            self.linear(layer, *(f"{name}.{letter}_proj" for letter in group))
        self.linear(spec.linear[-1], f"{name}.out_proj")
        self.norm(spec.layer_norm, f"{name}_layer_norm")

    def stack(self, spec, name: str) -> None:
        spec.position_encodings.encodings = self[f"{name}.embed_positions"]
        self.norm(spec.layer_norm, f"{name}.layer_norm")
        for index, layer in enumerate(spec.layer):
            prefix = f"{name}.layers.{index}"
            self.attention(layer.self_attention, f"{prefix}.self_attn", "qkv")
            if name == "decoder":
                self.attention(layer.attention, f"{prefix}.encoder_attn", "q", "kv")
            self.linear(layer.ffn.linear_0, f"{prefix}.fc1")
            self.linear(layer.ffn.linear_1, f"{prefix}.fc2")
            self.norm(layer.ffn.layer_norm, f"{prefix}.final_layer_norm")


def convert(repository: str, folder: Path) -> None:
    shape, decoding = (
        json.loads(Path(hf_hub_download(repository, f"{name}.json")).read_bytes())
        for name in ("config", "generation_config")
    )
    spec = WhisperSpec(
        *(
            shape[f"{side}_{count}"]
            for side in ("encoder", "decoder")
            for count in ("layers", "attention_heads")
        )
    )
    weights, tokenizer = (
        Weights(hf_hub_download(repository, "model.safetensors")),
        hf_hub_download(repository, "tokenizer.json"),
    )
    weights.stack(spec.encoder, "encoder")
    weights.stack(spec.decoder, "decoder")
    for name in ("conv1", "conv2"):
        weights.linear(getattr(spec.encoder, name), f"encoder.{name}")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = weights["decoder.embed_tokens"]
    ids = Tokenizer.from_file(tokenizer).get_vocab()
    timestamps = [f"<|{step / 50:.2f}|>" for step in range(shape["vocab_size"] - len(ids))]
    spec.register_vocabulary([*sorted(ids, key=ids.get), *timestamps])
    spec.config.suppress_ids, spec.config.suppress_ids_begin = (
        decoding["suppress_tokens"],
        decoding["begin_suppress_tokens"],
    )
    spec.config.lang_ids, spec.config.alignment_heads = (
        sorted(decoding["lang_to_id"].values()),
        decoding["alignment_heads"],
    )
    spec.validate()
    spec.optimize(quantization="int8")
    folder.mkdir(parents=True, exist_ok=True)
    spec.save(str(folder))
    shutil.copy(tokenizer, folder)


def load(repository: str, threads: int) -> WhisperModel:
    folder = cache_folder() / f"{repository.replace('/', '--')}-ct2"
    if not (folder / "tokenizer.json").exists():
        convert(repository, folder)
    return WhisperModel(str(folder), compute_type="int8", cpu_threads=threads)
