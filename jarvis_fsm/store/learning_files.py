"""What goes in `wake_word_learning/`: the false fires with their context, and the patterns in force."""

import json
from datetime import timedelta
from typing import Any

from jarvis_fsm.core.effects import LOG_VERSION
from jarvis_fsm.core.learning.pattern_file import PatternFile
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.memory import ROOM
from jarvis_fsm.model.states import Account
from jarvis_fsm.store.store import Store

_LONGEST_UTTERANCE = timedelta(seconds=60)


def false_positives(store: Store, settings: Settings) -> str:
    records = (_false_positive(fire, store, settings) for fire in store.false_fires())
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def _false_positive(fire: Fire, store: Store, settings: Settings) -> dict[str, Any]:
    reach = timedelta(seconds=settings.rules.learning.context_seconds)
    start, end = fire.spoken_at - reach, fire.spoken_until + reach
    nearby = store.lines_between(start - _LONGEST_UTTERANCE, end + timedelta(milliseconds=1), track=ROOM)
    talk = [line for line in nearby if line.utterance.end >= start and line.fire_id != fire.id]
    quoted = [
        (
            (line.utterance.start, line.id) < (fire.spoken_at, fire.line_id or 0),
            {"ts": settings.stamp(line.utterance.start), "text": line.utterance.text},
        )
        for line in talk
    ]
    return {
        "v": LOG_VERSION,
        "ts": settings.stamp(fire.spoken_at),
        "id": fire.id,
        "text": fire.text,
        "rule": fire.rule,
        "dry_run": fire.account is Account.DRY_RUN,
        "before": [line for earlier, line in quoted if earlier],
        "after": [line for earlier, line in quoted if not earlier],
    }


def ng_patterns(store: Store, settings: Settings, previous: str = "") -> str:
    """It keeps what the owner wrote in the `previous` text."""
    return PatternFile(previous, settings).showing(store.lessons())
