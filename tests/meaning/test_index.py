import random
from contextlib import closing
from datetime import timedelta

import pytest

from jarvis_fsm.core.effects import Erase
from jarvis_fsm.meaning.at_once import encoder_now, index_now
from jarvis_fsm.meaning.encoder import Encoder
from jarvis_fsm.meaning.index import MeaningIndex
from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.talk import Line, Utterance
from jarvis_fsm.model.verdict import Kind
from jarvis_fsm.store.database import open_for_writing
from jarvis_fsm.store.store import Store
from jarvis_fsm.testing import VirtualJarvis
from tests.support.room import START, changed, tokyo_settings
from tests.support.tiny_meaning import CHARACTERS, save_tiny_model

ALWAYS = TimeSpan(START, START + timedelta(days=30))


def minute(number):
    return START + timedelta(minutes=number)


def say(store, *texts, first=1):
    """Line `n` is spoken at minute `n`."""
    store.commit(
        Line(n, Utterance(text, minute(n), minute(n), "test"), Kind.IGNORE, "")
        for n, text in enumerate(texts, first)
    )


@pytest.fixture
def store(tmp_path):
    with closing(Store(open_for_writing(tmp_path / "jarvis.db"))) as store:
        say(store, "猫猫犬", "価価価", "雨雨晴", "猫猫猫")
        yield store


@pytest.fixture
def encoded(monkeypatch):
    """Every text that is encoded from here on."""
    texts, encode = [], Encoder.encode
    monkeypatch.setattr(
        Encoder, "encode", lambda encoder, given: texts.extend(given) or encode(encoder, given)
    )
    return texts


def test_a_line_is_found_by_a_word_that_it_does_not_hold(store, tiny):
    index_now(store, model=tiny)

    assert store.meanings.nearest("値値値", ALWAYS, 1) == {2: pytest.approx(1, abs=0.01)}


def test_nearest_keeps_to_its_span_and_gives_the_likest_first(store, tiny):
    index_now(store, model=tiny)

    assert [*store.meanings.nearest("猫猫猫", ALWAYS, 2)] == [4, 1]
    assert [*store.meanings.nearest("猫猫猫", TimeSpan(minute(1), minute(4)), 1)] == [1]


def test_among_thousands_of_lines_the_signs_lose_none_of_the_nearest(store, tiny):
    chance = random.Random(0)
    say(store, *("".join(chance.choices(CHARACTERS, k=4)) for _ in range(4000)), first=5)
    index_now(store, model=tiny)
    exact = store.meanings.of_lines("山川海空", range(1, 4005))

    assert set(store.meanings.nearest("山川海空", ALWAYS, 20)) == set(sorted(exact, key=exact.get)[-20:])


def test_a_line_that_is_not_indexed_yet_is_left_out(store, tiny):
    index_now(store, model=tiny)
    say(store, "猫", first=5)

    assert set(store.meanings.of_lines("猫", [1, 5, 99])) == {1}
    assert store.meanings.between_lines(5, [1]) == {}
    likeness = store.meanings.between_lines(1, [3, 4, 5])
    assert set(likeness) == {3, 4}
    assert likeness[4] > likeness[3]


def test_a_request_is_encoded_once_for_all_the_methods(store, tiny, encoded):
    index_now(store, [("雨", "猫")], tiny)
    encoded.clear()

    store.meanings.of_lines("犬", [1, 2])
    store.meanings.nearest("犬", ALWAYS, 2)
    store.meanings.of_examples("犬", ("雨", "猫"))

    assert encoded == ["犬"]


def test_examples_are_never_encoded_for_a_call(store, tiny, encoded):
    index_now(store, [("雨", "猫")], tiny)

    rain, cat = store.meanings.of_examples("猫", ("雨", "猫"))

    assert rain < cat == pytest.approx(1, abs=0.01)
    assert store.meanings.of_examples("猫", ("雨", "駅")) is None
    assert "駅" not in encoded


def test_after_a_restart_nothing_is_encoded_again(store, tiny, encoded):
    index_now(store, [("雨",)], tiny)
    store.meanings = None
    encoded.clear()

    index_now(store, [("雨",)], tiny)

    assert encoded == []
    assert [*store.meanings.nearest("値値値", ALWAYS, 1)] == [2]


def test_another_model_indexes_everything_again(store, tiny, tmp_path, encoded):
    index_now(store, [("雨",)], tiny)
    encoded.clear()

    index_now(store, [("雨",)], str(save_tiny_model(tmp_path / "other", seed=1)))

    assert encoded == ["雨", "猫猫猫", "雨雨晴", "価価価", "猫猫犬"]  # the newest line first


def test_an_erased_line_leaves_no_vector_in_the_file_or_in_memory(store, tiny, tmp_path):
    index_now(store, model=tiny)
    vectors = store.vectors.of_lines([1, 2])

    store.commit([Erase(minute(2), minute(3))])
    store.finish_erasing()

    on_disk = b"".join(path.read_bytes() for path in tmp_path.glob("jarvis.db*"))
    assert vectors[1] in on_disk
    assert vectors[2] not in on_disk
    assert len(store.meanings._signs) == 3
    assert set(store.meanings.nearest("値", ALWAYS, 9)) == {1, 3, 4}


def test_a_line_that_is_erased_while_it_is_being_encoded_gets_no_vector(store, tiny):
    index = MeaningIndex(store, encoder_now(tiny))
    batch = index.next_batch(())
    vectors = index.encoder.encode(batch.texts)

    store.commit([Erase(minute(2), minute(3))])
    batch.keep(vectors)

    assert set(store.vectors.of_lines([1, 2, 3, 4])) == {1, 3, 4}
    assert (len(index._signs), store.vectors.count_waiting()) == (3, 0)


def test_a_virtual_jarvis_indexes_each_line_as_it_is_heard_and_retention_erases_it(tiny, frozen):
    settings = changed(tokyo_settings(), "config.meaning.model", tiny)
    with VirtualJarvis(clock=frozen, settings=settings, meaning=True) as jarvis:
        jarvis.hear("価格は三万円です")
        assert [*jarvis.store.meanings.nearest("値段", ALWAYS, 1)] == [1]

        jarvis.wait(days=40)

        assert jarvis.store.vectors.of_lines([1]) == {}
