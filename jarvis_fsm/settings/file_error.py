"""A fault in one of the user's files."""

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text


class FileError(JarvisError):
    def __init__(self, file: str, line: int, cause: Text) -> None:
        super().__init__(f"{file}:{line}: " + cause, ErrorCode.BAD_SETTINGS)
        self.file, self.line, self.cause = file, line, cause

    @property
    def warning(self) -> Text:
        return self.text + Text(" (its last good version is in use)", "（直前の正常な内容で動いています）")
