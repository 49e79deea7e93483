"""A second engine is one new file."""

import json

import pytest

from tests.support.extension import add_file
from tests.support.install import DATA

CALL = DATA / "speech/call.ogg"
# Its model is a folder with one sentence in it, which it hears in any speech, and the score that it gives the name.
PARROT = """
import json

from jarvis_fsm.speech.engine import CorruptModelError


class Parrot:
    speed = 100

    def takes(self, model):
        return model.startswith("parrots/")

    def file_ending(self, quantization):
        return "words.parrot"

    def convert(self, checkpoint, target, quantization):
        target.mkdir()
        (target / "lesson.json").write_bytes(checkpoint.file("lesson.json").read_bytes())

    def check(self, path):
        if not (path / "lesson.json").exists():
            raise CorruptModelError("no lesson")

    def load(self, path, threads):
        return Repeater(**json.loads((path / "lesson.json").read_bytes()))


class Repeater:
    def __init__(self, first_word, rest, name_score):
        self.first_word, self.rest, self.name_score = first_word, rest, name_score

    def languages(self):
        return ["ja", "en"]

    def try_decoder(self):
        return self.name_score is not None

    def transcribe(self, samples, language, choices, smallest_window):
        return self.first_word + self.rest if samples.any() else ""

    def reconsider(self, smallest_window):
        return self.first_word + self.rest

    def score(self, before, word):
        return self.name_score if not before and word.strip() == "ジャービス" else -20

    def complete(self, before, word):
        return self.rest


ENGINE = Parrot()
"""


def use_parrot(jarvis, first_word, name_score):
    """Add the engine, and put its checkpoint in Hugging Face's own cache, so that nothing is downloaded."""
    add_file(jarvis, "speech/engines/parrot.py", PARROT)
    repository, commit = jarvis.folder / "hub/models--parrots--grey", "0" * 40
    lesson = {"first_word": first_word, "rest": "、種の値段を教えて", "name_score": name_score}
    files = {
        "config.json": {"model_type": "whisper"},
        "vocab.json": {},
        "model.safetensors": {},
        "lesson.json": lesson,
    }
    for folder in ("refs", f"snapshots/{commit}"):
        (repository / folder).mkdir(parents=True)
    (repository / "refs/main").write_text(commit)
    for name, content in files.items():
        (repository / "snapshots" / commit / name).write_text(json.dumps(content))
    jarvis.env |= {
        "HF_HUB_CACHE": str(repository.parent),
        "HF_HUB_OFFLINE": "1",
        "JARVIS_CACHE": str(jarvis.folder / "cache"),
    }
    jarvis.configure(speech={"model": "parrots/grey"})


@pytest.mark.slow
@pytest.mark.parametrize(("name_score", "fires"), [(-0.1, 1), (-20, 0)])
def test_a_recording_is_heard_through_a_new_engine_whose_score_decides_a_doubtful_name(
    jarvis, name_score, fires
):
    use_parrot(jarvis, "ダーリス", name_score)
    jarvis("run", "--dry-run", "--port", 0, "--exit-at-end", "--input", CALL)
    state = jarvis.state()
    (line,) = jarvis.exported(f"transcripts/{state['day']}.jsonl")
    assert line["text"].endswith("種の値段を教えて")
    assert [fire["state"] for fire in state["fires"]].count("posted") == fires


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "is_answered"),
    [
        ("parrots/grey", True),
        ("parrots/grey parrot", True),
        ("parrots/grey whisper_cpp", False),
        ("small", False),
    ],
)
def test_a_models_shift_moves_the_threshold_for_that_model_alone(jarvis, model, is_answered):
    use_parrot(jarvis, "ダービス", -5)
    jarvis.write("rules/wake.yaml", {"acoustic": {"model_shifts": {model: 4}}})
    assert ("answered" in jarvis("replay", CALL).stdout) is is_answered


def test_an_engine_that_cannot_score_the_name_leaves_the_text_to_decide(jarvis):
    use_parrot(jarvis, "ジャービス", None)
    done = jarvis("replay", CALL)
    assert "matches on the text alone" in done.stderr
    assert "answered" in done.stdout


@pytest.mark.slow
def test_a_new_engines_model_is_fetched_listed_and_checked(jarvis):
    use_parrot(jarvis, "ジャービス", -0.1)
    model = jarvis.folder / "cache/models/parrots--grey-words.parrot"
    assert jarvis("models", "fetch").stdout.replace("\n", "") == str(model)
    assert "* parrots/grey     0 MB" in jarvis("models").stdout
    (model / "lesson.json").write_text("{}")
    assert "checksum mismatch" in jarvis.fails("replay", CALL)
    (model / "lesson.json").unlink()
    assert "no lesson" in jarvis.fails("replay", CALL)
