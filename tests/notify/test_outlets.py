import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from tests.support.install import DESKTOP, eventually

AWKWARD = "He said \"stop\"\n'now' \\ $(id) & end tell"


def exhaust(jarvis):
    jarvis.write("rules/modes.yaml", "standby: {tokens_per_day: 100}")
    jarvis.write("rules/notifications.yaml", {"notices": {"budget_exhausted": {"text": {"ja": AWKWARD}}}})
    jarvis.configure(notify={"imessage_to": "-+81 90", "unseen_answers": False, "timeout_seconds": 600})
    jarvis.start("--dry-run")
    jarvis.say("ジャービス、極秘の件をまとめて")


def test_quotes_and_line_breaks_reach_osascript_as_one_argument(jarvis):
    calls = jarvis.stand_in("osascript")
    exhaust(jarvis)
    (call,) = eventually(calls)
    assert call["arguments"] == ["-", "-+81 90", f"（ドライラン）{AWKWARD}"]
    assert call["stdin"].startswith("on run {theRecipient, theText}")
    assert "He said" not in call["stdin"]


def test_a_failing_outlet_shows_with_its_mend(jarvis):
    jarvis.stand_in("osascript", then="sys.exit('Not authorized to send Apple events to Messages. (-1743)')")
    exhaust(jarvis)
    assert "Automation" in eventually(lambda: jarvis.state()["alerts"])[0]["text"]["en"]


def test_a_hanging_outlet_holds_nothing_up(jarvis):
    release = jarvis.folder / "release"
    calls = jarvis.stand_in("osascript", then=f"while not os.path.exists({str(release)!r}): time.sleep(0.02)")
    exhaust(jarvis)
    eventually(calls)
    jarvis.say("ジャービス、会議モード")
    jarvis.say("ジャービス、まとめて")
    assert (jarvis.settled(2)[1]["state"], jarvis.state()["alerts"]) == ("posted", [])
    release.touch()


def test_notify_test_tries_each_outlet(jarvis):
    received = []

    class Hook(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append(json.loads(self.rfile.read(int(self.headers["content-length"]))))
            self.send_response(200)
            self.end_headers()

    assert jarvis("notify", "test").stdout.count("not set up") == 3
    desktop, imessage = jarvis.stand_in(DESKTOP), jarvis.stand_in("osascript")
    with HTTPServer(("127.0.0.1", 0), Hook) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        jarvis.configure(
            language="en",
            notify={"imessage_to": "me", "apprise_urls": [f"json://127.0.0.1:{server.server_port}"]},
        )
        assert jarvis("notify", "test").stdout.count(": sent") == 3
    assert {received[0]["message"], desktop()[0]["arguments"][-1], imessage()[0]["arguments"][-1]} == {
        "This is a test from Jarvis."
    }
    jarvis.configure(notify={"apprise_urls": ["nonsense://secret"]})
    assert "secret" not in jarvis.fails("notify", "test")
