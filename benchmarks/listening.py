"""A real daemon, listening to a virtual microphone. Needs PulseAudio and PortAudio, as the real tests do."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.install import Install
from tests.support.pulse import VirtualMicrophone


@dataclass
class Listening:
    jarvis: Install
    microphone: VirtualMicrophone
    pid: int
    start_seconds: float


@contextmanager
def listening(speech: dict[str, object]) -> Iterator[Listening]:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(VirtualMicrophone()) as microphone,
        Install(Path(folder)) as jarvis,
    ):
        jarvis.use_shared_models()
        jarvis.configure(speech=speech)
        jarvis("models", "fetch")
        microphone.connect(jarvis)
        microphone.plug_in()
        began = time.perf_counter()
        daemon = jarvis.start("--dry-run", "--mode", "learning", source="mic")
        jarvis.until_input_is("listening")
        yield Listening(jarvis, microphone, daemon.process.pid, time.perf_counter() - began)
