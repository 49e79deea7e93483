"""When the talk in a followed file was said, if the file does not tell."""

import json
import os
from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from jarvis_fsm.transcripts.follower import Follower
from tests.support.install import eventually
from tests.support.room import START, TOKYO

WEEK = 7 * 24 * 3600


def srt(*seconds, text="はい"):
    """A cue of two seconds that starts at each of these."""
    clock = [[str(timedelta(seconds=at + length)) for length in (0, 2)] for at in seconds]
    return "".join(f"{start},000 --> {end},000\n{text}\n\n" for start, end in clock)


def write(path, text, ago=0, mode="w"):
    with path.open(mode, encoding="utf-8") as file:
        file.write(text)
    os.utime(path, (datetime.now(TOKYO).timestamp() - ago,) * 2)
    return path


def stored(jarvis):
    days = sorted(jarvis.home.data.glob("transcripts/*.jsonl"))
    return [line for day in days for line in jarvis.exported(day)]


def ends(follower):
    """Of each new entry, in seconds from START."""
    return [(entry.end - START).total_seconds() for entry, _ in follower.poll()]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("talk.srt", srt(0, 600)),
        ("talk.txt", "[00:00.000 --> 00:02.000] はい\n[10:00.000 --> 10:02.000] はい\n"),
        ("talk.json", json.dumps([{"start": at, "end": at + 2, "text": "はい"} for at in (0, 600)])),
    ],
)
@pytest.mark.parametrize(("ago", "end"), [(WEEK, -WEEK), (-WEEK, 0)], ids=["past", "future"])
def test_what_a_file_already_holds_ended_at_its_modified_time_but_never_after_now(
    frozen, tmp_path, name, text, ago, end
):
    assert ends(Follower(write(tmp_path / name, text, ago), TOKYO, None)) == [end - 600, end]


def test_plain_lines_end_there_too_each_at_a_time_of_its_own(frozen, tmp_path):
    follower = Follower(write(tmp_path / "talk.txt", "はい\nはい\nはい", WEEK), TOKYO, None)
    assert ends(follower) == [-WEEK - 0.004, -WEEK - 0.002, -WEEK]


def test_a_lines_own_date_stands(frozen, tmp_path):
    path = write(tmp_path / "talk.jsonl", f'はい\n{{"end": "{START.isoformat()}", "text": "はい"}}\n', WEEK)
    assert ends(Follower(path, TOKYO, None)) == [-WEEK, 0]


def test_what_was_added_while_jarvis_was_stopped_ended_at_the_modified_time(frozen, tmp_path):
    path = write(tmp_path / "talk.srt", srt(0), WEEK)
    ((_, bookmark),) = Follower(path, TOKYO, None).poll()
    write(path, srt(60, 90), 3600, "a")
    assert ends(Follower(path, TOKYO, bookmark)) == [-3630, -3600]


def test_cues_that_arrive_together_keep_their_distances_and_end_now_though_the_drives_clock_is_slow(
    frozen, tmp_path
):
    follower = Follower(path := write(tmp_path / "talk.srt", srt(0), 600), TOKYO, None)
    ends(follower)
    write(path, srt(10, 15, 40), 600, "a")
    assert ends(follower) == [-30, -25, 0]


def test_a_last_cue_that_waits_for_the_file_to_go_quiet_keeps_its_distance(frozen, tmp_path):
    follower = Follower(write(tmp_path / "talk.srt", srt(0, 600).rstrip()), TOKYO, None)
    assert ends(follower) == [-600]
    frozen.tick(5)
    assert ends(follower) == [0]


@pytest.mark.parametrize("in_place", [True, False])
def test_an_old_file_put_in_the_place_of_a_followed_one_is_old(frozen, tmp_path, in_place):
    follower = Follower(path := write(tmp_path / "talk.srt", srt(0)), TOKYO, None)
    ends(follower)
    write(path if in_place else tmp_path / "old.srt", srt(5, 65), WEEK).replace(path)
    assert ends(follower) == [-WEEK - 60, -WEEK]


def test_following_a_week_old_file_stores_its_commands_and_calls_but_acts_on_none(jarvis):
    said = ["ジャービス、会議モード", "ジャービス、予定を教えて", "ジャービス、一時停止", "以上です"]
    cues = "".join(srt(60 * minute, text=text) for minute, text in enumerate(said))
    jarvis.start("--dry-run", source=write(jarvis.folder / "talk.srt", cues, WEEK))
    eventually(lambda: len(stored(jarvis)) == len(said))
    state = jarvis.state()
    assert (state["mode"]["state"], state["paused"]) == ("standby", False)
    assert [fire for fire in state["fires"] if fire["answer"]] == []


@pytest.mark.slow
def test_piped_cues_keep_their_distances_however_many_reads_they_take(jarvis):
    cues = srt(*range(0, 1000, 100), text=" ".join(map(str, range(3000)))).rstrip()
    jarvis("run", "--dry-run", "--port", 0, "--exit-at-end", "--input", "-", stdin=cues)
    times = [datetime.fromisoformat(line["ts"]) for line in stored(jarvis)]
    assert [(time - times[0]).total_seconds() for time in times] == list(range(0, 1000, 100))


@pytest.mark.parametrize(
    ("text", "end"), [("はい\nいいえ\n", -0.998), ("新しい版\n", -5)], ids=["same", "replaced"]
)
def test_after_a_restart_the_rest_of_a_file_comes_after_the_line_that_was_noticed_late(
    frozen, tmp_path, text, end
):
    ((_, bookmark),) = Follower(write(tmp_path / "talk.txt", "はい\n", 5), TOKYO, None).poll()
    noticed = replace(bookmark, spoken_at=START - timedelta(seconds=1))
    assert ends(Follower(write(tmp_path / "talk.txt", text, 5), TOKYO, noticed)) == [end]
