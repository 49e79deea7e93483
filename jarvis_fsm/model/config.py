"""`config/jarvis.yaml` as types, and the whole of the settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Annotated, Literal

from jarvis_fsm.model.rules import Rules
from jarvis_fsm.model.talk import YEARS
from jarvis_fsm.model.text import Language
from jarvis_fsm.model.values import Count, Positive, Word

LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)
FAR_AHEAD = datetime(YEARS.stop, 1, 1, tzinfo=UTC)

Probability = Annotated[float, {"exclusiveMinimum": 0, "exclusiveMaximum": 1}]
Argument = Annotated[str, {"type": ["string", "number"], "pattern": r"^[^\x00]*$"}]
Quantization = Literal["f16", "q8_0", "q4_0"]


@dataclass(frozen=True, slots=True)
class AgentConfig:
    backend: Literal["claude", "command"]
    command: Annotated[tuple[Argument, ...], {"minItems": 1}]
    env: Mapping[str, Argument]
    timeout_seconds: Positive
    model: Word
    effort: Word


@dataclass(frozen=True, slots=True)
class JobAgentConfig:
    """The keys of `agent`, for an optional job, which may use codex too."""

    backend: Literal["claude", "codex", "command"]
    command: tuple[Argument, ...]
    env: Mapping[str, Argument]
    timeout_seconds: Positive
    model: str | None
    effort: Word
    isolated: bool = False  # for codex: of the user's own setup, only the login, provider and model are used


@dataclass(frozen=True, slots=True)
class SpeechConfig:
    model: Word
    quantization: Literal["auto", Quantization]
    language: Annotated[str, {"format": "speech-language"}]
    auto_languages: tuple[Annotated[str, {"format": "speech-language"}], ...]
    smallest_window: Annotated[int, {"minimum": 128, "maximum": 1500}]
    threads: Annotated[int, {"minimum": 0, "maximum": 256}]
    warn_at_other_processes: Count
    timeout_seconds: Positive
    engine: Word = "auto"
    turbo_within_seconds: Positive = 1.5
    base_beyond_seconds: Positive = 5
    time_again_days: Positive = 30
    retry_seconds: Positive = 3600
    careful: bool = True
    quick_window: Annotated[int, {"minimum": 128, "maximum": 1500}] = 384
    gpu: bool = True


@dataclass(frozen=True, slots=True)
class VoiceConfig:
    start_probability: Probability
    continue_probability: Probability
    pre_roll_seconds: Annotated[float, {"minimum": 0, "maximum": 2}]
    pause_seconds: Annotated[float, {"minimum": 0.1, "maximum": 5}]
    early_seconds: Annotated[float, {"minimum": 0.05, "maximum": 5}]
    early_after_seconds: Annotated[float, {"minimum": 0.1, "maximum": 30}]
    shortest_seconds: Annotated[float, {"minimum": 0, "maximum": 2}]
    longest_seconds: Annotated[float, {"minimum": 3, "maximum": 28}]


@dataclass(frozen=True, slots=True)
class MicrophoneConfig:
    device: str | None
    second_device: str | None
    label: Word
    second_label: Word
    no_signal_seconds: Positive
    backlog_seconds: Positive
    recheck_seconds: Positive = 10
    pause_when_idle_minutes: Annotated[float | None, {"exclusiveMinimum": 0}] = None


@dataclass(frozen=True, slots=True)
class SpeakConfig:
    enabled: bool
    command: Annotated[tuple[Argument, ...], {"minItems": 1}]
    timeout_seconds: Positive


@dataclass(frozen=True, slots=True)
class DashboardConfig:
    port: Annotated[int, {"minimum": 0, "maximum": 65535}]
    upload_mib: Annotated[int, {"minimum": 1}] = 4096
    upload_files: Annotated[int, {"minimum": 1}] = 100


@dataclass(frozen=True, slots=True)
class NotifyConfig:
    imessage_to: str | None
    apprise_urls: tuple[Word, ...]
    unseen_answers: bool
    deaf_seconds: Positive
    timeout_seconds: Positive


@dataclass(frozen=True, slots=True)
class PrivacyConfig:
    keep_days: Annotated[int | None, {"minimum": 0, "maximum": 10_000}]
    most_days_at_once: Count = 4
    confirm_minutes: Positive = 10
    longest_leap_days: Count = 60


@dataclass(frozen=True, slots=True)
class NotesConfig:
    folder: Annotated[str | None, {"pattern": r"^[^\x00]*$"}]


@dataclass(frozen=True, slots=True)
class MeaningConfig:
    enabled: bool
    model: Word
    download_after_characters: Count
    retry_seconds: Positive
    ask_waits_for_lines: Count


@dataclass(frozen=True, slots=True)
class SpeakersConfig:
    enabled: Annotated[bool | Literal["auto"], {"type": ["string", "boolean"], "enum": ["auto", True, False]}]
    model: Annotated[str | None, {"pattern": r"^[^\x00]*$"}]


_NO_MEANING = MeaningConfig(False, "none", 1, 1, 1)  # for a program that builds a `Config` as it was released


@dataclass(frozen=True, slots=True)
class Config:
    agent: AgentConfig
    speech: SpeechConfig
    voice: VoiceConfig
    microphone: MicrophoneConfig
    speak: SpeakConfig
    dashboard: DashboardConfig
    notify: NotifyConfig
    privacy: PrivacyConfig
    persona: str | None
    language: Language
    timezone: Annotated[str | None, {"format": "time-zone"}]
    meaning: MeaningConfig = field(default=_NO_MEANING, kw_only=True)
    notes: NotesConfig = field(default=NotesConfig(None), kw_only=True)
    speakers: SpeakersConfig = field(default=SpeakersConfig("auto", None), kw_only=True)


@dataclass(frozen=True, slots=True)
class Settings:
    """Everything that the user's files say, loaded and checked."""

    rules: Rules
    config: Config
    system_prompt: str
    persona: str
    zone: tzinfo
    config_is_stale: bool = False  # `jarvis.yaml` is damaged, and its last good version stands in

    def day_of(self, instant: datetime) -> date:
        return instant.astimezone(self.zone).date()

    def span_of(self, day: date) -> tuple[datetime, datetime]:
        """From one local midnight to the next, which is not always 24 hours."""
        start, end = (
            datetime.combine(d, time(), self.zone).astimezone(UTC) for d in (day, day + timedelta(1))
        )
        return start, end

    def kept_since(self, now: datetime) -> datetime:
        """Talk from before this has expired."""
        days = self.config.privacy.keep_days
        return LONG_AGO if days is None else self.span_of(self.day_of(now) - timedelta(days))[0]

    def stamp(self, instant: datetime) -> str:
        """ISO 8601 with the local offset, as every JSON output writes time."""
        precision = "milliseconds" if instant.microsecond else "seconds"
        return instant.astimezone(self.zone).isoformat(timespec=precision)
