import pytest

from jarvis_fsm.hearing import Judge
from jarvis_fsm.model.talk import Opinion
from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.settings.learned_file import write_calibration
from jarvis_fsm.settings.load import load
from jarvis_fsm.speech.calibration import Calibration, calibrate
from jarvis_fsm.speech.whisper import Transcription
from jarvis_fsm.system.home import Home
from tests.support.room import tokyo_settings

JUDGE = Judge(tokyo_settings().rules)


def said(*samples):
    return [Transcription(text, (Opinion(0, text, score),)) for text, score in samples]


def test_it_takes_the_missed_spellings_and_loosens_the_threshold_but_ignores_a_stray_word():
    samples = said(("ジャービス", -0.2), ("ダーリス", -2.2), ("チャービス", -1), ("ごほん", -9))
    assert calibrate(JUDGE, samples) == Calibration(("だりす",), -2.5)


def test_a_voice_that_the_defaults_suit_changes_nothing():
    assert calibrate(JUDGE, said(*[("ジャービス", -0.2)] * 3)) == Calibration((), None)


def test_too_few_good_samples_are_refused():
    with pytest.raises(JarvisError, match="Only 1"):
        calibrate(JUDGE, said(("ジャービス", -0.2), ("はい", -9), ("ええと", -9)))


def test_calibrating_again_replaces_the_threshold_and_keeps_the_spellings(tmp_path):
    home = Home(tmp_path)
    write_calibration(home, ["ダーリス"], -2.5, tokyo_settings())
    write_calibration(home, [], -2.0, tokyo_settings())
    rules = load(home).settings.rules
    assert rules.learned.accept_score == -2.0
    assert Judge(rules)("ダーリス、まとめて").kind == "fire"
