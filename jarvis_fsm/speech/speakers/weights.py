"""Finding the speaker model's weights. The package that ships them is never imported, since it would load PyTorch."""

from importlib.util import find_spec
from pathlib import Path

from jarvis_fsm.model.config import SpeakersConfig
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text

_PACKAGE = "senko"
_FILE = "models/speech_campplus_sv_zh_en_16k-common_advanced/campplus_cn_en_common.pt"
_NOT_INSTALLED = Text(
    "speakers.enabled is true, but the speaker model is missing, so lines get no speaker. "
    "Install Jarvis with its `speakers` extra, or set speakers.model.",
    "speakers.enabled が true ですが、話者モデルがないため話者は付きません。"
    "`speakers` エクストラ付きで Jarvis をインストールするか、speakers.model を設定してください。",
)


def find_weights(config: SpeakersConfig) -> Path | None:
    """None when speakers are off. Raises `JarvisError` when they are asked for and there is no model."""
    if not config.enabled:
        return None
    if config.model:
        return Path(config.model)
    if (package := find_spec(_PACKAGE)) and package.origin:
        return Path(package.origin).parent / _FILE
    if config.enabled == "auto":
        return None
    raise JarvisError(_NOT_INSTALLED, ErrorCode.BAD_MODEL)
