"""Getting a sentence model into the cache, from the hub or from the user's folder."""

from pathlib import Path

from jarvis_fsm.meaning.convert import convert
from jarvis_fsm.meaning.models import WEIGHTS, SentenceModel
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.model_download import FetchError, Repository, put_in_cache


def fetch(model: SentenceModel) -> None:
    """Download the model if it is not a folder, and convert it. One that is in the cache is left alone."""

    def make(staging: Path, target: Path) -> None:
        if model.folder:
            convert(model.folder.joinpath, target)
        else:
            hub = Repository(model.name, staging)
            convert(lambda name: hub.large_file(name) if name == WEIGHTS else hub.file(name), target)

    try:
        put_in_cache(model.path, make)
    except FetchError as cause:
        if model.folder:
            raise model.unsuitable(str(cause)) from None
        raise JarvisError(
            Text(
                f"Cannot fetch the meaning model {model.name} ({cause}). Check meaning.model and the network.",
                f"意味モデル {model.name} を取得できません（{cause}）。meaning.model とネットワークを確認してください。",
            ),
            ErrorCode.DOWNLOAD_FAILED,
        ) from None
