"""The checks that a schema names with `format`. Each passes a value of another type, which `type` refuses."""

import math
import re
from collections.abc import Callable
from zoneinfo import ZoneInfo


def _is_time_zone(value: object) -> bool:
    try:
        return not isinstance(value, str) or bool(ZoneInfo(value))
    except (KeyError, ValueError, OSError):
        return False


def _is_speech_language(value: object) -> bool:
    return not isinstance(value, str) or re.fullmatch(r"auto|[a-z]{2,3}", value) is not None


def _is_finite(value: object) -> bool:
    return not isinstance(value, float) or math.isfinite(value)


def _is_one_name(value: object) -> bool:
    names = [name for name in value if isinstance(name, str)] if isinstance(value, list) else []
    return all(re.search(r"[^\W_ー]", name) and not re.search(r"[、，]", name) for name in names)


FORMATS: dict[str, Callable[[object], bool]] = {
    "time-zone": _is_time_zone,
    "speech-language": _is_speech_language,
    "finite": _is_finite,
    "one-name": _is_one_name,
}
