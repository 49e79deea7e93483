from datetime import date

import pytest

from jarvis_fsm.hearing.todos.deadline import Deadlines
from jarvis_fsm.hearing.todos.layout import tasks_in
from jarvis_fsm.settings.load import default_settings

RULES = default_settings().rules
TITLE = "# 定例 2026-05-05 10:00 - 2026-05-05 10:30\n\n"
QUOTE, SEND = "見積もりを送る", "Send the quote"


def read(body, title=TITLE):
    tasks = (task.facts for task in tasks_in(title + body, RULES))
    return [(task.text, task.owner or None, task.due or None) for task in tasks]


@pytest.mark.parametrize(
    ("item", "text", "owner", "due"),
    [
        ("佐藤: 見積もりを送る（12/20まで）", QUOTE, "佐藤", "12/20まで"),
        ("佐藤さん：見積もりを送る（期限：12月20日（金））", QUOTE, "佐藤さん", "12月20日（金）"),
        ("見積もりを送る（担当: 佐藤、期限: 12月20日）", QUOTE, "佐藤", "12月20日"),
        ("見積もりを送る（担当：佐藤／期限：来週中）", QUOTE, "佐藤", "来週中"),
        ("見積もりを送る（担当: 佐藤、鈴木、期限: 未定）", QUOTE, "佐藤, 鈴木", None),
        ("見積もりを送る（担当: 未定 期限: 金曜）", QUOTE, None, "金曜"),
        ("見積もりを送る（担当・期限は未定）", QUOTE, None, None),
        ("見積もりを送る（佐藤、金曜まで）", QUOTE, "佐藤", "金曜まで"),
        ("見積もりを送る（佐藤）", QUOTE, "佐藤", None),
        ("見積もりを送る — 担当: 佐藤 / 期限: 12/20", QUOTE, "佐藤", "12/20"),
        ("見積もりを送る。担当は佐藤、期限は金曜。", QUOTE, "佐藤", "金曜"),
        ("見積もりを送る：佐藤（12/20）", QUOTE, "佐藤", "12/20"),
        ("見積もりを送る（佐藤担当・12月20日締切）", QUOTE, "佐藤", "12月20日"),
        ("ゆき: 見積もりを送る", QUOTE, "ゆき", None),
        ("Send the quote (due: Friday, May 8)", SEND, None, "Friday, May 8"),
        ("Migrate to Postgres", "Migrate to Postgres", None, None),
        ("【佐藤】見積もりを送る", QUOTE, "佐藤", None),
        ("佐藤・鈴木: 見積もりを送る", QUOTE, "佐藤・鈴木", None),
        ("担当未定: 見積もりを送る", QUOTE, None, None),
        ("資料作成: 佐藤", "資料作成", "佐藤", None),
        (
            "佐藤さんが金曜までに見積もりを送る",
            "佐藤さんが金曜までに見積もりを送る",
            "佐藤さん",
            "金曜までに",
        ),
        ("佐藤: 見積もりを直し、金曜までに送る", "見積もりを直し、金曜までに送る", "佐藤", "金曜までに"),
        ("佐藤: 見積もり（税込）を送る", "見積もり（税込）を送る", "佐藤", None),
        ("予算を見直す（上限は300万円まで）", "予算を見直す（上限は300万円まで）", None, None),
        ("問題がないか確認する", "問題がないか確認する", None, None),
        ("期限を顧客に確認する", "期限を顧客に確認する", None, None),
        ("Send the quote — Sato, by Friday", SEND, "Sato", "by Friday"),
        ("Send the quote (owner: Sato, due: Dec 20, 2026)", SEND, "Sato", "Dec 20, 2026"),
        ("Send the quote. Owner: Sato. Due: TBD.", SEND, "Sato", None),
        ("Send the quote (Sato, due Friday)", SEND, "Sato", "Friday"),
        ("**Sato**: Send the quote", SEND, "Sato", None),
        ("**Sato:** Send the quote (no date given)", SEND, "Sato", None),
        ("**Mary Ann** – Send the quote – 2026-12-20", SEND, "Mary Ann", "2026-12-20"),
        ("@Sato Send the quote", SEND, "Sato", None),
        ("Send the quote @sato", SEND, "sato", None),
        ("Sato to send the quote by May 8", "Sato to send the quote by May 8", "Sato", "by May 8"),
        ("Sato: Cut the price by 10%", "Cut the price by 10%", "Sato", None),
        ("Sato: Call Acme, Globex, Initech", "Call Acme, Globex, Initech", "Sato", None),
        ("Talk to legal (PDF)", "Talk to legal (PDF)", None, None),
        ("Rename `user_id` to 1,200 a*b", "Rename user_id to 1,200 a*b", None, None),
        ("No refunds after May: tell support", "No refunds after May: tell support", None, None),
    ],
)
def test_an_item_gives_its_words_its_owner_and_its_deadline(item, text, owner, due):
    assert read(f"## タスク\n- {item}") == [(text, owner, due)]


@pytest.mark.parametrize(
    "body",
    [
        "## タスク\n1. 佐藤: 見積もりを送る（金曜）\n2. 鈴木: 会場を探す",
        "### 2. 📋 宿題（担当・期限）\n・佐藤：見積もりを送る（金曜）\n・鈴木：会場を探す",
        "**アクションアイテム**\n\n- [ ] 佐藤: 見積もりを送る（金曜）\n- [ ] 鈴木: 会場を探す",
        "【ToDo】\n佐藤: 見積もりを送る（金曜）\n鈴木: 会場を探す",
        "Tasks:\r\n* 佐藤: 見積もりを送る（金曜）\r\n* 鈴木: 会場を探す\r",
        "**タスク:** 佐藤: 見積もりを送る（金曜）\n- 鈴木: 会場を探す",
        "## タスク\n- **佐藤**\n  - 見積もりを送る（金曜）\n- 鈴木:\n  - 会場を探す\n- 高橋: なし",
        "## タスク\n### 佐藤\n- 見積もりを送る（金曜）\n### 鈴木\n- 会場を探す",
        "**タスク**\n**佐藤**\n- 見積もりを送る（金曜）\n\n**鈴木**\n- 会場を探す",
        "## タスク\n- 見積もりを送る\n  - 担当: 佐藤\n  - 期限: 金曜\n  - 税込で出す\n- 会場を探す\n  担当: 鈴木",
        "## タスク\n### 1. 見積もりを送る\n- **担当**: 佐藤\n- **期限**: 金曜\n### 2. 会場を探す\n- 担当: 鈴木",
        "## タスク\n- 内容: 見積もりを送る\n- 担当: 佐藤\n- 期限: 金曜\n\n- 内容: 会場を探す\n- 担当: 鈴木",
        "## タスク\n以下のとおりです。\n- 展示会の件\n  - 佐藤: 見積もりを送る（金曜）\n  - 鈴木: 会場を探す\n※ 期限は目安",
        "## タスク\n| # | 担当 | 内容 | 期限 |\n|--|:-:|--|--|\n| 1 | 佐藤 | 見積もりを送る | 金曜 |\n| 2 | 鈴木 | 会場を探す | - |",
        "## Next steps\nDeliverable | Who | When\n--- | --- | ---\n見積もりを送る | 佐藤 | 金曜\n会場を探す | 鈴木 | TBD",
        "2. タスク\n- 佐藤: 見積もりを送る（金曜）\n- 鈴木: 会場を探す\n\n3. その他\n- 雨でした",
        "- **タスク**\n  - 佐藤: 見積もりを送る（金曜）\n  - 鈴木: 会場を探す\n- **その他**\n  - 雨でした",
    ],
)
@pytest.mark.parametrize(
    "after", ["", "\n\n## 未解決の質問\n- 予算: いくらか", "\n\n**Open questions**\n- Ken: why?"]
)
def test_every_layout_gives_the_same_tasks(body, after):
    before = "## 決定事項\n- 田中: 発売は6月\n\n"
    assert read(before + body + after) == [(QUOTE, "佐藤", "金曜"), ("会場を探す", "鈴木", None)]


@pytest.mark.parametrize(
    "words",
    [
        "なし",
        "- 特になし。",
        "- （該当なし）",
        "- タスクはありませんでした",
        "- None.",
        "- *No tasks were assigned.*",
        "- N/A",
    ],
)
def test_an_empty_section_has_no_task(words):
    assert read(f"## タスク\n{words}\n\n## 未決事項\n- 予算") == []


def test_a_heading_that_only_mentions_tasks_is_not_theirs():
    assert read("## タスク管理ツールの選定\n- 佐藤: 高すぎる") == []


def test_minutes_that_are_titled_as_tasks_are_a_list_of_them_until_the_first_heading():
    title = "# タスク一覧 2026-05-05 10:00 - 2026-05-05 10:30\n\n👥 さとう, ken\n\n"
    assert read("- さとう: 見積もりを送る\n## 背景\n- 値上げ", title) == [(QUOTE, "さとう", None)]


def test_a_task_may_be_done_already():
    body = "## Tasks\n- [x] a\n- [ ] b\n- ~~c~~\n- d（完了）\n\n|Task|Status|\n|-|-|\n|e|Done|\n|f|Open|"
    assert [task.facts.text for task in tasks_in(TITLE + body, RULES) if task.facts.done] == list("acde")


@pytest.mark.parametrize(
    ("words", "day"),
    [
        ("12/20まで", "2026-12-20"),
        ("１２月２０日（日）", "2026-12-20"),
        ("1月8日", "2027-01-08"),
        ("12/1", "2026-12-01"),
        ("10日", "2027-01-10"),
        ("来月20日", "2027-01-20"),
        ("2027-03-01", "2027-03-01"),
        ("by Jan 5th", "2027-01-05"),
        ("金曜までに", "2026-12-18"),
        ("by Monday", "2026-12-21"),
        ("来週の金曜日", "2026-12-25"),
        ("Friday next week", "2026-12-25"),
        ("明日中", "2026-12-16"),
        ("月末", "2026-12-31"),
        ("来月末", "2027-01-31"),
        ("end of February", "2027-02-28"),
        ("火曜", None),
        ("next Friday", None),
        ("来週", None),
        ("1月中旬", None),
        ("3日以内", None),
        ("2月30日", None),
        ("13/45", None),
    ],
)
def test_a_deadline_counts_from_the_day_of_the_meeting(words, day):
    assert Deadlines(RULES).day_of(words, date(2026, 12, 15)) == (day and date.fromisoformat(day))
