import pytest

from jarvis_fsm.hearing import Judge
from jarvis_fsm.hearing.acoustic import ask_decoder, weigh
from jarvis_fsm.model.lesson import LessonKind
from jarvis_fsm.model.rules import LearnedRule
from jarvis_fsm.model.talk import Opinion
from jarvis_fsm.model.verdict import Kind, RuleRef
from tests.support.room import changed, tokyo_settings

RULES = tokyo_settings().rules
JUDGE = Judge(RULES)
GARBLED = "ダーリス、明日の予定を教えて"
RETOLD = "ジャービス、明日の予定を教えて"


@pytest.mark.parametrize(("score", "kind"), [(-0.5, Kind.FIRE), (-3, Kind.IGNORE)])
def test_a_garbled_name_is_a_call_when_the_audio_has_it(score, kind):
    assert JUDGE(GARBLED).kind is Kind.IGNORE
    assert weigh(JUDGE, GARBLED, [Opinion(0, "ダーリス", score, RETOLD)]).kind is kind


def test_a_look_alike_is_rejected_when_the_audio_lacks_the_name():
    text = "チャービス、明日の予定を教えて"
    assert JUDGE(text).kind is Kind.FIRE
    verdict = weigh(JUDGE, text, [Opinion(0, "チャービス", -6)])
    assert (verdict.kind, verdict.rule.id) == (Kind.IGNORE, "wake.acoustic")


def test_a_garbled_mention_stays_a_mention():
    opinion = Opinion(0, "ダーリス", -0.5, "ジャービスって便利だよね")
    assert weigh(JUDGE, "ダーリスって便利だよね", [opinion]).rule.id.startswith("ng.after")


def test_a_learned_rule_outranks_any_score():
    rule = LearnedRule(RuleRef("learned", "learned.yaml", 1), LessonKind.IGNORE_NAME, "ダーリス")
    judge = Judge(changed(RULES, "learned.learned", (rule,)))
    assert weigh(judge, GARBLED, [Opinion(0, "ダーリス", -0.1, RETOLD)]).kind is Kind.IGNORE


def test_a_calibrated_threshold_replaces_the_default():
    judge = Judge(changed(RULES, "learned.accept_score", -3.5))
    assert weigh(judge, GARBLED, [Opinion(0, "ダーリス", -3, RETOLD)]).kind is Kind.FIRE


def test_the_decoder_is_asked_about_any_configured_name_anywhere_in_the_line():
    judge = Judge(changed(RULES, "wake.names.words", ("フライデー",)))
    text = "ここまでをまとめて、プライド"

    def score(before, word):
        return -0.2 if (before, word) == ("ここまでをまとめて、", "フライデー") else -9

    opinions = ask_decoder(judge, text, score, lambda before, word: "")
    assert weigh(judge, text, opinions).request == "ここまでをまとめて"


@pytest.mark.parametrize(("rest", "kind"), [("にして", Kind.MODE), ("の上限を教えて", Kind.FIRE)])
def test_a_garbled_mode_is_a_command_only_if_the_rest_leaves_it_one(rest, kind):
    text = f"ジャービス、海底モード{rest}"

    def score(before, word):
        return -0.5 if word in ("ジャービス", "会議モード") else -5

    assert JUDGE(text).kind is Kind.FIRE
    assert weigh(JUDGE, text, ask_decoder(JUDGE, text, score, lambda before, word: rest)).kind is kind


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("「ジャービス」英語のメールにして", Kind.FIRE),
        ("「ジャービス、まとめて」って言うと動くよ", Kind.IGNORE),
    ],
)
def test_the_quotation_marks_that_whisper_adds_decide_nothing(text, kind):
    assert weigh(JUDGE, text, [Opinion(1, "ジャービス", -0.1)]).kind is kind


def test_a_plain_call_does_not_wait_for_the_decoder():
    def fail(before, word):
        pytest.fail(f"asked about {word}")

    assert ask_decoder(JUDGE, RETOLD, fail, fail) == ()


@pytest.mark.parametrize(("score", "kind"), [(-0.5, Kind.FIRE), (-1.7, Kind.IGNORE)])
def test_another_persons_name_takes_a_surer_score(score, kind):
    opinion = Opinion(0, "Gervai", score, "Jarvis, can you send the slides?")
    assert weigh(JUDGE, "Gervais, can you send the slides?", [opinion]).kind is kind


@pytest.mark.parametrize(
    ("text", "scores", "rest", "kind"),
    [
        ("勝手に感動しないで", {"反応しないで": -0.5, "感動しないで": -0.3}, "", Kind.RETRACT),
        ("たまってて", {"黙ってて": -0.5, "たまってて": -0.3}, "", Kind.IGNORE),
        ("飲んでないよ", {"読んでない": -1.5, "飲んでない": -0.1}, "よ", Kind.IGNORE),
        ("感動しないでね", {"反応しないで": -0.5, "感動しないで": -0.3}, "困ります", Kind.IGNORE),
    ],
)
def test_a_garbled_retraction_counts_if_it_fits_the_audio_as_well_as_what_was_written(
    text, scores, rest, kind
):
    opinions = ask_decoder(JUDGE, text, lambda before, word: scores.get(word, -9), lambda before, word: rest)
    assert any(opinion.keyword for opinion in opinions)
    assert weigh(JUDGE, text, opinions).kind is kind


def test_ordinary_talk_is_not_scored_for_a_retraction():
    assert JUDGE.suspect_retractions("来週の会議までに見積もりを送ります") == []


def test_garbled_katakana_before_a_misheard_name_does_not_make_it_a_longer_word():
    opinion = Opinion(2, "ちゃんビス", -1, "ケイジャービス、案を三つ出して")
    assert weigh(JUDGE, "ケイちゃんビス、案を三つ出して", [opinion]).kind is Kind.FIRE
    assert weigh(JUDGE, "ケイジャービス、案を三つ出して", [Opinion(2, "ジャービス", -1)]).kind is Kind.IGNORE
