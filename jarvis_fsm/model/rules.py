"""The rule files as types. Their JSON Schemas are derived from these, and the defaults in `rules/` explain each key."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from operator import attrgetter
from typing import Annotated, Any, Literal

from jarvis_fsm.model.briefing_rules import BriefingRules
from jarvis_fsm.model.fact_rules import FactRules
from jarvis_fsm.model.instant_rules import OffRecordRules, OwnStateRules, TaskExample
from jarvis_fsm.model.lesson import LessonKind
from jarvis_fsm.model.request_rules import RequestWording
from jarvis_fsm.model.speaker_rules import SpeakerRules
from jarvis_fsm.model.states import BudgetState, FireState, Mode, RetentionState
from jarvis_fsm.model.task_rules import RecallRules, TaskRules
from jarvis_fsm.model.text import Text
from jarvis_fsm.model.timer_rules import TimerRules
from jarvis_fsm.model.todo_rules import TodoRules
from jarvis_fsm.model.values import (
    Amount,
    Count,
    LogProbability,
    NonNegative,
    Percent,
    Positive,
    Word,
    WordList,
)
from jarvis_fsm.model.verdict import RuleRef
from jarvis_fsm.model.vocabulary_rules import VocabularyRules

Expectation = Literal[
    "fire", "ignore", "await", "retract", "command", "mode:standby", "mode:meeting", "mode:learning"
]


def _shipped(path: str) -> Any:
    """For a program that builds rules from the released arguments. Jarvis's own loader passes every field."""
    return attrgetter(path)(import_module("jarvis_fsm.settings.load").default_settings().rules)


@dataclass(frozen=True, slots=True)
class Example:
    ref: RuleRef
    text: Word
    expect: Expectation


@dataclass(frozen=True, slots=True)
class RequestRules:
    words: WordList
    not_followed_by: WordList
    endings: WordList
    openers: WordList
    question_endings: WordList
    question_openers: WordList
    question_words: WordList
    not_question_words: WordList
    fresh_starts: WordList
    object_markers: WordList
    unfinished: WordList


@dataclass(frozen=True, slots=True)
class TimingRules:
    ref: RuleRef
    bare_name_seconds: NonNegative
    unfinished_seconds: NonNegative
    longest_joined_seconds: NonNegative
    duplicate_seconds: NonNegative
    read_aloud_seconds: NonNegative
    read_aloud_similarity: Percent
    own_voice_seconds: NonNegative
    own_voice_similarity: Percent
    other_input_seconds: NonNegative
    other_input_similarity: Percent
    too_old_seconds: Positive
    queue: Amount


@dataclass(frozen=True, slots=True)
class AcousticRules:
    ref: RuleRef
    accept_score: LogProbability
    reject_score: LogProbability
    mode_score: LogProbability
    calibration_margin: NonNegative
    suspect_similarity: Percent
    suspects: Amount
    model_shifts: Mapping[str, Annotated[float, {"minimum": -10, "maximum": 10}]] = field(
        default_factory=dict, hash=False
    )
    other_people_score: LogProbability = field(
        default_factory=partial(_shipped, "wake.acoustic.other_people_score")
    )


@dataclass(frozen=True, slots=True)
class Frame:
    """The words on each side of the name."""

    before: WordList
    after: WordList


@dataclass(frozen=True, slots=True)
class InvitationRules:
    you: Word
    suppositions: WordList
    viewpoints: WordList
    question_endings: WordList
    owners: WordList
    givers: WordList
    opinions: WordList
    asking: WordList
    wondering: WordList
    frames: tuple[Frame, ...]
    topics: WordList
    verb_endings: WordList
    not_questions: WordList


@dataclass(frozen=True, slots=True)
class WakeRules:
    names: Annotated[WordList, {"minItems": 1, "format": "one-name"}]
    similarity: Percent
    acoustic: AcousticRules
    never: WordList
    honorifics: WordList
    not_honorifics: WordList
    lead_ins: WordList
    fillers: WordList
    greetings: WordList
    softeners: WordList
    name_last_after: WordList
    request: RequestRules
    timing: TimingRules
    examples: tuple[Example, ...]
    other_people: WordList = field(default_factory=partial(_shipped, "wake.other_people"))
    invitations: InvitationRules = field(default_factory=partial(_shipped, "wake.invitations"))


Unless = Literal["pause", "request", "question", "pause+request", "pause+question", "kana+request"]


@dataclass(frozen=True, slots=True)
class Pattern:
    """Words that make the name a mention when they come straight after it."""

    ref: RuleRef
    id: Word
    words: WordList
    unless: tuple[Unless, ...] = ("pause",)


@dataclass(frozen=True, slots=True)
class PeopleRules:
    titles: WordList
    titles_after: WordList
    not_names: WordList


@dataclass(frozen=True, slots=True)
class VideoRules:
    sign_offs: WordList
    around: WordList
    credits: WordList
    not_credited: WordList


@dataclass(frozen=True, slots=True)
class NoiseRules:
    stock_phrases: WordList
    loop_repeats: Annotated[int, {"minimum": 2}]
    loop_percent: Percent
    videos: VideoRules = field(default_factory=partial(_shipped, "ng.noise.videos"))


@dataclass(frozen=True, slots=True)
class NgRules:
    after: tuple[Pattern, ...]
    exceptions: WordList
    after_particle: WordList
    for_a_person: WordList
    verb_endings: WordList
    before: WordList
    particles_before: WordList
    remark_endings: WordList
    statement_endings: WordList
    statement_words: WordList
    reported_after: WordList
    reported_before: WordList
    noise: NoiseRules
    examples: tuple[Example, ...]
    people: PeopleRules = field(default_factory=partial(_shipped, "ng.people"))
    say_later: WordList = field(default_factory=partial(_shipped, "ng.say_later"))
    not_reporting: WordList = field(default_factory=partial(_shipped, "ng.not_reporting"))


@dataclass(frozen=True, slots=True)
class RetractAcousticRules:
    keywords: WordList
    suspects: Amount
    suspect_similarity: Percent
    named_suspect_similarity: Percent
    lowest_score: LogProbability
    margin: NonNegative
    named_margin: NonNegative
    only_with_name: WordList


@dataclass(frozen=True, slots=True)
class WrongAnswerRules:
    words: WordList
    subjects: WordList
    padding: WordList
    links: WordList
    endings: WordList
    sentence_ends: WordList
    contrasts: WordList
    rightly: WordList
    statements: WordList
    asks_again: WordList
    not_called: WordList
    faults: WordList
    specifics: WordList
    denials: WordList
    units: WordList
    reasons: WordList


@dataclass(frozen=True, slots=True)
class RetractRules:
    keywords: WordList
    with_name: WordList
    corrections: WordList
    alone: WordList
    cancel: WordList
    before: WordList
    after: WordList
    name_particles: WordList
    similarity: Percent
    window_seconds: NonNegative
    named_window_seconds: NonNegative
    alone_window_seconds: NonNegative
    examples: tuple[Example, ...]
    acoustic: RetractAcousticRules = field(default_factory=partial(_shipped, "retract.acoustic"))
    nameless_similarity: Percent = field(default_factory=partial(_shipped, "retract.nameless_similarity"))
    never: WordList = field(default_factory=partial(_shipped, "retract.never"))
    wrong: WrongAnswerRules = field(default_factory=partial(_shipped, "retract.wrong"))


@dataclass(frozen=True, slots=True)
class ModeWords:
    words: WordList
    phrases: WordList


@dataclass(frozen=True, slots=True)
class CommandRules:
    mode_marker: WordList
    standby: ModeWords
    meeting: ModeWords
    learning: ModeWords
    similarity: Percent
    switch: WordList
    end: WordList
    leaving: WordList
    padding: WordList
    extend: WordList
    pause: WordList
    called: WordList
    called_window_seconds: NonNegative
    examples: tuple[Example, ...]

    def of(self, mode: Mode) -> ModeWords:
        return {Mode.STANDBY: self.standby, Mode.MEETING: self.meeting, Mode.LEARNING: self.learning}[mode]


@dataclass(frozen=True, slots=True)
class Reading:
    reading: Word
    spellings: tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class SoundRules:
    alike: tuple[tuple[Annotated[str, {"pattern": "^([a-z]|ch|sh)$"}], ...], ...]
    in_long_vowels: tuple[Annotated[str, {"pattern": "^[a-z]$"}], ...]
    readings: tuple[Reading, ...]
    first_sounds: tuple[Annotated[str, {"pattern": "^[a-z]{0,2}$"}], ...] = field(
        default_factory=partial(_shipped, "sounds.first_sounds")
    )


@dataclass(frozen=True, slots=True)
class Caps:
    tokens_per_day: Amount
    tokens_per_fire: Count


@dataclass(frozen=True, slots=True)
class TimedCaps(Caps):
    hours: Annotated[float, {"exclusiveMinimum": 0, "maximum": 24 * 366}]


@dataclass(frozen=True, slots=True)
class BudgetRules:
    warning_percent: Percent
    midnight_lifts_exhausted: bool


@dataclass(frozen=True, slots=True)
class PromptRules:
    aim_tokens: Count
    longest_answer_tokens: Count
    typical_answer_tokens: Amount
    persona_lines: Amount
    talk_characters: Amount
    exchanges: Amount
    shortened_characters: Count
    overhead_tokens: Amount
    tokens_per_ascii_character: Positive
    tokens_per_other_character: Positive


@dataclass(frozen=True, slots=True)
class ModeRules:
    standby: Caps
    meeting: TimedCaps
    learning: TimedCaps
    call_extends_in_last_minutes: NonNegative
    budget: BudgetRules
    prompt: PromptRules

    def caps(self, mode: Mode) -> Caps:
        return {Mode.STANDBY: self.standby, Mode.MEETING: self.meeting, Mode.LEARNING: self.learning}[mode]


@dataclass(frozen=True, slots=True)
class EndingRules:
    tags: tuple[Word, ...] = ()
    after_tags: tuple[Word, ...] = ()
    statements: tuple[Word, ...] = ()


@dataclass(frozen=True, slots=True)
class LearningRules:
    false_fires: Count
    misses: Count
    missed_name_similarity: Percent
    checked_history: Count
    context_seconds: NonNegative
    endings: EndingRules = EndingRules()


@dataclass(frozen=True, slots=True)
class LearnedRule:
    ref: RuleRef
    kind: LessonKind
    pattern: Word
    count: Amount = 0
    since: str = ""


@dataclass(frozen=True, slots=True)
class LearnedRules:
    # Deleting the last entry leaves the key with no value.
    learned: Annotated[tuple[LearnedRule, ...], {"type": ["array", "null"]}]
    accept_score: Annotated[float | None, {"minimum": -100, "maximum": 0}] = None


Outlet = Literal["banner", "dashboard", "desktop", "imessage", "apprise"]
NOTICE_SUBJECTS: dict[str, tuple[str, ...]] = {
    "count": ("calls", "false_fires", "failures", "missed"),
    "deadline": ("",),
    "budget": ("",),
    "state": (
        *(f"mode.{state}" for state in Mode),
        *(f"budget.{state}" for state in BudgetState),
        *(f"fire.{state}" for state in FireState),
        *(f"retention.{state}" for state in RetentionState),
    ),
    "event": ("rule_learned", "rule_proposed", "weekly_report", "meeting_ended", "timer_rang"),
}


@dataclass(frozen=True, slots=True)
class NoticeRule:
    trigger: Literal["count", "deadline", "budget", "state", "event"]
    text: Text
    of: str = ""
    window_minutes: Positive = 10
    threshold: Positive = 1
    modes: tuple[Mode, ...] = tuple(Mode)
    button: (
        Literal["standby", "meeting", "learning", "next_mode", "extend", "rules", "report", "minutes"] | None
    ) = None
    outlets: tuple[Outlet, ...] = ("dashboard",)
    enabled: bool = True


@dataclass(frozen=True, slots=True)
class NotificationRules:
    notices: Mapping[str, NoticeRule]


@dataclass(frozen=True)
class HearingRules:
    """The rule files that say what words mean."""

    wake: WakeRules
    ng: NgRules
    retract: RetractRules
    commands: CommandRules
    sounds: SoundRules

    @property
    def name(self) -> str:
        """What `{name}` stands for."""
        return self.wake.names.words[0]

    @property
    def examples(self) -> tuple[Example, ...]:
        return self.wake.examples + self.ng.examples + self.retract.examples + self.commands.examples


@dataclass(frozen=True)
class Rules(HearingRules):
    """One field for each file in `rules/`. The loader adds those of the optional jobs."""

    modes: ModeRules
    notifications: NotificationRules
    learning: LearningRules
    learned: LearnedRules
    recall: RecallRules
    tasks: TaskRules
    requests: RequestWording = field(default_factory=partial(_shipped, "requests"), kw_only=True)
    briefing: BriefingRules = field(default_factory=partial(_shipped, "briefing"), kw_only=True)
    todos: TodoRules = field(default_factory=partial(_shipped, "todos"), kw_only=True)
    speakers: SpeakerRules = field(default_factory=partial(_shipped, "speakers"), kw_only=True)
    facts: FactRules = field(default_factory=partial(_shipped, "facts"), kw_only=True)
    off_record: OffRecordRules = field(default_factory=partial(_shipped, "off_record"), kw_only=True)
    own_state: OwnStateRules = field(default_factory=partial(_shipped, "own_state"), kw_only=True)
    timers: TimerRules = field(default_factory=partial(_shipped, "timers"), kw_only=True)
    glossary: VocabularyRules = field(
        default_factory=partial(_shipped, "glossary"), kw_only=True, metadata={"file": "vocabulary"}
    )

    @property
    def task_examples(self) -> list[TaskExample]:
        examples = (example for rules in vars(self).values() for example in getattr(rules, "examples", ()))
        return [example for example in examples if isinstance(example, TaskExample)]

    @property
    def job_words(self) -> dict[str, WordList]:
        """What asks for an optional job by voice, for each whose rules have `asked_by`."""
        return {job: rules.asked_by for job, rules in vars(self).items() if hasattr(rules, "asked_by")}

    @property
    def vocabulary(self) -> HearingRules:
        return HearingRules(self.wake, self.ng, self.retract, self.commands, self.sounds)
