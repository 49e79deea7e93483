"""The weekly report: its figures, and its Markdown."""

from collections.abc import Callable
from datetime import date, timedelta

from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.lesson import SHIELD
from jarvis_fsm.model.markdown import as_text
from jarvis_fsm.model.states import Account, Mode
from jarvis_fsm.model.text import Language, Text
from jarvis_fsm.model.week import WEEK, AccountFigures, WeekFigures, week_name
from jarvis_fsm.store.store import Store

_Row = tuple[Text, Callable[[WeekFigures], float], str]

_HEADINGS = {
    Account.LIVE: Text("Answers", "回答"),
    Account.LOOK_UP: Text("Look-ups", "ウェブ検索"),
    Account.DRY_RUN: Text("Dry runs", "ドライラン"),
}
_COLUMNS = Text("| | This week | Week before | Change |", "| | 今週 | 前週 | 増減 |")
_OVERALL: list[_Row] = [
    (Text("Hours listened", "聞いていた時間"), lambda week: week.hours_listened, ",.1f"),
    (Text("Hours deaf", "聞こえていなかった時間"), lambda week: week.hours_deaf, ",.1f"),
    (Text("Rules learned", "学習したルール"), lambda week: len(week.learned), ",.0f"),
]


def week_figures(store: Store, settings: Settings, monday: date) -> WeekFigures:
    start, end = settings.span_of(monday)[0], settings.span_of(monday + WEEK)[0]
    fires = [fire for fire in store.fires_between(start, end) if fire.is_call]
    accounts = {}
    for account in Account:
        own = [fire for fire in fires if fire.account is account]
        spent = store.spent_between(account, start, end)
        accounts[account] = AccountFigures(
            calls=len(own),
            retracted=sum(fire.is_false_fire for fire in own),
            misses=sum(fire.reported_miss for fire in own),
            tokens={mode: spent.get(mode, 0) for mode in Mode},
        )
    kept = (lesson for lesson in store.lessons() if lesson.has_applied and lesson.count)
    listened, deaf = store.attention_between(start, end)
    return WeekFigures(
        monday,
        accounts,
        tuple(lesson for lesson in kept if start <= lesson.since < end),
        listened / 3600,
        deaf / 3600,
    )


def report_markdown(store: Store, settings: Settings, monday: date, language: Language) -> str:
    week, before = (week_figures(store, settings, day) for day in (monday, monday - WEEK))
    title = Text("weekly report", "週次レポート")[language]
    parts = [
        f"# {as_text(settings.rules.name)} {title} {week_name(monday)}",
        f"{monday} - {monday + timedelta(6)}",
    ]
    parts.append(_table(_OVERALL, week, before, language))
    if week.learned:
        parts.append(
            "\n".join(
                f"- {SHIELD} {as_text(lesson.kind.describe(lesson.pattern)[language])} ({lesson.count})"
                for lesson in week.learned
            )
        )
    for account, heading in _HEADINGS.items():
        if account is Account.LIVE or any(_was_used(one.accounts[account]) for one in (week, before)):
            parts += [f"## {heading[language]}", _table(_account_rows(account), week, before, language)]
    return "\n\n".join(parts) + "\n"


def _was_used(account: AccountFigures) -> bool:
    return bool(account.calls or any(account.tokens.values()))


def _account_rows(account: Account) -> list[_Row]:
    def tokens(mode: Mode) -> _Row:
        label = Text(f"Tokens, {mode.label.en}", f"トークン（{mode.label.ja}）")
        return label, lambda week: week.accounts[account].tokens[mode], ",.0f"

    return [
        (Text("Calls", "呼びかけ"), lambda week: week.accounts[account].calls, ",.0f"),
        (Text("False fires", "誤反応"), lambda week: week.accounts[account].retracted, ",.0f"),
        (
            Text("Retraction rate (%)", "取り消し率（%）"),
            lambda week: week.accounts[account].retraction_percent,
            ".1f",
        ),
        (Text("Reported misses", "報告された聞き逃し"), lambda week: week.accounts[account].misses, ",.0f"),
        *map(tokens, Mode),
    ]


def _table(rows: list[_Row], week: WeekFigures, before: WeekFigures, language: Language) -> str:
    lines = [_COLUMNS[language], "|---|--:|--:|--:|"]
    for label, figure, form in rows:
        now, then = figure(week), figure(before)
        lines.append(f"| {label[language]} | {now:{form}} | {then:{form}} | {now - then:+{form}} |")
    return "\n".join(lines)
