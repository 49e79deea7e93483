"""What the voices of the meeting in hand are called."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import datetime
from itertools import count

from jarvis_fsm.core.meetings.finding import LONGEST_MEETING, gap_of
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.talk import Utterance
from jarvis_fsm.model.text import Text
from jarvis_fsm.speech.speakers.voices import Voiceprint, Voices


def label_for(number: int, settings: Settings, on_input: str | None = None) -> str:
    """`number` counts from 1. With two inputs, the first voice on each goes by that input's label."""
    if on_input:
        return on_input if number == 1 else f"{on_input}{number}"
    return Text(f"Speaker {number}", f"話者{number}")[settings.config.language]


class Labels:
    """Each input's voices, and the label of each. `in_use` gives the labels that the meeting at some time has had."""

    def __init__(self, in_use: Callable[[datetime], Collection[str]] = lambda at: ()) -> None:
        self._in_use = in_use
        self._voices: dict[str | None, Voices] = defaultdict(Voices)
        self._labels: dict[tuple[str | None, int], str] = {}
        self._heard: tuple[datetime, datetime] | None = None  # from the first voice to the latest

    def __len__(self) -> int:
        return len(self._labels)

    def drop(self) -> None:
        self._voices.clear()
        self._labels.clear()
        self._heard = None

    def attribute(self, said: Utterance, voiceprint: Voiceprint | None, settings: Settings) -> Utterance:
        """The utterance with its speaker. One that it has already is taken as its input's label."""
        if voiceprint is None:
            return said
        first, latest = self._heard or (said.start, said.end)
        if said.start - latest >= gap_of(settings.rules) or said.start - first > LONGEST_MEETING:
            self.drop()
            first = said.start
        self._heard = first, max(latest, said.end)
        voice = said.speaker, self._voices[said.speaker].identify(voiceprint, settings.rules.speakers.voices)
        if voice not in self._labels:
            taken = {*self._in_use(said.start), *self._labels.values()}
            offered = (label_for(number, settings, said.speaker) for number in count(1))
            self._labels[voice] = next(label for label in offered if label not in taken)
        is_short = voiceprint.seconds < settings.rules.speakers.voices.new_voice_seconds
        return replace(said, speaker=self._labels[voice], speaker_guessed=is_short)
