import pytest

from jarvis_fsm.transcripts.named_time import time_in_name
from tests.support.room import TOKYO


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("2026-05-05 10.30.15 定例", "05-05 10:30:15"),
        ("standup_2026_05_05", "05-05 00:00:00"),
        ("20260505_103015", "05-05 10:30:15"),
        ("20260505103015", "05-05 10:30:15"),
        ("rec-20260505T1030", "05-05 10:30:00"),
        ("定例-20260505_013015UTC-Meeting Recording", "05-05 10:30:15"),
        ("GMT20260505-013015_Recording.transcript", "05-05 10:30:15"),
        ("Standup (2026-05-05 03_30 GMT+2)", "05-05 10:30:00"),
        ("Screen Recording 2026-05-05 at 1.30.15\u202fPM", "05-05 13:30:15"),
        ("画面収録 2026-05-05 午後1.30.15", "05-05 13:30:15"),
        ("２０２６年５月５日 10時30分 定例", "05-05 10:30:00"),
        ("2026年12月17日14時", "12-17 14:00:00"),
        ("2026-05-05 3rd review", "05-05 00:00:00"),
        ("2026-05-05_9999", "05-05 00:00:00"),
        ("2026-05-05-2", "05-05 00:00:00"),
        ("2026-05-05 10.30 amendments", "05-05 10:30:00"),
        ("2026-05-05 13.30 amendments", "05-05 13:30:00"),
        ("order 20269999 on 2026.5.5", "05-05 00:00:00"),
    ],
)
def test_a_name_gives_its_time(name, expected):
    assert f"{time_in_name(name, TOKYO).astimezone(TOKYO):%Y-%m-%d %H:%M:%S}" == f"2026-{expected}"


@pytest.mark.parametrize("name", ["新規録音 12", "05-06-2026", "audio1202605051", "2026-02-30", "2026 plan"])
def test_other_numbers_are_no_date(name):
    assert time_in_name(name, TOKYO) is None
