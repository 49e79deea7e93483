"""What is remembered of a file in the notes folder. It outlasts its meeting, so that `forget` can still find the file."""

from dataclasses import dataclass
from enum import StrEnum, auto

from jarvis_fsm.model.memory import TimeSpan
from jarvis_fsm.model.text import Text

NO_FILE = ""  # the digest of a file that is not there


class Care(StrEnum):
    """What Jarvis still does for a note."""

    FOLLOW = auto()  # keeps it up with its meeting
    KEEP = auto()  # nothing, since its talk has been erased
    FORGET = auto()  # deletes it, or tells the user why not
    RETRY = auto()  # deletes it once it can be reached; the user has been told


@dataclass(frozen=True, slots=True)
class Note:
    id: int
    meeting_id: int
    span: TimeSpan  # of the meeting, and of any other talk that its minutes cover
    minutes_id: int
    minutes_digest: str
    path: str
    stem: str  # its name, without the number that sets it apart from a namesake
    # The contents that are Jarvis's own doing: one, or while the file is being changed, the old and the new.
    digests: tuple[str, ...]
    care: Care = Care.FOLLOW
    displaced: bool = False  # the user took it away, and a later note has its path


class WhyLeft(StrEnum):
    """Why `forget` did not delete a note."""

    EDITED = auto()
    MISSING = auto()
    UNREACHABLE = auto()

    def describe(self, path: str) -> Text:
        return {
            WhyLeft.EDITED: Text(
                f"The note {path} stays, since it has been edited. Delete it if it should go too.",
                f"ノート {path} は編集されているため残しました。不要なら削除してください。",
            ),
            WhyLeft.MISSING: Text(
                f"The note {path} had been moved or deleted. If you have it elsewhere, delete it there.",
                f"ノート {path} は移動または削除されていました。別の場所にあれば、そちらを削除してください。",
            ),
            WhyLeft.UNREACHABLE: Text(
                f"The note {path} cannot be reached or deleted now. Jarvis tries again at each start.",
                f"ノート {path} には今アクセスできないか、削除できません。起動のたびに再試行します。",
            ),
        }[self]
