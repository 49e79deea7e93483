"""Scoring verdicts against labels."""

from collections.abc import Iterable
from dataclasses import dataclass

from jarvis_fsm.model.text import Text


@dataclass(frozen=True, slots=True)
class Rate:
    id: str
    title: Text
    count: int
    total: int

    def __str__(self) -> str:
        return f"{self.count}/{self.total} ({self.count / self.total:.1%})" if self.total else "-"


def score(pairs: Iterable[tuple[str, str]]) -> list[Rate]:
    """Each pair is the expected label and the one given. Anything but `ignore` counts as acting on a line."""
    pairs = list(pairs)

    def rate(name: str, title: Text, kind: str, *, right: bool = True) -> Rate:
        own = [expected == given for expected, given in pairs if expected.partition(":")[0] == kind]
        return Rate(name, title, own.count(right), len(own))

    return [
        rate("calls_fired", Text("Calls fired", "呼びかけに反応"), "fire"),
        rate(
            "ignorable_acted_on",
            Text("Ignorable lines acted on", "無視すべき発話に反応"),
            "ignore",
            right=False,
        ),
        rate("retractions", Text("Retractions", "取り消し"), "retract"),
        rate("mode_commands", Text("Mode commands", "モード切替"), "mode"),
        rate("bare_names", Text("Bare names", "名前だけ"), "await"),
        rate("other_commands", Text("Other commands", "その他のコマンド"), "command"),
    ]
