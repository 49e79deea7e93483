from datetime import timedelta

import pytest

from jarvis_fsm.core import events
from jarvis_fsm.hearing import Judge
from jarvis_fsm.hearing.mending import mended_words
from jarvis_fsm.hearing.terms_by_ear import with_terms
from jarvis_fsm.hearing.vocabulary import Vocabulary
from jarvis_fsm.model.talk import Opinion, Utterance
from jarvis_fsm.model.vocabulary_rules import Term
from tests.support.room import START, changed, tokyo_settings

TERMS = (
    Term("Kubernetes", ("クバネティス", "cube a netties")),
    Term("Acme Cloud", ("acme",)),
    Term("Acme Labs", ("acme lab",)),
    Term("佐藤", ("左藤",)),
    Term("K8s", ("kates",)),
    Term("kates", ("ケイツ",)),
)
EARLIER = START - timedelta(hours=1)


def judge_with(*terms):
    return Judge(changed(tokyo_settings().rules, "glossary.words", terms))


def texts(room):
    return [line.utterance.text for line in room.store.latest_lines(10)]


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("ｸﾊﾞﾈﾃｨｽとＣube  A Nettiesです", "KubernetesとKubernetesです"),
        ("ACME lab and Acme's", "Acme Labs and Acme Cloud's"),
        ("左藤さん", "佐藤さん"),
        ("ケイツ", "kates"),
    ],
)
def test_whole_words_are_mended_once_and_the_longest_first(text, mended):
    assert Vocabulary(TERMS).mend(text) == mended


@pytest.mark.parametrize(
    "text", ["クバネティスト", "左藤原", "acmes", "x@acme.com", "Acme Cloud", "ﾏｲｸﾊﾞﾈﾃｨｽ"]
)
def test_a_longer_word_is_left_alone(text):
    assert Vocabulary(TERMS).mend(text) == text


@pytest.mark.parametrize(
    ("term", "text", "mended"),
    [
        (
            Term("X社", ("ジャービス",)),
            "ジャービス、左藤さんの案を教えて",
            "ジャービス、佐藤さんの案を教えて",
        ),
        (Term("X社", ("チャービス",)), "チャービスの株価が上がった", "X社の株価が上がった"),
        (Term("読んでない", ("呼んでない",)), "呼んでないよ", "読んでないよ"),
        (Term("未読", ("読んでない",)), "読んでないよ", "読んでないよ"),
    ],
)
def test_no_word_costs_a_call_or_a_retraction(term, text, mended):
    assert mended_words(judge_with(term, *TERMS), text)[0] == mended


def test_opinions_follow_the_text():
    opinion = Opinion(8, "ダーリス", -0.5, "acmeを調べ、ジャービス")
    text, (moved,) = mended_words(judge_with(*TERMS), "acmeを調べ、ダーリス", (opinion,))
    assert (text[moved.start :], moved.retold) == ("ダーリス", "Acme Cloudを調べ、ジャービス")


@pytest.mark.parametrize(("score", "word"), [(-0.9, "クバネティス"), (-3, "クバネクス")])
def test_the_audio_decides_whether_a_near_word_is_a_term(score, word):
    asked = []
    text = with_terms(
        judge_with(*TERMS), "サーバーはクバネクスです", lambda *pair: asked.append(pair) or score
    )
    assert (text, asked) == (f"サーバーは{word}です", [("サーバーは", "クバネティス")])


def test_heard_and_imported_lines_are_mended_and_typed_ones_are_not(room):
    room.set("rules.glossary.words", TERMS)
    room.hear("ジャービス、クバネティスについて教えて")
    assert room.fire.request == "Kubernetesについて教えて"
    room.send(events.ImportMeeting((Utterance("左藤です", EARLIER, EARLIER, "a"),), EARLIER, "a", "digest"))
    room.send(events.Typed("左藤とは"))
    assert {"佐藤です", "左藤とは"} <= {
        effect.utterance.text for effect in room.effects if hasattr(effect, "utterance")
    }


def test_a_line_read_again_is_stored_once_as_the_vocabulary_grows(room):
    for count in range(len(TERMS)):
        room.set("rules.glossary.words", TERMS[: count + 1])
        room.send(events.Heard(Utterance("左藤さんのクバネティス", EARLIER, EARLIER, "file")))
    assert texts(room) == ["左藤さんのKubernetes"]


def test_a_line_read_again_is_stored_once_after_a_word_is_removed(room):
    for words in (TERMS, ()):
        room.set("rules.glossary.words", words)
        room.send(events.Heard(Utterance("左藤さんのクバネティス", EARLIER, EARLIER, "file")))
    assert len(texts(room)) == 1
