"""Whether recall goes by meaning or by words alone, and why. It needs neither numpy nor the model."""

from jarvis_fsm.meaning.models import SentenceModel
from jarvis_fsm.model.config import MeaningConfig
from jarvis_fsm.model.status import RecallStatus
from jarvis_fsm.model.text import JarvisError, Text

BY_MEANING = RecallStatus("meaning", None, Text("By meaning and by words.", "意味と単語で探します。"))
_BY_WORDS = Text("By words alone. ", "単語だけで探します。")
OFF = RecallStatus(
    "words", "off", _BY_WORDS + Text("meaning.enabled is false.", "meaning.enabled が false です。")
)
NOT_FETCHED = RecallStatus(
    "words",
    "not_fetched",
    _BY_WORDS
    + Text(
        "The meaning model is not fetched yet. `jarvis models fetch` gets it now.",
        "意味モデルは未取得です。`jarvis models fetch` ですぐに取得できます。",
    ),
)
FETCHING = RecallStatus(
    "words",
    "fetching",
    _BY_WORDS
    + Text(
        "The meaning model is being fetched, which happens once.", "意味モデルを取得しています（初回のみ）。"
    ),
)
LOADING = RecallStatus(
    "words", "loading", _BY_WORDS + Text("The meaning model is loading.", "意味モデルを読み込んでいます。")
)


def failed(error: JarvisError) -> RecallStatus:
    return RecallStatus("words", "failed", _BY_WORDS + error.text)


def without_daemon(config: MeaningConfig) -> RecallStatus:
    """How the next call would be recalled for, judging by what is on disk."""
    if not config.enabled:
        return OFF
    try:
        return NOT_FETCHED if SentenceModel(config.model).needs_download else BY_MEANING
    except JarvisError as error:
        return failed(error)
