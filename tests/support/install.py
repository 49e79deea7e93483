"""Running the real `jarvis` command in a scratch home."""

import json
import os
import subprocess
import sys
import time
import zipfile
from datetime import datetime, timedelta
from pathlib import Path

from jarvis_fsm.api.address import call_daemon
from jarvis_fsm.system.files import write_atomically
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.model_cache import cache_folder

DATA = Path(__file__).parent.parent / "data"
DESKTOP = "osascript" if sys.platform == "darwin" else "notify-send"
ROOT = Path(__file__).parent.parent.parent

# What a download needs on a machine behind a proxy or with its own certificates.
NETWORK = {"HF_HUB_OFFLINE": "0"} | {
    name: value
    for name, value in os.environ.items()
    if name.startswith(("HF_HUB_", "HF_ENDPOINT", "SSL_CERT_", "PIP_", "UV_"))
    or name.upper().endswith(("_PROXY", "_CA_BUNDLE"))
}


def eventually(probe, seconds=30):
    """Poll until `probe` gives something true, and return that. The limit only ends a test that has already failed."""
    give_up = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.05)
    return result


def python(source):
    """An `agent.command` that stands in for a model."""
    return [sys.executable, "-c", source]


ECHO_REQUEST = python(
    "import sys; print('Re:', sys.stdin.read().split('<request>')[-1].split('</request>')[0].strip())"
)


# How often each is in what `jarvis demo` prints.
DEMO_SHOWS = {
    "standby → meeting": 1,
    "ignored": 1,
    "retracted": 1,
    "Scripted": 3,
    "決定事項": 1,
    "notice: timer": 1,
}


def _unpacked(path):
    try:
        if not zipfile.is_zipfile(path):
            return path.read_bytes()
        with zipfile.ZipFile(path) as archive:
            return b"".join(map(archive.read, archive.namelist()))
    except FileNotFoundError:  # a daemon has just removed it
        return b""


class Install:
    def __init__(self, folder, command=(sys.executable, "-m", "jarvis_fsm")):
        self.folder, self.command = folder, list(command)
        self.home = Home(folder / "ホーム folder")
        self.user = folder / "user"
        self.bin = folder / "bin"
        for path in (self.user, self.bin):
            path.mkdir(exist_ok=True)
        # Nothing else is inherited, so no test can reach the developer's own `claude`, login or home.
        self.env = {
            "HOME": str(self.user),
            "PATH": str(self.bin),
            "LANG": "C.UTF-8",
            "TZ": "Asia/Tokyo",
            "JARVIS_HOME": str(self.home.root),
            "HF_HUB_OFFLINE": "1",
        }
        self.cwd, self.daemons = folder, []
        self._config, self._speech = {}, {}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for daemon in self.daemons:
            daemon.stop()

    def use_shared_models(self):
        """The model is then small unless a test names another, whatever the speed of this machine."""
        self.env |= NETWORK | {"JARVIS_CACHE": str(cache_folder().parent)}
        self._speech = {"model": "small"}
        self.configure(**self._config)

    def shift_clock(self, **duration):
        """Call it once before a daemon starts, to be able to move that daemon's clock."""
        path = self.folder / "clock"
        write_atomically(path, str(timedelta(**duration).total_seconds()))
        self.command = [sys.executable, "-P", str(Path(__file__).with_name("clock.py")), str(path)]

    def set_clock(self, time_in_tokyo):
        """As `shift_clock`, to a time such as "2026-05-05 10:00", from which the clock runs on."""
        self.shift_clock(seconds=datetime.fromisoformat(f"{time_in_tokyo}+09:00").timestamp() - time.time())

    def files_holding(self, text):
        """Anywhere in the home, in any table, index, export or log."""
        forms = (text.encode(), json.dumps(text)[1:-1].encode())
        paths = (path for path in self.home.root.rglob("*") if path.is_file())
        return sorted(path.name for path in paths if any(form in _unpacked(path) for form in forms))

    def write(self, file, content):
        path = self.home.root / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            content if isinstance(content, str) else json.dumps(content, ensure_ascii=False, indent=1),
            encoding="utf-8",
        )
        return path

    def configure(self, **config):
        self._config = config
        speech = self._speech | config.get("speech", {})
        self.write("config/jarvis.yaml", config | ({"speech": speech} if speech else {}))

    def use_agent(self, command, **agent):
        self.configure(agent={"backend": "command", "command": command, **agent})

    def stand_in(self, program, then=""):
        """Put a program on the PATH that records each run. Returns a function that lists those."""
        log = self.folder / f"{program}.jsonl"
        record = "json.dumps({'arguments': sys.argv[1:], 'stdin': sys.stdin.read()})"
        source = (
            f"import json, os, sys, time\nprint({record}, file=open({str(log)!r}, 'a'), flush=True)\n{then}"
        )
        (self.bin / f"{program}.py").write_text(source, encoding="utf-8")
        (self.bin / program).write_text(f'#!/bin/sh\nexec "{sys.executable}" "$0.py" "$@"\n')
        (self.bin / program).chmod(0o755)
        return lambda: [json.loads(line) for line in log.read_text().split("\n")[:-1]] if log.exists() else []

    def transcript(self, *lines, name="talk.jsonl"):
        """Each line is plain text, or (time of day on 2026-05-05, text)."""
        rows = [
            line
            if isinstance(line, str)
            else json.dumps({"ts": f"2026-05-05T{line[0]}+09:00", "text": line[1]}, ensure_ascii=False)
            for line in lines
        ]
        path = self.folder / name
        path.write_text("".join(row + "\n" for row in rows), encoding="utf-8")
        return path

    def __call__(self, *arguments, stdin="", status=0, seconds=300):
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env=self.env,
            cwd=self.cwd,
            timeout=seconds,
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    def fails(self, *arguments):
        """The one line that a failing command prints."""
        (line,) = self(*arguments, status=1).stderr.splitlines()
        return line

    def json(self, *arguments, **options):
        return [json.loads(line) for line in self(*arguments, "--json", **options).stdout.splitlines()]

    def state(self):
        return call_daemon(self.home, "state") or self.json("state")[0]

    def say(self, text):
        return call_daemon(self.home, "say", {"text": text})

    def settled(self, count, seconds=30):
        """Today's fires, once there are `count` and none is still open."""

        def probe():
            fires = self.state()["fires"]
            return (
                len(fires) >= count
                and all(f["state"] not in ("awaiting", "filtered", "running") for f in fires)
                and fires
            )

        return eventually(probe, seconds)

    def until_input_is(self, *states):
        eventually(lambda: (self.state()["input"] or {}).get("state") in states, 120)

    def exported(self, name):
        return [json.loads(line) for line in (self.home.data / name).read_text(encoding="utf-8").splitlines()]

    def start(self, *arguments, source="none", port=0, stdin=subprocess.DEVNULL):
        daemon = Daemon(self, ("run", "--input", source, "--port", port, *arguments), stdin)
        self.daemons.append(daemon)
        eventually(lambda: daemon.process.poll() is not None or call_daemon(self.home, "state"))
        assert daemon.process.poll() is None, daemon.output
        return daemon


class Daemon:
    def __init__(self, install, arguments, stdin=subprocess.DEVNULL):
        self._log = install.folder / f"daemon{len(install.daemons)}.log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*install.command, *map(str, arguments)],
                stdin=stdin,
                stdout=log,
                stderr=log,
                env=install.env,
                cwd=install.cwd,
            )

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    def stop(self):
        self.process.terminate()
        try:
            status = self.process.wait(20)
        finally:
            self.process.kill()
        assert "Traceback" not in self.output, self.output
        return status

    def kill(self):
        self.process.kill()
        self.process.wait()
