"""Transcribing an audio file, one utterance at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from loguru import logger

from jarvis_fsm.audio.recording import Recording
from jarvis_fsm.audio.segmenter import Speech
from jarvis_fsm.hearing import Judge
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.talk import Origin, Utterance
from jarvis_fsm.model.text import well_formed
from jarvis_fsm.speech.speakers.addressed import Addressed, is_attributed
from jarvis_fsm.speech.speakers.labels import Labels, label_for
from jarvis_fsm.speech.speakers.turns import SpeakerModel, main_voice
from jarvis_fsm.speech.speakers.voices import Voiceprint, group
from jarvis_fsm.speech.whisper import Whisper
from jarvis_fsm.system.language import local

Voiced = tuple[Utterance, Voiceprint | None]


def transcribe(
    recording: Recording, whisper: Whisper, settings: Settings, began: datetime
) -> Iterator[Utterance]:
    """Each has the speaker that it would have been given in the room."""
    labels = Labels()
    for said, voiceprint in with_voiceprints(recording, whisper, settings, began):
        yield labels.attribute(said, voiceprint, settings)


def with_hindsight(talk: Iterable[Voiced], settings: Settings) -> Iterator[Utterance]:
    """The utterances with their speakers, chosen once all have been heard."""
    talk = list(talk)
    voices = iter(group([voiceprint for _, voiceprint in talk if voiceprint], settings.rules.speakers.voices))
    for said, voiceprint in talk:
        yield replace(said, speaker=label_for(next(voices) + 1, settings)) if voiceprint else said


def with_voiceprints(
    recording: Recording, whisper: Whisper, settings: Settings, began: datetime, *, for_calls: bool = True
) -> Iterator[Voiced]:
    """`for_calls` keeps whatever may be meant for Jarvis in one piece, which costs a pass of Whisper for each split."""
    source, judge, addressed = well_formed(recording.path.name), Judge(settings.rules), Addressed()
    model, has_warned = SpeakerModel(settings.config.speakers), False

    def hear(speech: Speech) -> Utterance:
        heard = whisper.transcribe(speech.samples, judge)
        start, end = (began + timedelta(seconds=at) for at in (speech.start_seconds, speech.end_seconds))
        return Utterance(
            heard.text, start, end, source, Origin.RECORDING, cut=speech.cut, opinions=heard.opinions
        )

    for speech in recording.speech(settings.config.voice):
        turns = model.turns(speech, settings)
        if model.problem and not has_warned:
            logger.warning("{}", local(model.problem))
            has_warned = True
        whole = hear(speech) if for_calls or len(turns) == 1 else None
        if whole and (addressed.includes(whole, judge) or len(turns) == 1):
            talk = [(whole, main_voice(turns))]
        else:
            talk = [(hear(turn.speech), turn.voiceprint) for turn in turns]
        for said, voiceprint in talk:
            if said.text:
                yield said, voiceprint if voiceprint and is_attributed(said, judge) else None
    if recording.damage:
        logger.warning("{}", local(recording.damage))
