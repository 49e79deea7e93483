"""Which of a reviewer's findings count, and why each of the others is dropped."""

import re
from collections.abc import Iterable
from dataclasses import replace

from jarvis_fsm.model.text import Text
from jarvis_fsm.review.finding import Finding
from jarvis_fsm.review.run import Dropped, Round
from jarvis_fsm.review.settings import Category, Rules

_CLOSING_TAG = re.compile(r"\[([^\[\]]*)\][\s.。`]*$")


def screened(findings: Iterable[Finding], prose: str, rules: Rules) -> Round:
    """Each check needs a field of its own, so a reviewer that does not know the field is not held to it."""
    categories = {category.id: category for category in rules.categories}
    kept, dropped = [], []
    for finding in findings:
        category = categories.get(finding.category)
        if category and finding.uses_tables:  # a fault filed under the wrong role is still a fault
            finding = replace(finding, persona=category.role)
        if drop := _drop(finding, category, rules):
            dropped.append(drop)
        else:
            kept.append(finding)
    return Round(tuple(kept), dropped=tuple(dropped), prose=prose)


def _drop(finding: Finding, category: Category | None, rules: Rules) -> Dropped | None:
    if (signal := finding.drop_signal) in [one.id for one in rules.drop_signals]:
        why = Text(f"The reviewer marked it “{signal}”.", f"レビュー役が「{signal}」に当たるとしました。")
        return Dropped(finding, "drop_signal", why)
    if finding.uses_tables and rules.categories and not category:
        why = Text("Its category is in no role's table.", "カテゴリがどの役割の表にもありません。")
        return Dropped(finding, "category", why)
    if finding.evidence is not None and not finding.evidence.strip():
        return Dropped(finding, "evidence", Text("It quotes no evidence.", "根拠の引用がありません。"))
    if _is_race(finding, category) and not _ends_with_race_tag(finding.mitigation, rules):
        tag = f"[{', '.join(f'{key}=…' for key in rules.race_tag)}]"
        why = Text(
            f"It is a race, and its mitigation does not end with a valid {tag}.",
            f"競合の指摘ですが、対策の末尾に正しい {tag} がありません。",
        )
        return Dropped(finding, "race_tag", why)
    return None


def _is_race(finding: Finding, category: Category | None) -> bool:
    return finding.is_race is not None and (finding.is_race or bool(category and category.is_race))


def _ends_with_race_tag(mitigation: str, rules: Rules) -> bool:
    """In any order, case and spacing."""
    tag = _CLOSING_TAG.search(mitigation)
    parts = {_bare(part) for part in tag[1].split(",")} if tag else set()
    return all(
        any(_bare(f"{key}={value}") in parts for value in values) for key, values in rules.race_tag.items()
    )


def _bare(text: str) -> str:
    return "".join(text.casefold().split())
