"""The learned rules' records, kept in step with `learned.yaml`.

The file decides which rules apply. A change that Jarvis has not yet written to it is "owed": it applies at once, and is
kept in the store until the file has it.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from jarvis_fsm.core.context import Context
from jarvis_fsm.core.machines.lesson import TABLE, Trigger
from jarvis_fsm.core.machines.table import Machine
from jarvis_fsm.hearing.learned import normal_pattern
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.lesson import Lesson, LessonKind, LessonState, WrittenRule
from jarvis_fsm.model.rules import LearnedRule, LearnedRules, Rules
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import RuleRef

_UNWRITTEN = RuleRef("learned", "learned.yaml", 0)


def key_of(rule: LearnedRule) -> str:
    return f"{rule.kind}:{normal_pattern(rule.kind, rule.pattern)}"


def with_lesson(rules: Rules, lesson: Lesson, *, applies: bool) -> Rules:
    entries = rules.learned.learned
    if not applies:
        entries = tuple(rule for rule in entries if key_of(rule) != lesson.key)
    elif lesson.key not in map(key_of, entries):
        entries = (*entries, LearnedRule(_UNWRITTEN, lesson.kind, lesson.pattern, lesson.count))
    return replace(rules, learned=replace(rules.learned, learned=entries))


class Lessons:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._machine = Machine(TABLE)
        self._by_key = {lesson.key: lesson for lesson in context.history.lessons()}
        self._reconciled: LearnedRules | None = None

    def __iter__(self) -> Iterator[Lesson]:
        return iter(list(self._by_key.values()))

    def get(self, key: str) -> Lesson | None:
        return self._by_key.get(key)

    def draft(self, kind: LessonKind, pattern: str) -> Lesson:
        """The record of this rule, or a new one, which is stored by its first step."""
        next_id = max((lesson.id for lesson in self), default=0) + 1
        fresh = Lesson(next_id, kind, pattern, TABLE.initial, self._context.now)
        return self._by_key.get(fresh.key, fresh)

    def reconcile(self) -> None:
        """Take in what the user has added to the file or deleted from it, and lay the owed changes over it."""
        if self._context.rules.learned is self._reconciled:
            return
        written = {key_of(rule): rule for rule in self._context.rules.learned.learned}
        for lesson in self:
            if lesson.owed:
                self._apply(lesson)
            elif lesson.state is LessonState.ACTIVE and lesson.key not in written:
                self.step(lesson, Trigger.REMOVE, in_file=True)
        for rule in written.values():
            lesson = self.draft(rule.kind, normal_pattern(rule.kind, rule.pattern))
            if not lesson.owed:
                self.step(replace(lesson, count=lesson.count or rule.count), Trigger.ACCEPT, in_file=True)
        self._reconciled = self._context.rules.learned

    def written(self, learned: LearnedRules) -> None:
        for lesson in self:
            if lesson.owed:
                self.save(replace(lesson, owed=False))
        settings = self._context.settings
        self._context.settings = replace(settings, rules=replace(settings.rules, learned=learned))

    def edit(self, added: Iterable[WrittenRule], deleted: Collection[str]) -> None:
        """The owner's word needs no trial."""
        for lesson in self:
            if lesson.key in deleted:
                self.step(lesson, Trigger.REMOVE)
        for rule in added:
            self.step(replace(self.draft(rule.kind, rule.pattern), typed=True), Trigger.ACCEPT)

    def decide(self, wanted: str, trigger: Trigger) -> None:
        """A person accepts, removes or restores the rule with this id or pattern."""
        found = [lesson for lesson in self if wanted == str(lesson.id)]
        found = found or [lesson for lesson in self if lesson.pattern == normal_pattern(lesson.kind, wanted)]
        if not any([self.step(lesson, trigger) for lesson in found]):  # noqa: C419 - every one of them must step
            self._context.refuse(
                Text(
                    f"There is no rule “{wanted}” to {trigger}. `jarvis rules learned` lists them.",
                    f"対象のルール「{wanted}」はありません。`jarvis rules learned` で一覧できます。",
                ),
                ErrorCode.NOT_FOUND,
            )

    def step(self, lesson: Lesson, trigger: Trigger, *, in_file: bool = False) -> bool:
        state = self._machine.next(lesson.state, trigger, lesson)
        if state is None:
            return False
        owed = lesson.owed or (not in_file and LessonState.ACTIVE in (state, lesson.state))
        is_removed = state is LessonState.REMOVED
        # The weekly reports go by `since`, so neither removing a rule nor bringing it back may move that.
        keeps_date = is_removed or trigger is Trigger.RESTORE or state is lesson.removed_from
        since, removed_from = (
            lesson.since if keeps_date else self._context.now,
            lesson.state if is_removed else None,
        )
        lesson = self.save(replace(lesson, state=state, since=since, owed=owed, removed_from=removed_from))
        self._apply(lesson)
        event = {LessonState.ACTIVE: "rule_learned", LessonState.PROPOSED: "rule_proposed"}.get(
            state, "rule_removed"
        )
        if state is not LessonState.ACTIVE or (lesson.count and not in_file):  # the owner's own is no news
            self._context.log(
                event,
                pattern=lesson.pattern,
                count=lesson.count,
                kind=lesson.kind.value,
                reason=trigger.value,
            )
        return True

    def save(self, lesson: Lesson) -> Lesson:
        self._by_key[lesson.key] = lesson
        self._context.emit(lesson)
        return lesson

    def _apply(self, lesson: Lesson) -> None:
        rules = with_lesson(self._context.rules, lesson, applies=lesson.state is LessonState.ACTIVE)
        self._context.settings = replace(self._context.settings, rules=rules)
