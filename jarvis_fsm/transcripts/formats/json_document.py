"""A transcript that is one JSON value: whisper.cpp's, OpenAI Whisper's, a Hugging Face pipeline's, or a list of records."""

import json
import re
from datetime import tzinfo

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.talk import LONGEST_LINE
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.encoding import decode
from jarvis_fsm.transcripts.entry import Entry
from jarvis_fsm.transcripts.format import Fit, WholeFormat
from jarvis_fsm.transcripts.json_record import parse_record
from jarvis_fsm.transcripts.opening import opening_text

_LISTS = ("transcription", "segments", "speakers", "chunks")
_JSON_LINES = (".jsonl", ".ndjson")
_OPENING = re.compile(
    r'\s*(?:\{\s*\n\s*"|\[\s*\{|\{[^\n]*"(?:systeminfo"|(?:transcription|segments|chunks)"\s*:\s*\[))'
)
# A Markdown fence or a comment, round JSON that was copied from a chat. No JSON has a line that begins so.
_WRAPPING = re.compile(r"^(?:```|//).*", re.MULTILINE)
_ONLY_TEXT = re.compile(r'\s*\{\s*"[^\n]*')


class JsonDocument(WholeFormat):
    suffixes = (".json",)

    def fit(self, name: str, head: bytes) -> Fit:
        text = _WRAPPING.sub("", opening_text(head))
        if _OPENING.match(text):
            return Fit.BY_CONTENT
        # Whisper puts the whole text first, so a long meeting's segments begin beyond the head.
        is_long = len(head) > LONGEST_LINE and _ONLY_TEXT.fullmatch(text)
        return Fit.BY_NAME if is_long and not name.lower().endswith(_JSON_LINES) else Fit.NO

    def records(self, name: str, data: bytes) -> list[object]:
        text = _WRAPPING.sub("", _text(data))
        try:
            value = json.loads(text)
        except (ValueError, RecursionError) as error:
            place = f"{name}:{getattr(error, 'lineno', 1)}: "
            raise JarvisError(
                place + Text("not valid JSON.", "JSON として読めません。"), ErrorCode.BAD_TRANSCRIPT
            ) from None
        if isinstance(value, dict):
            lists = [value[key] for key in _LISTS if isinstance(value.get(key), list)]
            return next(filter(_has_talk, lists), lists[0]) if lists else [value]
        return value if isinstance(value, list) else [value]

    def entry(self, record: object, zone: tzinfo) -> Entry | None:
        return parse_record(record, zone)


FORMAT = JsonDocument()


def _has_talk(records: list[object]) -> bool:
    return any(isinstance(record, dict) and "text" in record for record in records)


def _text(data: bytes) -> str:
    """Decode the file. whisper.cpp's full JSON splits characters between tokens, so bad bytes are allowed there."""
    return (
        data.decode("utf-8-sig", "replace")
        if b'"tokens"' in data and b'"systeminfo"' in data
        else decode(data)
    )
