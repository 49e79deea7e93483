"""What to say of a transcript, or of lines in it, that cannot be read."""

from dataclasses import dataclass

from loguru import logger

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.language import local

_RUN = 3  # so many bad lines in a row are no slip


@dataclass
class Skips:
    """Reports the bad lines of one transcript, and knows whether it gives anything else."""

    has_talk: bool = False
    _in_a_row: int = 0
    _latest: Text | None = None
    _latest_number: int = 0

    def add(self, place: str, number: int, error: JarvisError) -> None:
        """A block that is still being written is read more than once, but each of its lines counts once."""
        if number > self._latest_number:
            report_skipped(place, error)
            self._in_a_row += 1
            self._latest, self._latest_number = f"{place}: " + error.text, number

    def end_run(self) -> None:
        self.has_talk, self._in_a_row = True, 0

    @property
    def problem(self) -> Text | None:
        """The cause and the mend, while every line is being skipped."""
        if self._latest is None or self._in_a_row < (_RUN if self.has_talk else 1):
            return None
        return (
            Text("Every line is being skipped. ", "すべての行を読み飛ばしています。")
            + self._latest
            + Text(
                ". Mend the file, or the program that writes it.",
                "。ファイルか、書き出すプログラムを直してください。",
            )
        )


def report_skipped(place: str, error: JarvisError) -> None:
    logger.warning("{}: {}", place, local(error.text + Text("; skipped", "。読み飛ばします")))


def nothing_read(name: str) -> JarvisError:
    return JarvisError(
        Text(f"No line of {name} could be read.", f"{name} に読める行がありません。"),
        ErrorCode.BAD_TRANSCRIPT,
    )
