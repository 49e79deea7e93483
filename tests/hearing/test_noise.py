import pytest

from jarvis_fsm.hearing import Judge
from tests.support.room import tokyo_settings

judge = Judge(tokyo_settings().rules)


@pytest.mark.parametrize(
    "text",
    [
        "ご視聴ありがとうございました",
        "最後までご視聴いただき、誠にありがとうございます。",
        "ご覧いただきありがとうございました",
        "チャンネル登録をお願いいたします",
        "高評価とチャンネル登録、よろしくお願いします！",
        "この動画が良かったら、チャンネル登録してくださいね",
        "それでは、また次回の動画でお会いしましょう。バイバイ",
        "字幕作成：山田",
        "Thank you all so much for watching, and I'll see you in the next video!",
        "Don't forget to like, comment, and subscribe.",
        "Please subscribe to my channel",
        "Subtitles by the Amara.org community",
        "Transcribed by https://otter.ai",
    ],
)
def test_the_last_words_of_a_video_are_noise(text):
    assert judge(text).noise


@pytest.mark.parametrize(
    "text",
    [
        "チャンネル登録の数は先月より増えました",
        "次の動画お願いします",
        "高評価です",
        "ありがとうございました",
        "それでは、お願いします",
        "最後に「チャンネル登録お願いします」と入れましょう",
        "字幕作成、明日までにお願いします",
        "Thank you.",
        "See you next time.",
        "Thanks for watching the kids.",
        "Subtitles by Friday, please.",
        "Translated by whom?",
        "Transcription by a person costs ten times as much as this.",
    ],
)
def test_talk_with_the_same_words_is_kept(text):
    assert not judge(text).noise
