import pytest

from jarvis_fsm.speech.talk_language import TalkLanguage

SENTENCE, WORD = 3.0, 1.0
JAPANESE, ENGLISH, BARELY_ENGLISH = {"ja": 0, "en": -6}, {"ja": -6, "en": 0}, {"ja": -4, "en": 0}


def after(likelihoods):
    talk = TalkLanguage()
    talk.transcribe(SENTENCE, likelihoods, str)
    return talk


def test_a_sentence_changes_the_language():
    talk = after(JAPANESE)
    assert talk.transcribe(SENTENCE, BARELY_ENGLISH, str) == "en"
    assert talk.transcribe(WORD, {"ja": -2.5, "en": 0}, str) == "en"


@pytest.mark.parametrize(
    ("before", "sounds", "texts", "expected"),
    [
        (JAPANESE, ENGLISH, {"en": "Hi.", "ja": "はい。"}, "はい。"),
        (ENGLISH, JAPANESE, {"en": "Yes.", "ja": "イエス。"}, "Yes."),
        (JAPANESE, BARELY_ENGLISH, {"en": "So no.", "ja": "その"}, "その"),
        (JAPANESE, ENGLISH, {"en": "Not you.", "ja": "ノッチュー"}, "Not you."),
        (ENGLISH, JAPANESE, {"en": "Yonder night.", "ja": "呼んでない"}, "呼んでない"),
    ],
)
def test_short_speech_keeps_the_language_unless_it_is_clearly_a_phrase_in_another(
    before, sounds, texts, expected
):
    assert after(before).transcribe(WORD, sounds, texts.get) == expected


def test_a_short_phrase_in_another_language_leaves_the_talk_in_its_own():
    talk = after(JAPANESE)
    talk.transcribe(WORD, ENGLISH, lambda _: "Not you.")
    assert talk.transcribe(WORD, BARELY_ENGLISH, str) == "ja"


@pytest.mark.parametrize("seconds", [WORD, SENTENCE])
@pytest.mark.parametrize(
    ("sounds", "expected"), [({"ja": -2, "en": 0}, "ja"), (ENGLISH, "en"), ({"de": -2, "en": 0}, "en")]
)
def test_unclear_japanese_is_not_taken_for_english(seconds, sounds, expected):
    assert TalkLanguage().transcribe(seconds, sounds, str) == expected
