"""Getting a sentence model into the cache, from the hub or from the user's folder."""

import json
import sys
from pathlib import Path

from jarvis_fsm.meaning.convert import convert
from jarvis_fsm.meaning.models import CONFIG, WEIGHTS, SentenceModel
from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.system.model_download import FetchError, Repository, put_in_cache


def fetch(model: SentenceModel) -> None:
    """Download the model if it is not a folder, and convert it. One that is in the cache is left alone."""

    def make(staging: Path, target: Path) -> None:
        if model.folder:
            convert(model.folder.joinpath, target)
        else:
            hub = Repository(model.name, staging)
            hub.check_reachable(CONFIG)
            convert(lambda name: hub.large_file(name) if name == WEIGHTS else hub.file(name), target)

    try:
        put_in_cache(model.path, make)
    except FetchError as cause:
        raise model.not_fetched(str(cause)) from None


def main() -> None:
    """Fetch the model named on the command line, for the daemon. A failure's text goes to stdout as JSON."""
    try:
        fetch(SentenceModel(sys.argv[1]))
    except JarvisError as error:
        print(json.dumps(to_plain(error.text)))
        sys.exit(1)


if __name__ == "__main__":
    main()
