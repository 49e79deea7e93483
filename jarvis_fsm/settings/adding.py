"""`jarvis rules add`. Each function says what it did, or raises `JarvisError` and writes nothing."""

import shlex
from collections.abc import Sequence
from datetime import UTC, datetime

from jarvis_fsm.core.fires import CALLED
from jarvis_fsm.core.history import History
from jarvis_fsm.core.learning.trial import Trial
from jarvis_fsm.hearing import Judge
from jarvis_fsm.hearing.examples import example_faults
from jarvis_fsm.hearing.learned import normal_pattern, shared_phrase, shared_word
from jarvis_fsm.hearing.vocabulary import Vocabulary, folded
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.lesson import Lesson, LessonKind, LessonState
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.model.verdict import Kind, Naming
from jarvis_fsm.model.vocabulary_rules import Term
from jarvis_fsm.settings.defaults import LEARNED, VOCABULARY
from jarvis_fsm.settings.edit import add_term
from jarvis_fsm.settings.learned_file import write_lessons
from jarvis_fsm.system.home import Home

_LONGEST_WORD = 100
_MOST_SHOWN = 20


def add_mention(home: Home, settings: Settings, sentence: str, history: History | None = None) -> Text:
    """Of the rules that would stop the sentence, it takes the first that spares the calls in `history`, if any does."""
    judge = Judge(settings.rules)
    verdict = judge(sentence)
    if verdict.naming is None:
        raise _refusal(Text("Give a whole sentence with the name in it.", "名前を含む文を指定してください。"))
    if verdict.kind is Kind.IGNORE:
        return Text("That is ignored already. ", "すでに無視されます。") + verdict.reason
    fault = Text(
        "No rule about the word after the name, or about the ending, would stop that sentence.",
        "名前の直後の言葉や文末によるルールでは、この文を止められません。",
    )
    fitting = []
    for lesson in _mention_lessons(judge, verdict.naming, verdict.request):
        trial = Trial(judge, lesson)
        if broken := _broken_example(settings, trial.judge):
            fault = broken
        elif trial.judge(sentence).kind is Kind.IGNORE:
            fitting.append(trial)
    if not fitting:
        raise _refusal(fault)
    if history:
        calls = history.latest_fires(CALLED, settings.rules.learning.checked_history)
        fitting.sort(key=lambda trial: bool(trial.conflict(calls, history)))
    return _teach(home, settings, fitting[0], fitting[0].lesson.pattern, history)


def _mention_lessons(judge: Judge, naming: Naming, request: str) -> list[Lesson]:
    """The better first. An ending stops only remarks, while a word stops the requests that begin with it too."""
    if not naming.listed:
        return [_lesson(LessonKind.IGNORE_NAME, naming.spelling)]
    follows, particles = naming.follows, judge.rules.ng.particles_before.words
    words = (shared_word(follows, [follows], 1, particles), shared_phrase(follows, [follows], 1))
    return [
        *(_lesson(LessonKind.IGNORE_ENDING, ending) for ending in judge.endings.of(request)[:1]),
        *(_lesson(LessonKind.IGNORE_AFTER, word) for word in words if word),
    ]


def add_name(home: Home, settings: Settings, spelling: str, history: History | None = None) -> Text:
    spelling, judge = _word(spelling), Judge(settings.rules)
    if judge(spelling).kind is Kind.AWAIT:
        return Text(f"“{spelling}” is the name already.", f"「{spelling}」はすでに名前です。")
    trial = Trial(judge, _lesson(LessonKind.ADD_NAME, normal_pattern(LessonKind.ADD_NAME, spelling)))
    if broken := _broken_example(settings, trial.judge):
        raise _refusal(broken)
    if (verdict := trial.judge(spelling)).kind is not Kind.AWAIT:
        cause = Text(
            f"“{spelling}” would still be no call: ", f"「{spelling}」は追加しても呼びかけになりません: "
        )
        raise _refusal(cause + verdict.reason)
    return _teach(home, settings, trial, spelling, history)


def add_word(home: Home, settings: Settings, write: str, heard: Sequence[str]) -> Text:
    write, terms = _word(write), settings.rules.glossary.words
    owners = {folded(spelling): term.write for term in reversed(terms) for spelling in term.heard}
    new: list[str] = []
    for spelling in map(_word, heard):
        if folded(spelling) not in owners:
            owners[folded(spelling)] = write
            new.append(spelling)
        elif (owner := owners[folded(spelling)]) != write:
            raise _refusal(
                Text(
                    f"“{spelling}” is mended to “{owner}” already.",
                    f"「{spelling}」はすでに「{owner}」に直されます。",
                )
            )
    if not new and any(term.write == write for term in terms):
        return Text(f"“{write}” is in the vocabulary already.", f"「{write}」はすでに用語集にあります。")
    _check_keeps_name(settings, Term(write, tuple(new)))
    add_term(home, write, new)
    path, spellings = home.root / VOCABULARY, ", ".join(new)
    added = Text(f"Added “{write}” to {path}.", f"{path} に「{write}」を追加しました。")
    return added + Text(f" It replaces {spellings}.", f"{spellings} を置き換えます。") if new else added


def _check_keeps_name(settings: Settings, term: Term) -> None:
    judge, vocabulary = Judge(settings.rules), Vocabulary([term])
    for name in settings.rules.wake.names.words:
        if judge(vocabulary.mend(name)).naming is None:
            raise _refusal(
                Text(f"That would replace the name, “{name}”.", f"名前「{name}」を置き換えてしまいます。")
            )


def _lesson(kind: LessonKind, pattern: str) -> Lesson:
    return Lesson(0, kind, pattern, LessonState.ACTIVE, datetime.now(UTC))


def _teach(home: Home, settings: Settings, trial: Trial, shown: str, history: History | None) -> Text:
    lesson, path, changes = trial.lesson, home.root / LEARNED, trial.changes(history)
    write_lessons(home, [lesson], settings)
    added = Text(f"Added to {path}: ", f"{path} に追加しました: ") + lesson.kind.describe(shown) + "\n"
    if not changes:
        return added + Text(
            "It changes the verdict on no example and no past line.",
            "判定が変わる例文や過去の発言はありません。",
        )
    undo = f"`jarvis rules forget {shlex.quote(lesson.pattern)}`"
    heading = Text(
        f"Verdicts that it changes: {len(changes)}. {undo} takes it back.",
        f"判定が変わる発言: {len(changes)} 件。{undo} で元に戻せます。",
    )
    rows = [f"\n  {change.before} → {change.after}: {change.text}" for change in changes[:_MOST_SHOWN]]
    return added + heading + "".join(rows) + ("\n  …" if changes[_MOST_SHOWN:] else "")


def _broken_example(settings: Settings, judge: Judge) -> Text | None:
    failing = example_faults(Judge(settings.rules))
    faults = (fault for fault in example_faults(judge) if fault not in failing)
    return next(
        (Text("That would break an example. ", "例文が通らなくなります。") + fault for fault in faults), None
    )


def _word(text: str) -> str:
    word = " ".join(text.split())
    if len(word) > _LONGEST_WORD or not word.isprintable() or not any(map(str.isalnum, word)):
        raise _refusal(
            Text(
                f"Give a word of 1 to {_LONGEST_WORD} characters.",
                f"1〜{_LONGEST_WORD} 文字の言葉を指定してください。",
            )
        )
    return word


def _refusal(cause: Text) -> JarvisError:
    return JarvisError(Text("Nothing was added. ", "追加しませんでした。") + cause, ErrorCode.BAD_INPUT)
