from pathlib import Path

from jarvis_fsm import Jarvis
from jarvis_fsm.api.queries import Doctor
from tests.support.install import eventually

AGENT = {"backend": "command", "command": ["/bin/echo", "# 黒猫の定例\n## 決定\n- 金曜"]}
NAME = "2026-05-05-黒猫の定例.md"


def import_meeting(jarvis, folder):
    jarvis.configure(agent=AGENT, notes={"folder": folder}, timezone="Asia/Tokyo")
    library = Jarvis(jarvis.home)
    library.import_file(jarvis.transcript(("10:00:00", "納期は金曜です")))
    return library


def test_minutes_say_where_the_note_is_and_forget_names_it_once_edited(jarvis):
    library = import_meeting(jarvis, "~/会議")
    note = Path(jarvis.env["HOME"], "会議", NAME)
    assert f"The note is {note}" in jarvis("minutes", "--meeting", 1).stderr
    written = note.read_bytes()
    note.write_bytes(written + b"mine")
    assert f"The note {note} stays" in jarvis("forget", "--meeting", 1).stderr
    assert [(left.path, left.why) for left in library.forget_meeting(1).notes_left] == [(str(note), "edited")]
    note.write_bytes(written)
    assert (library.forget_meeting(1).notes_left, note.exists()) == ([], False)
    assert set(jarvis.files_holding("黒猫")) == {"jarvis.yaml"}  # the stand-in agent's words


def test_the_daemon_and_the_doctor_report_a_folder_that_cannot_be_written_until_it_can(jarvis):
    library = import_meeting(jarvis, "vault/会議")
    (obstacle := jarvis.home.config / "vault").touch()
    jarvis.start()
    library.minutes(meeting=1)
    assert "notes" in [alert.topic for alert in library.state().alerts]
    checks = {check["id"]: check["status"] for check in library.json(Doctor())["checks"]}
    assert (checks["notes"], checks["store"]) == ("fail", "ok")
    obstacle.unlink()
    eventually(lambda: "notes" not in [alert.topic for alert in library.state().alerts])
    assert (obstacle / "会議" / NAME).is_file()
