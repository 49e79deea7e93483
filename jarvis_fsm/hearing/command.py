"""Commands that cost no tokens: choosing a mode, extending it, pausing, and "I did call you"."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from jarvis_fsm.hearing.normal import GAPS, PAUSES, is_latin, normalise
from jarvis_fsm.hearing.occurrence import Occurrence
from jarvis_fsm.hearing.shape import Form, Shapes
from jarvis_fsm.hearing.sound import Ear
from jarvis_fsm.hearing.words import Words
from jarvis_fsm.model.rules import HearingRules
from jarvis_fsm.model.states import Mode
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.verdict import Command, Kind, RuleRef, Verdict

_LONGEST_COMMAND = 80
_LONGEST_MODE_WORD = 12
_STRAY_CHARACTERS = 2  # Whisper often garbles the last syllable


@dataclass(frozen=True, slots=True)
class _Named:
    """A mode as it was named: `text[start:end]`."""

    mode: Mode
    start: int
    end: int


class Commands:
    def __init__(self, rules: HearingRules, ear: Ear, shapes: Shapes) -> None:
        self._ear, self._shapes = ear, shapes
        self._rules = commands = rules.commands
        self._marker = Words(commands.mode_marker)
        self._words = {mode: Words(commands.of(mode).words) for mode in Mode}
        self._sounds = {ear.sound(form): mode for mode, words in self._words.items() for form in words.forms}
        self._name_ends = {ear.sound(normalise(name))[-1:] for name in rules.wake.names.words}
        self._phrases = {mode: Words(commands.of(mode).phrases) for mode in Mode}
        self._switch = Words(commands.switch)
        self._end = Words(commands.end)
        self._leaving = Words(commands.leaving)
        padding = (commands.padding, rules.wake.lead_ins, rules.wake.fillers, rules.wake.greetings)
        self._padding = Words(*padding)
        self._around = Words(*padding, commands.switch, commands.end, commands.extend, commands.leaving)
        self._around_phrase = Words(*padding, commands.switch)
        self._extend = Words(commands.extend)
        self._pause = Words(commands.pause)
        self._called = Words(commands.called, spell=ear.read)
        self._around_called = Words(commands.padding, rules.wake.lead_ins, rules.wake.fillers, spell=ear.read)

    def beside(self, name: Occurrence) -> Verdict | None:
        """A command after the name or, when the name comes last, before it."""
        if name.rest and not self._padding.cover(name.rest):
            return self._parse(name.rest.split("。")[0]) or self.without_name(name.rest)
        said = name.before.rstrip(GAPS).rpartition("。")[2]
        joined = bool(said) and not name.before.endswith(tuple(GAPS)) and not self._switch.ending(said)
        if joined and self._shapes.ending(said).form is Form.UNFINISHED:
            return None  # 「会議モードのジャービス」
        return self._parse(said) or self.without_name(said)

    def job(self, request: str, jobs: Mapping[str, Words]) -> Verdict | None:
        for job, words in jobs.items():
            if len(request) <= _LONGEST_COMMAND and _only(words, self._around_phrase, normalise(request)):
                reason = Text(f"It asks for the {job} job.", f"{job} ジョブの依頼です。")
                return Verdict(Kind.COMMAND, words.ref, reason, request=job, command=Command.JOB)
        return None

    def suspects(self, text: str) -> list[str]:
        """Each mode as it is usually named, if `text` has the usual marker."""
        marker = next(iter(self._rules.mode_marker.words), "")
        named = [word + marker for mode in Mode for word in self._rules.of(mode).words.words[:1]]
        return named if marker and normalise(marker) in text else []

    def without_name(self, text: str) -> Verdict | None:
        if (
            len(text) <= _LONGEST_COMMAND
            and "?" not in text
            and _only(self._called, self._around_called, self._ear.read(text))
        ):
            reason = Text(
                "The last ignored line was a call after all.", "直前に無視した発話は呼びかけでした。"
            )
            return Verdict(Kind.COMMAND, self._called.ref, reason, command=Command.CALLED)
        return None

    def _parse(self, text: str) -> Verdict | None:
        if len(text) > _LONGEST_COMMAND:
            return None
        named = [found for span in self._marker.spans(text) if (found := self._mode_before(text, *span))]
        if named:
            return self._switching(text, named)
        if "?" in text and self._shapes.of(text).form is not Form.REQUEST:
            return None
        if _only(self._pause, self._around_phrase, text):
            reason = Text("It closes the microphone.", "マイクを閉じる指示です。")
            return Verdict(Kind.COMMAND, self._pause.ref, reason, command=Command.PAUSE)
        for mode, phrases in self._phrases.items():
            if _only(phrases, self._around_phrase, text):
                return _choose(mode, phrases.ref)
        if marker := self._marker.within(text):
            text = text.replace(marker, " ")
            if verdict := self._beside_marker(text):
                return verdict
        return self._extension() if _only(self._extend, self._around_phrase, text) else None

    def _beside_marker(self, text: str) -> Verdict | None:
        """「モード終了」 and 「モードを会議にして」, given without the marker."""
        choices = ((Mode.STANDBY, self._end), *self._words.items())
        return next(
            (_choose(mode, words.ref) for mode, words in choices if _only(words, self._around_phrase, text)),
            None,
        )

    def _mode_before(self, text: str, marker_start: int, marker_end: int) -> _Named | None:
        starts = range(max(0, marker_start - _LONGEST_MODE_WORD), marker_start)
        scored = [
            (self._ear.similarity(heard, sound), -start, mode)
            for start in starts
            if text[start] not in GAPS and not (start and is_latin(text[start - 1]) and is_latin(text[start]))
            for heard in self._hearings(text[start:marker_start], after_name=not start)
            for sound, mode in self._sounds.items()
            if abs(len(heard) - len(sound)) <= 2
        ]
        similarity, start, mode = max(scored, default=(0.0, 0, Mode.STANDBY))
        return _Named(mode, -start, marker_end) if similarity >= self._rules.similarity else None

    def _hearings(self, word: str, *, after_name: bool) -> list[str]:
        """Whisper can hear the name's last sound twice: ジャービス会議 becomes "Jarvis Skyに"."""
        sound = self._ear.sound(word)
        return [sound, sound[1:]] if after_name and sound[:1] in self._name_ends else [sound]

    def _switching(self, text: str, named: list[_Named]) -> Verdict | None:
        head, tail = text[: named[0].start], text[named[-1].end :]
        between = " ".join(text[left.end : right.start] for left, right in pairwise(named))
        verbs = " ".join((head[min(self._around.reach_back(head)) :], between, tail))
        acts = bool(self._switch.within(verbs) or self._end.within(verbs) or self._extend.within(verbs))
        if not (self._around.cover(between) and self._opens(head, acts) and self._closes(tail, acts)):
            return None
        if "?" in text and not (acts and self._shapes.of(text).form is Form.REQUEST):
            return None
        if self._extend.within(verbs) and named[-1].mode is Mode.STANDBY:
            return self._extension()
        wanted = [found for found in named if not self._is_left(text, found)]
        if not wanted or (len(named) == 1 and self._end.within(verbs)):
            return _choose(Mode.STANDBY, self._end.ref) if acts else None
        return _choose(wanted[-1].mode, self._rules.of(wanted[-1].mode).words.ref)

    def _opens(self, head: str, acts: bool) -> bool:
        """Whether the words before the mode leave it a command. 「打ち合わせだから会議モードにして」 is one."""
        starts = self._around.reach_back(head)
        if 0 in starts:
            return True
        if self._shapes.of(head).asks:
            return False
        if self._shapes.ending(head).form in (Form.STATEMENT, Form.REMARK):
            return True
        return any(head[start] in PAUSES for start in starts if start < len(head)) or (
            acts and not head.isascii()
        )

    def _closes(self, tail: str, acts: bool) -> bool:
        reached = max(self._around.reach(tail))
        stray = tail[reached:].rstrip(GAPS)
        if not stray:
            return acts or self._shapes.ending(tail).form is not Form.QUESTION
        return acts and len(stray) <= _STRAY_CHARACTERS and self._shapes.of(tail).form is Form.REQUEST

    def _is_left(self, text: str, found: _Named) -> bool:
        before = self._leaving.ending(text[: found.start].rstrip())
        after = self._leaving.starting(text[found.end :].lstrip())
        return bool(before and before.isascii()) or not after.isascii()

    def _extension(self) -> Verdict:
        reason = Text("It extends the current mode.", "現在のモードの延長です。")
        return Verdict(Kind.COMMAND, self._extend.ref, reason, command=Command.EXTEND)


def _only(words: Words, around: Words, text: str) -> bool:
    """Whether `text` is one of `words`, with nothing but `around` on each side."""
    return any(
        len(text) in around.reach(text, start + len(word))
        for start in around.reach(text)
        for word in words.all_at(text, start)
    )


def _choose(mode: Mode, rule: RuleRef) -> Verdict:
    reason = Text(f"It chooses {mode.label.en} mode.", f"{mode.label.ja}モードへの切り替えです。")
    return Verdict(Kind.MODE, rule, reason, mode=mode)
