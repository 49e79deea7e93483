"""What a notice says, and what its button does."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from jarvis_fsm.core.budget import Budget
from jarvis_fsm.core.machines.budget import has_room
from jarvis_fsm.model.rules import NoticeRule
from jarvis_fsm.model.states import BudgetState, Mode
from jarvis_fsm.model.text import Language, Text

_PLACEHOLDER = re.compile(r"\{(?P<name>\w+)(?:\|(?P<one>[^{}|]*)\|(?P<many>[^{}|]*))?\}")


def notice_text(rule: NoticeRule, values: Mapping[str, str]) -> Text:
    def filled(language: Language) -> str:
        local = {**values, "mode": Mode(values["mode"]).label[language]}
        return _PLACEHOLDER.sub(lambda match: _filled_in(match, local), rule.text[language]).rstrip()

    return Text(filled("en"), filled("ja"))


def _filled_in(placeholder: re.Match[str], values: Mapping[str, str]) -> str:
    """`{count}` gives the value, and `{count|call|calls}` the word that suits it."""
    value = values.get(placeholder["name"])
    if value is None:
        return placeholder[0]
    return value if placeholder["one"] is None else placeholder["one" if value == "1" else "many"]


@dataclass(frozen=True, slots=True)
class NoticeButton:
    label: Text
    mode: Mode | None = None  # the mode to choose, which may be the current one again
    answers_blocked: bool = False  # since it lifts the budget
    page: str = ""  # or the part of the dashboard to open


def notice_button(rule: NoticeRule, mode: Mode, budget: Budget) -> NoticeButton | None:
    match rule.button:
        case None:
            return None
        case "rules":
            return NoticeButton(Text("See the rules", "ルールを見る"), page="learning")
        case "report":
            return NoticeButton(Text("Open the report", "レポートを開く"), page="learning")
        case "minutes":
            return NoticeButton(Text("Write the minutes", "議事録を作る"))
        case "extend":
            return NoticeButton(Text("Extend", "延長する"), mode)
        case "next_mode" if budget.state is BudgetState.EXHAUSTED:
            if has_room(budget.standing()):
                return NoticeButton(Text("Resume", "再開する"), mode, answers_blocked=True)
            larger = budget.mode_with_room()
            return (
                NoticeButton(_switch_to(larger) + Text(" and answer", "て回答"), larger, answers_blocked=True)
                if larger
                else None
            )
        case "next_mode":
            larger = budget.mode_with_room()
            return NoticeButton(_switch_to(larger), larger) if larger else None
    return NoticeButton(_switch_to(Mode(rule.button)), Mode(rule.button))


def _switch_to(mode: Mode) -> Text:
    return Text(f"Switch to {mode.label.en} mode", f"{mode.label.ja}モードに切り替え")
