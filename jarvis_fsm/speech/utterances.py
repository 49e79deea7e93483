"""Transcribing an audio file, one utterance at a time."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from loguru import logger

from jarvis_fsm.audio.recording import Recording
from jarvis_fsm.hearing import Judge
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.talk import Origin, Utterance
from jarvis_fsm.model.text import well_formed
from jarvis_fsm.speech.whisper import Whisper
from jarvis_fsm.system.language import local


def transcribe(
    recording: Recording, whisper: Whisper, settings: Settings, began: datetime
) -> Iterator[Utterance]:
    source, judge = well_formed(recording.path.name), Judge(settings.rules)
    for speech in recording.speech(settings.config.voice):
        heard = whisper.transcribe(speech.samples, judge)
        if heard.text:
            start, end = (began + timedelta(seconds=at) for at in (speech.start_seconds, speech.end_seconds))
            yield Utterance(
                heard.text, start, end, source, Origin.RECORDING, cut=speech.cut, opinions=heard.opinions
            )
    if recording.damage:
        logger.warning("{}", local(recording.damage))
