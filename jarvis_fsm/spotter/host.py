"""The programs whose turns Spotter audits."""

from enum import StrEnum, auto


class Host(StrEnum):
    CLAUDE = auto()
    CODEX = auto()
