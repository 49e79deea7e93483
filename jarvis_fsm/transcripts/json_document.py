"""A transcript that is one JSON value: whisper.cpp's, OpenAI Whisper's, or a list of records."""

import json
import re
from collections.abc import Iterator
from datetime import tzinfo

from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.files import decode, opening_text
from jarvis_fsm.transcripts.entry import Entry, parse_record
from jarvis_fsm.transcripts.lines import report_skipped

_LISTS = ("transcription", "segments")
_OPENING = re.compile(
    r'\s*(?:\{\s*\n\s*"|\[\s*\{|\{[^\n]*"(?:systeminfo"|(?:transcription|segments)"\s*:\s*\[))'
)


def is_document(head: bytes) -> bool:
    return _OPENING.match(opening_text(head)) is not None


def document_records(name: str, data: bytes) -> list[object]:
    try:
        value = json.loads(_text(data))
    except (ValueError, RecursionError) as error:
        place = f"{name}:{getattr(error, 'lineno', 1)}: "
        raise JarvisError(place + Text("not valid JSON.", "JSON として読めません。")) from None
    if isinstance(value, dict):
        return next((value[key] for key in _LISTS if isinstance(value.get(key), list)), [value])
    return list(value)


def document_entries(
    name: str, records: list[object], zone: tzinfo, after: int = 0
) -> Iterator[tuple[int, Entry]]:
    """Each with its number among the records."""
    for number, record in enumerate(records[after:], after + 1):
        try:
            if entry := parse_record(record, zone):
                yield number, entry
        except JarvisError as error:
            report_skipped(f"{name} #{number}", error)


def _text(data: bytes) -> str:
    """whisper.cpp splits characters between tokens, so its full JSON is not always valid UTF-8."""
    return (
        data.decode("utf-8-sig", "replace")
        if b'"tokens"' in data and b'"systeminfo"' in data
        else decode(data)
    )
