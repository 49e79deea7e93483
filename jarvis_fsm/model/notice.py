"""A notice's episode."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Notice:
    """A notice that has been given. While this record is kept, even dismissed, its rule gives no second one."""

    id: str
    at: datetime
    values: Mapping[str, str] = field(default_factory=dict)  # for the placeholders in its text
    until: datetime | None = None
    dismissed: bool = False
