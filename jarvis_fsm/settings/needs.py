"""The one place that says what must restart for a setting to take effect."""

from enum import StrEnum, auto
from operator import attrgetter

from jarvis_fsm.model.config import Settings


class Need(StrEnum):
    NOTHING = auto()
    AGENT = auto()
    WHISPER = auto()
    MICROPHONE = auto()
    SECOND_INPUT = auto()
    DAEMON = auto()


# Keys are paths in `Settings`. Each config key is listed by itself; a rule file is listed whole, with its exceptions.
NEEDS = {
    "config.agent.backend": Need.AGENT,
    "config.agent.command": Need.AGENT,
    "config.agent.env": Need.AGENT,
    "config.agent.model": Need.AGENT,
    "config.agent.effort": Need.AGENT,
    "config.agent.timeout_seconds": Need.NOTHING,
    "config.speech.model": Need.WHISPER,
    "config.speech.engine": Need.WHISPER,
    "config.speech.quantization": Need.WHISPER,
    "config.speech.language": Need.WHISPER,
    "config.speech.auto_languages": Need.WHISPER,
    "config.speech.smallest_window": Need.WHISPER,
    "config.speech.careful": Need.WHISPER,
    "config.speech.quick_window": Need.WHISPER,
    "config.speech.threads": Need.WHISPER,
    "config.speech.gpu": Need.WHISPER,
    "config.speech.timeout_seconds": Need.WHISPER,
    "config.speech.warn_at_other_processes": Need.NOTHING,
    "config.speech.turbo_within_seconds": Need.NOTHING,
    "config.speech.base_beyond_seconds": Need.NOTHING,
    "config.speech.time_again_days": Need.NOTHING,
    "config.speech.retry_seconds": Need.NOTHING,
    "config.voice.early_seconds": Need.NOTHING,
    "config.voice.early_after_seconds": Need.NOTHING,
    "config.voice.start_probability": Need.NOTHING,
    "config.voice.continue_probability": Need.NOTHING,
    "config.voice.pre_roll_seconds": Need.NOTHING,
    "config.voice.pause_seconds": Need.NOTHING,
    "config.voice.shortest_seconds": Need.NOTHING,
    "config.voice.longest_seconds": Need.NOTHING,
    "config.microphone.device": Need.MICROPHONE,
    "config.microphone.second_device": Need.SECOND_INPUT,
    "config.microphone.label": Need.NOTHING,
    "config.microphone.second_label": Need.NOTHING,
    "config.speak.enabled": Need.NOTHING,
    "config.speak.command": Need.NOTHING,
    "config.speak.timeout_seconds": Need.NOTHING,
    "config.microphone.no_signal_seconds": Need.NOTHING,
    "config.microphone.backlog_seconds": Need.NOTHING,
    "config.microphone.recheck_seconds": Need.NOTHING,
    "config.microphone.pause_when_idle_minutes": Need.NOTHING,
    "config.speakers.enabled": Need.NOTHING,
    "config.speakers.model": Need.NOTHING,
    "config.meaning.enabled": Need.NOTHING,
    "config.meaning.model": Need.NOTHING,
    "config.meaning.download_after_characters": Need.NOTHING,
    "config.meaning.retry_seconds": Need.NOTHING,
    "config.meaning.ask_waits_for_lines": Need.NOTHING,
    "config.dashboard.port": Need.DAEMON,
    "config.dashboard.upload_mib": Need.NOTHING,
    "config.dashboard.upload_files": Need.NOTHING,
    "config.notify.imessage_to": Need.NOTHING,
    "config.notify.apprise_urls": Need.NOTHING,
    "config.notify.unseen_answers": Need.NOTHING,
    "config.notify.timeout_seconds": Need.NOTHING,
    "config.notify.deaf_seconds": Need.NOTHING,
    "config.privacy.keep_days": Need.NOTHING,
    "config.privacy.most_days_at_once": Need.NOTHING,
    "config.privacy.confirm_minutes": Need.NOTHING,
    "config.privacy.longest_leap_days": Need.NOTHING,
    "config.notes.folder": Need.NOTHING,
    "config.persona": Need.NOTHING,
    "config.language": Need.NOTHING,
    "config.timezone": Need.NOTHING,
    "system_prompt": Need.AGENT,
    "persona": Need.NOTHING,
    "zone": Need.NOTHING,
    "config_is_stale": Need.NOTHING,
    "rules.wake": Need.NOTHING,
    "rules.facts": Need.NOTHING,
    "rules.ng": Need.NOTHING,
    "rules.off_record": Need.NOTHING,
    "rules.own_state": Need.NOTHING,
    "rules.timers": Need.NOTHING,
    "rules.retract": Need.NOTHING,
    "rules.commands": Need.NOTHING,
    "rules.sounds": Need.NOTHING,
    "rules.modes": Need.NOTHING,
    "rules.modes.prompt.longest_answer_tokens": Need.AGENT,
    "rules.notifications": Need.NOTHING,
    "rules.learning": Need.NOTHING,
    "rules.recall": Need.NOTHING,
    "rules.tasks": Need.NOTHING,
    "rules.requests": Need.NOTHING,
    "rules.briefing": Need.NOTHING,
    "rules.speakers": Need.NOTHING,
    "rules.glossary": Need.NOTHING,
    "rules.todos": Need.NOTHING,
    "rules.learned": Need.NOTHING,
}


def changed_keys(need: Need, old: Settings, new: Settings) -> list[str]:
    """The settings with this need that differ, named as the user's files name them."""
    keys = (key for key, own in NEEDS.items() if own is need and attrgetter(key)(old) != attrgetter(key)(new))
    return [key.removeprefix("config.").removeprefix("rules.") for key in keys]
