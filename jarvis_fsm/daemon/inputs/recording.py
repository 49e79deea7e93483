"""An audio file as input."""

from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from jarvis_fsm.audio.recording import Recording
from jarvis_fsm.daemon.inputs.base import Sink, hear_from_record, reading_the_record
from jarvis_fsm.daemon.inputs.speakers import RoomSpeakers
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.status import InputStatus
from jarvis_fsm.model.text import well_formed
from jarvis_fsm.speech.chooser import CHOOSER
from jarvis_fsm.speech.models import Model
from jarvis_fsm.speech.utterances import with_voiceprints
from jarvis_fsm.speech.whisper import Whisper
from jarvis_fsm.system.threads import in_thread


class AudioFile:
    """An audio file, heard as fast as Whisper can go, and dated as if it had just ended."""

    def __init__(self, path: Path, settings: Settings) -> None:
        self._recording = Recording(path)
        self._settings = settings
        Model(settings.config.speech).check_if_present()

    async def run(self, sink: Sink) -> None:
        name = well_formed(self._recording.path.name)
        sink.report(InputStatus(name, "loading"))
        with closing(Whisper(await in_thread(lambda: CHOOSER.for_listening(self._settings)))) as whisper:
            await in_thread(whisper.start)
            sink.report(InputStatus(name, "reading"))
            seconds = await in_thread(lambda: self._recording.seconds)
            began = datetime.now(UTC) - timedelta(seconds=seconds)
            talk = with_voiceprints(self._recording, whisper, sink.settings, began)
            speakers = RoomSpeakers(sink)
            with reading_the_record(sink):
                while voiced := await in_thread(lambda: next(talk, None)):
                    await hear_from_record(sink, speakers.attribute(*voiced))
                speakers.drop()
