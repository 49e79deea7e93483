"""A private PulseAudio server whose default input is a virtual microphone."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import soundfile

from tests.support.install import eventually


class VirtualMicrophone:
    def __init__(self):
        self._scratch = tempfile.TemporaryDirectory(prefix="pulse-")  # short, because a socket's path must be
        self._folder = Path(self._scratch.name)
        self.server = f"unix:{self._folder}/socket"
        self._env = {"PATH": os.environ["PATH"], "HOME": str(self._folder), "PULSE_SERVER": self.server}
        self._process = None

    def plug_in(self):
        modules = (
            f"module-native-protocol-unix socket={self._folder}/socket auth-anonymous=1",
            "module-null-sink sink_name=room rate=48000 channels=2 norewinds=1",
        )
        flags = ("-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm")
        command = ["pulseaudio", *flags, *(f"--load={module}" for module in modules)]
        self._process = subprocess.Popen(command, env=self._env, stderr=subprocess.DEVNULL)
        choose = ["pactl", "set-default-source", "room.monitor"]
        eventually(lambda: subprocess.run(choose, env=self._env, capture_output=True).returncode == 0)

    def add(self, name):
        """Another input, `NAME.monitor`, which hears what is played to `name`."""
        module = ["module-null-sink", f"sink_name={name}", "norewinds=1"]
        subprocess.run(["pactl", "load-module", *module], env=self._env, check=True, capture_output=True)

    def make_default(self, name):
        subprocess.run(["pactl", "set-default-source", f"{name}.monitor"], env=self._env, check=True)

    def unplug(self):
        if self._process:
            self._process.terminate()
            self._process.wait()

    def connect(self, install):
        (install.user / ".asoundrc").write_text("pcm.!default { type pulse }\n")
        (install.bin / "pactl").symlink_to(shutil.which("pactl"))
        install.env["PULSE_SERVER"] = self.server

    def listeners(self):
        return self._count("source-outputs")

    def is_playing(self):
        return self._count("sink-inputs") > 0

    def _count(self, kind):
        return len(subprocess.check_output(["pactl", "list", "short", kind], env=self._env).splitlines())

    def play(self, path, sink="room"):
        """Returns when it has been played."""
        wav = self._folder / f"{sink}.wav"
        soundfile.write(wav, *soundfile.read(path))
        subprocess.run(["paplay", f"--device={sink}", wav], env=self._env, check=True)

    def close(self):
        self.unplug()
        self._scratch.cleanup()
