"""What the page sends about a dropped file. Only a daemon's `Uploads` serves these, so they are not in `routes.py`."""

from typing import Annotated

from msgspec import Meta

from jarvis_fsm.api.fields import MustBe, Number, clean_name
from jarvis_fsm.api.operation import Operation
from jarvis_fsm.api.views import View

_LONGEST_FILE_NAME = 255  # on any file system
_MOST_MILLISECONDS = 2**53  # that JavaScript can count

FileName = Annotated[
    str,
    Meta(min_length=1),
    MustBe("a file's name", "ファイル名", lambda text: clean_name(text)[-_LONGEST_FILE_NAME:]),
]
Milliseconds = Annotated[
    int,
    Meta(ge=-_MOST_MILLISECONDS, le=_MOST_MILLISECONDS),
    MustBe("a whole number of milliseconds since 1970", " 1970 年からのミリ秒（整数）"),
]


class Upload(Operation[View], frozen=True):
    """These are the URL's parameters. The body is the file."""

    route = "upload"
    method = "POST"
    name: FileName
    modified: Milliseconds | None = None


class DismissUpload(Operation[View], frozen=True):
    route = "upload/dismiss"
    method = "POST"
    id: Number
