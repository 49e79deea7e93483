import numpy as np
import pytest
from threadpoolctl import threadpool_info

from jarvis_fsm.meaning.at_once import encoder_now
from jarvis_fsm.meaning.encoder import Encoder, load
from jarvis_fsm.meaning.fetch import fetch
from jarvis_fsm.meaning.models import SentenceModel
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError
from tests.support.tiny_meaning import WIDTH, save_tiny_model


def test_a_text_has_the_same_vector_alone_as_among_others(tiny):
    encoder, texts = encoder_now(tiny), ["猫", "雨の駅", "山川海空" * 5, "", "cat"] * 20

    together = encoder.encode(texts)

    assert together == pytest.approx(np.concatenate([encoder.encode([text]) for text in texts]), abs=1e-5)


@pytest.mark.parametrize("text", ["", " \n", "\0", "\ud800", "😀", "猫" * 20_000])
def test_any_text_gets_a_vector_of_length_one(tiny, text):
    assert np.linalg.norm(encoder_now(tiny).encode([text])) == pytest.approx(1)


def test_no_texts_get_no_vectors(tiny):
    assert encoder_now(tiny).encode([]).shape == (0, WIDTH)


def test_blas_has_one_thread_while_encoding_and_its_own_number_afterwards(tiny, monkeypatch):
    def threads():
        return [library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"]

    before, during, run = threads(), [], Encoder._run
    monkeypatch.setattr(Encoder, "_run", lambda *arguments: during.extend(threads()) or run(*arguments))

    encoder_now(tiny).encode(["猫"])

    assert (during, threads()) == ([1] * len(before), before)


def test_a_folder_is_converted_again_when_its_weights_change(tmp_path):
    first = encoder_now(str(save_tiny_model(tmp_path)))
    second = encoder_now(str(save_tiny_model(tmp_path, seed=1)))

    assert first.identity != second.identity


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda folder: save_tiny_model(folder, model_type="gpt2"), "not a BERT model"),
        (lambda folder: (folder / "1_Pooling/config.json").write_text("{}"), "mean pooling"),
        (lambda folder: (folder / "sentencepiece.bpe.model").unlink(), "sentencepiece.bpe.model"),
        (lambda folder: (folder / "sentencepiece.bpe.model").write_text("text"), "not a SentencePiece"),
        (lambda folder: (folder / "model.safetensors").write_text("text"), "SafetensorError"),
        (lambda folder: (folder / "model.safetensors").unlink(), "model.safetensors"),
    ],
)
def test_an_unsuitable_folder_is_refused_with_the_cause(tmp_path_factory, spoil, cause):
    spoil(folder := save_tiny_model(tmp_path_factory.mktemp("m")))

    with pytest.raises(JarvisError) as refusal:
        encoder_now(str(folder))

    assert refusal.value.code is ErrorCode.BAD_MODEL
    assert cause in refusal.value.text.en


def test_a_file_that_was_cut_short_is_reported_as_damaged(tmp_path):
    fetch(model := SentenceModel(str(save_tiny_model(tmp_path))))
    model.path.write_bytes(model.path.read_bytes()[:-100])

    for use in (load, SentenceModel.check):
        with pytest.raises(JarvisError, match="is damaged"):
            use(model)
