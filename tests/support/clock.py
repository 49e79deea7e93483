"""Runs `jarvis` with a wall clock that a test can move, as sleep does: `python clock.py FILE ARGUMENTS…`.

FILE holds the seconds to add. The monotonic clock is left alone.
"""

import datetime
import sys
import time
from pathlib import Path

SHIFT = Path(sys.argv.pop(1))
real_time, real_datetime = time.time, datetime.datetime


class _AnyDatetime(type):
    def __instancecheck__(cls, value):
        return isinstance(value, real_datetime)


class _Shifted(real_datetime, metaclass=_AnyDatetime):
    @classmethod
    def now(cls, tz=None):
        return cls.fromtimestamp(time.time(), tz)


time.time = lambda: real_time() + float(SHIFT.read_text())
datetime.datetime = _Shifted

if __name__ == "__main__":
    from jarvis_fsm.cli import main

    main()
