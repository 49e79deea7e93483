"""The text of `ng_patterns.md`, which both Jarvis and its owner write.

Its last line has a checksum for each entry that Jarvis put in it. An entry without one was added, and a checksum without
its entry was deleted. So a file that is emptied, cut short, older, or saved from an editor's stale copy removes nothing
by accident.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from zlib import crc32

from jarvis_fsm.core.learning.typed_pattern import BULLET, typed_pattern
from jarvis_fsm.hearing.learned import normal_pattern
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.lesson import SHIELD, Lesson, LessonKind, LessonState, WrittenRule
from jarvis_fsm.model.markdown import as_text, unescaped
from jarvis_fsm.model.text import Text

_TITLE = Text("# NG patterns", "# NGパターン")
_ACTIVE = Text("## Learned", "## 学習済み")
_PROPOSED = Text("## Proposed", "## 提案中")
_BUILT_IN = Text("## After the name", "## 名前の直後の言葉")
_SECTIONS = {LessonState.ACTIVE: _ACTIVE, LessonState.PROPOSED: _PROPOSED}
_HEADINGS = {
    wording: text for text in (_TITLE, _ACTIVE, _PROPOSED, _BUILT_IN) for wording in (text.en, text.ja)
}
_NOTE = Text(
    "Add a line such as `- pizza` for a word after the name, or delete a learned line. It applies at once, and your other text stays.",
    "名前の直後の言葉は `- ピザ`、文末は `- 〜でしょ` のように1行で追加できます。学習済みの行は消せます。すぐに反映され、ほかの文章は残ります。",
)
_NOTES = {
    _NOTE.en,
    _NOTE.ja,
    "Written from rules/ng.yaml and rules/learned.yaml. Edit those, not this.",  # in files from before it could be edited
    "rules/ng.yaml と rules/learned.yaml から生成しています。編集はそちらで行ってください。",
}
_CHECKSUMS = re.compile(
    r"\[jarvis\]: *(?:#|<#>) *[(\"]([0-9a-f ]*)[)\"]"
)  # a link's definition, which is never shown
_STAMP = re.compile(r"\(\d+, \d{4}-\d\d-\d\d\)")
_ROW = re.compile(r"([\w-]+): (.*)")


@dataclass(frozen=True, slots=True)
class _Kept:
    """A line that the owner wrote or added to."""

    text: str
    key: str = ""  # of its rule, if it has one


class PatternFile:
    def __init__(self, text: str, settings: Settings) -> None:
        self._settings = settings
        self._rows = {row.id: row.words for row in settings.rules.ng.after}
        self._checksums = {one for found in _CHECKSUMS.finditer(text) for one in found[1].split()}
        self._kept: dict[Text, list[_Kept]] = defaultdict(list)
        self._present: set[str] = set()  # the keys of rules, and the ids of built-in rows
        self.added: list[WrittenRule] = []
        self.warnings: list[tuple[int, Text]] = []  # with their line numbers
        self._read(text.split("\n"))

    def deleted(self, lessons: Iterable[Lesson]) -> list[Lesson]:
        """An editor that has not reloaded since the owner typed a line has no checksum for it, so that needs none."""
        absent = (one for one in lessons if one.state in _SECTIONS and one.key not in self._present)
        return [one for one in absent if self._was_listed(one.key) or (one.typed and self._checksums)]

    def showing(self, lessons: Sequence[Lesson]) -> str:
        """The file with these lessons in it. A rule that the owner typed keeps the line that they typed."""
        language = self._settings.config.language
        shown = {lesson.key: lesson for lesson in lessons if lesson.state in _SECTIONS}
        typed = {line.key for lines in self._kept.values() for line in lines}
        own: dict[Text, list[str]] = {_TITLE: [_NOTE[language]], _ACTIVE: [], _PROPOSED: []}
        for key, lesson in shown.items():
            if key not in typed:
                own[_SECTIONS[lesson.state]].append(self._line(lesson))
        own[_BUILT_IN] = [f"- {as_text(self._row(row))}" for row in self._rows]
        parts = []
        for heading, lines in own.items():
            kept = "\n".join(line.text for line in self._kept[heading] if not line.key or line.key in shown)
            if lines or kept.strip() or heading is _ACTIVE:
                parts += [heading[language], "\n".join(lines), kept.strip("\n")]
        entries = [*(f"{lesson.state} {key}" for key, lesson in shown.items()), *map(self._row, self._rows)]
        parts.append(f"[jarvis]: # ({' '.join(map(_checksum, entries))})")
        return "\n\n".join(filter(None, parts)) + "\n"

    def _line(self, lesson: Lesson) -> str:
        mark = f"{SHIELD} " if lesson.state is LessonState.ACTIVE else ""
        rule = as_text(lesson.kind.describe(lesson.pattern)[self._settings.config.language])
        return f"- {mark}{rule} ({lesson.count}, {self._settings.day_of(lesson.since)})"

    def _row(self, row: str) -> str:
        return " ".join(f"{row}: {'、'.join(self._rows[row].words)}".split())

    def _read(self, lines: list[str]) -> None:
        section, among_notes, rows_begin = _TITLE, False, 1
        for number, (line, is_quoted) in enumerate(_with_quoting(lines), 1):
            bare = line.strip()
            if bare in _HEADINGS:
                section, among_notes = _HEADINGS[bare], False
                rows_begin = number if section is _BUILT_IN else rows_begin
            elif bare in _NOTES or (_CHECKSUMS.match(bare) and not (line := _CHECKSUMS.sub("", line))):
                continue
            elif is_quoted or not bare or bare.startswith("#"):
                among_notes = among_notes or (not is_quoted and bare.startswith("#"))
                self._kept[section].append(_Kept(line))
            elif not (section is _BUILT_IN and self._read_row(number, line, among_notes)):
                self._kept[section] += self._read_entry(number, line, among_notes)
        for row in self._rows:
            if row not in self._present and _checksum(self._row(row)) in self._checksums:
                self._warn_of_built_in(rows_begin, row)

    def _read_entry(self, number: int, line: str, among_notes: bool) -> list[_Kept]:
        rule = typed_pattern(line, self._settings.rules, among_notes=among_notes)
        if not isinstance(rule, WrittenRule):
            self.warnings += [(number, rule)] if rule else []
            return [_Kept(line)]
        self._present.add(rule.key)
        if stamp := _STAMP.search(line):
            is_new = bool(self._checksums) and not self._was_listed(rule.key)
        else:
            is_new = not self._was_listed(rule.key, [LessonState.ACTIVE])
        self.added += [WrittenRule(rule.kind, rule.pattern)] if is_new else []
        return [] if stamp and not line[stamp.end() :].strip() else [_Kept(line, rule.key)]

    def _read_row(self, number: int, line: str, among_notes: bool) -> bool:
        """Whether it is a row from `ng.yaml`. A word added to one becomes a rule of its own."""
        bullet = BULLET.match(line)
        found = bullet and _ROW.fullmatch(" ".join(unescaped(line[bullet.end() :]).split()))
        if not found:
            return False
        row, is_untouched = found[1], _checksum(found[0]) in self._checksums
        if not is_untouched and (among_notes or row not in self._rows):
            return False
        self._present.add(row)
        if self._checksums and not is_untouched:
            typed, listed = _words(found[2]), _words("、".join(self._rows[row].words))
            new = [WrittenRule(LessonKind.IGNORE_AFTER, word) for word in sorted(typed - listed)]
            self.added += new
            self._present.update(rule.key for rule in new)
            if listed - typed:
                self._warn_of_built_in(number, row)
        return True

    def _warn_of_built_in(self, number: int, row: str) -> None:
        place = f"rules/ng.yaml:{self._rows[row].ref.line}"
        warning = Text(
            f"the words of “{row}” are built in, so they are put back. Delete them at {place}.",
            f"「{row}」の言葉は組み込みのため、元に戻します。消すには {place} を編集してください。",
        )
        self.warnings.append((number, warning))

    def _was_listed(self, key: str, states: Iterable[LessonState] = tuple(_SECTIONS)) -> bool:
        return any(_checksum(f"{state} {key}") in self._checksums for state in states)


def _with_quoting(lines: list[str]) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is code, a quotation or a comment, in which nothing counts as a pattern."""
    closer = ""
    for line in lines:
        bare = line.strip()
        yield line, bool(closer) or bare.startswith(("```", "<!--", ">", "|"))
        if bare in _HEADINGS or (closer and closer in bare):
            closer = ""
        elif not closer and bare.count("```") == 1:
            closer = "```"
        elif not closer and bare.startswith("<!--") and "-->" not in bare:
            closer = "-->"


def _words(row: str) -> set[str]:
    return {normal_pattern(LessonKind.IGNORE_AFTER, word) for word in re.split("[、,，]", row)} - {""}


def _checksum(entry: str) -> str:
    return f"{crc32(entry.encode()):08x}"
