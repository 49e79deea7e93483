"""Finding the tasks in the minutes: their sections, and the lists and tables in those.

It goes line by line, because agents write much that a Markdown parser takes for one paragraph, such as 「・」 and 「■」.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from jarvis_fsm.hearing.normal import normalise
from jarvis_fsm.hearing.phrases import phrases, says
from jarvis_fsm.hearing.todos.wording import Facts, Wording, plain
from jarvis_fsm.model.rules import Rules

_ITEM = re.compile(
    r"(?P<indent>\s*)(?P<bullet>[-*+] +|[・•●○◦] *|(?:\d{1,3}[.)）．](?!\d)|[(（]\d{1,3}[)）]|[①-⑳]) *)?"
    r"(?P<box>\[[ xX]?\](?!\()|[☐□☑✅✔]\ufe0f?)? *(?P<words>.*)"
)
_HASHES = re.compile(r" {0,3}(#{1,6})[ 　]*(.*)")
_HEADING_LIKE = re.compile(r"\*\*[^*]+\*\*[:：]?|__[^_]+__[:：]?|【[^】]+】|[■◆▼].+|[^:：]+[:：]")
_NUMBERING = re.compile(r"^(?:[■◆▼]|\d{1,3}[.)）．](?!\d)) *")
_NOT_WORDS = re.compile(r"[(（][^()（）]*[)）]|[\W\d_]")
_RULE_OR_FENCE = re.compile(r"\s*(?:[-=*_|: ]*$|```|~~~)")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|: ]+")
_BETWEEN_CELLS = re.compile(r"(?<!\\)\|")
_SPEAKERS = "👥"
_TICKED = "xX☑✅✔"
_DEEPEST = 8  # lists within lists

# A line's depth is its heading's level, or one of these, and more if it is indented.
_TITLE, _LIKE_A_HEADING, _PARAGRAPH, _NUMBERED, _BULLETED = range(7, 12)


@dataclass(frozen=True, slots=True)
class Written:
    """A task as the minutes have it."""

    facts: Facts
    line: int  # from 0
    before: str  # what must stay in front of it: its indent, or a heading that shares its line
    markdown: str  # without its bullet and box; for a table's row, with the other cells
    table: range = range(0)  # the lines of the table that it is a row of


@dataclass(slots=True)
class _Entry:
    line: int
    depth: int
    words: str
    before: str = ""
    box: str = ""
    row: Written | None = None
    under: list["_Entry"] = field(default_factory=list)


def tasks_in(minutes: str, rules: Rules) -> list[Written]:
    return _Reader(minutes.split("\n"), rules).tasks()


class _Reader:
    def __init__(self, lines: list[str], rules: Rules) -> None:
        speakers = next((plain(line[1:]).split(", ") for line in lines if line.startswith(_SPEAKERS)), [])
        self._lines, self._rules, self._wording = lines, rules.todos, Wording(rules, speakers)

    def tasks(self) -> list[Written]:
        return [task for section in self._sections() for task in self._tasks_among(section.under, None)]

    def _sections(self) -> list[_Entry]:
        """Each heading of tasks, with the tree of what stands under it."""
        sections: list[_Entry] = []
        path: list[_Entry] = []  # from the present section's heading to its last entry
        for entry in self._entries():
            if path and self._ends(path[0], entry):
                path = []
            if not (path and entry.depth >= _NUMBERED) and (heading := self._as_heading(entry)):
                sections.append(heading)
                path = [heading]
            elif path:
                while path[1:] and (path[-1].depth >= entry.depth or path[_DEEPEST:]):
                    path.pop()
                path[-1].under.append(entry)
                path.append(entry)
        return sections

    def _as_heading(self, entry: _Entry) -> _Entry | None:
        """A first task may follow it on the same line."""
        if self._names_tasks(entry.words):
            return replace(entry, depth=_LIKE_A_HEADING) if entry.depth == _PARAGRAPH else entry
        label, *rest = re.split(r"[:：]\**", entry.words, maxsplit=1)
        if rest and entry.depth == _PARAGRAPH and self._names_tasks(label):
            first = _Entry(entry.line, _BULLETED, rest[0].strip(), f"**{plain(label)}**\n")
            return _Entry(entry.line, _LIKE_A_HEADING, label, under=[first])
        return None

    def _names_tasks(self, heading: str) -> bool:
        own, labels = self._rules.layout, self._rules.labels
        text = normalise(_NOT_WORDS.sub(" ", heading))
        allowed = phrases(own.headings, own.beside_headings, labels.owner, labels.due)
        return says(text, own.headings) and allowed.cover(text)

    def _ends(self, section: _Entry, entry: _Entry) -> bool:
        label = re.split("[:：]", plain(entry.words))[0]
        is_other = says(normalise(label), self._rules.layout.other_headings)
        is_other &= entry.depth != _PARAGRAPH or not self._read(entry).owner  # a task with no bullet
        if entry.depth == section.depth == _LIKE_A_HEADING and not is_other:
            is_by_person = all(one.depth == _LIKE_A_HEADING for one in section.under)
            return not (is_by_person or self._wording.people.surely(label))
        if section.depth >= _NUMBERED and entry.depth == section.depth:
            return bool(self._read(entry).text)
        is_numbered = bool(_NUMBERING.match(self._lines[entry.line].lstrip("#* ")))
        return entry.depth <= section.depth or (is_other and entry.depth < _NUMBERED and not is_numbered)

    def _entries(self) -> Iterator[_Entry]:
        number = 0
        while number < len(self._lines):
            if table := self._table_at(number):
                yield from self._rows(table)
            elif not _RULE_OR_FENCE.match(line := self._lines[number].rstrip()):
                yield _entry(number, line)
            number += len(table) or 1

    def _table_at(self, start: int) -> range:
        lines, end = self._lines, start + 2
        if not (
            "|" in lines[start] and end <= len(lines) and _TABLE_RULE.fullmatch(lines[start + 1].strip())
        ):
            return range(0)
        while end < len(lines) and "|" in lines[end]:
            end += 1
        return range(start, end)

    def _rows(self, table: range) -> Iterator[_Entry]:
        heads, _, *rows = (_cells(self._lines[number]) for number in table)
        labels = [self._wording.label_of(_NOT_WORDS.sub(" ", head)) for head in heads]
        if "text" not in labels and None in labels:
            unlabelled = (at for at, label in enumerate(labels) if label is None)
            labels[max(unlabelled, key=lambda at: sum(len("".join(row[at : at + 1])) for row in rows))] = (
                "text"
            )
        for number, cells in zip(table[2:], rows, strict=True):
            facts, task, others = Facts(), _Entry(number, _BULLETED, ""), []
            for head, label, cell in zip(heads, labels, cells, strict=False):
                if label == "text" and not task.words:
                    task = _entry(number, cell)
                elif any(map(str.isalnum, cell)) and (label or not cell.isdigit()):
                    facts.add(self._wording.given(label, plain(cell)))
                    others.append(f"{head}: {cell}")
            facts.add(self._read(task))
            markdown = f"{task.words} ({', '.join(others)})" if others else task.words
            yield _Entry(number, _BULLETED, "", row=Written(facts, number, "", markdown, table))

    def _tasks_among(self, entries: list[_Entry], owner: str | None) -> list[Written]:
        """`owner` is the person that they stand under."""
        tasks: list[Written] = []
        for entry in entries:
            facts = entry.row.facts if entry.row else self._read(entry)
            if not (facts.text or entry.row or entry.under):
                if tasks:  # 「担当: 佐藤」 on the line after its task
                    tasks[-1].facts.add(facts)
            elif not self._is_no_task(entry):
                tasks += self._tasks_of(entry, facts, owner)
        return [task for task in tasks if not self._says_nothing(task.facts.text)]

    def _tasks_of(self, entry: _Entry, facts: Facts, owner: str | None) -> list[Written]:
        """An entry is a task with its details under it, or a person or a topic with tasks under it."""
        if entry.row:
            facts.add(Facts(owner=owner))
            return [entry.row]
        inner = [one for one in entry.under if one.row or self._read(one).text]
        is_person = bool(inner) and self._wording.people.maybe(facts.text)
        is_label = (
            is_person or not facts.text or entry.depth < _NUMBERED or plain(entry.words).endswith((":", "："))
        )
        has_owners = not (facts.owner or entry.box) and any(self._read(one).owner for one in inner)
        if inner and (is_label or has_owners):
            return self._tasks_among(entry.under, facts.owner or (facts.text if is_person else owner))
        for detail in entry.under:
            if not (more := self._read(detail)).text:
                facts.add(more)
        if entry.depth < _NUMBERED and facts.owner is None and facts.due is None:
            return []  # a sentence about the tasks
        facts.add(Facts(owner=owner))
        subtasks = self._tasks_among([one for one in inner if one.box], facts.owner)
        return [Written(facts, entry.line, entry.before, entry.words), *subtasks]

    def _read(self, entry: _Entry) -> Facts:
        facts = self._wording.read(entry.words)
        if any(mark in entry.box for mark in _TICKED) or entry.words.startswith("~~"):
            facts.done = True
        return facts

    def _is_no_task(self, entry: _Entry) -> bool:
        """As in 「備考: …」 and 「高橋: なし」."""
        label, *rest = re.split("[:：]", plain(entry.words), maxsplit=1)
        if not rest:
            return entry.words.startswith("※")
        is_idle = bool(rest[0]) and self._says_nothing(rest[0]) and self._wording.people.maybe(label)
        return is_idle or (self._wording.label_of(label) == "remark" and not self._read(entry).owner)

    def _says_nothing(self, task: str) -> bool:
        own, text = self._rules.layout, normalise(task)
        allowed = phrases(own.nothing, own.beside_nothing, own.headings, own.beside_headings)
        return not any(map(str.isalnum, text)) or (says(text, own.nothing) and allowed.cover(text))


def _entry(number: int, line: str) -> _Entry:
    if heading := _HASHES.match(line):
        return _Entry(number, len(heading[1]) if number else _TITLE, _NUMBERING.sub("", heading[2]))
    item = _ITEM.match(line)
    assert item  # every part of it may be empty
    indent, words = item["indent"], item["words"]
    if item["bullet"] or item["box"] or indent:
        depth = _NUMBERED if _NUMBERING.match(item["bullet"] or "") else _BULLETED
        return _Entry(number, depth + 2 * len(indent.expandtabs(4)), words, indent, item["box"] or "")
    if _HEADING_LIKE.fullmatch(words):
        return _Entry(number, _LIKE_A_HEADING, _NUMBERING.sub("", plain(words).strip("【】")))
    return _Entry(number, _PARAGRAPH, words)


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in _BETWEEN_CELLS.split(row.strip().removeprefix("|").removesuffix("|"))]
