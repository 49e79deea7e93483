"""A transcript's file: telling it from audio, and reading it whole."""

import re
from datetime import tzinfo
from typing import BinaryIO

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.encoding import UTF_8, decode, head_in_utf8, refusing_bad_bytes
from jarvis_fsm.system.files import unreadable
from jarvis_fsm.system.held_file import AnyFile
from jarvis_fsm.transcripts.cuts import with_cuts
from jarvis_fsm.transcripts.entry import Entry
from jarvis_fsm.transcripts.faults import nothing_read
from jarvis_fsm.transcripts.formats import whole_format_of
from jarvis_fsm.transcripts.lines import LineReader
from jarvis_fsm.transcripts.opening import HEAD_BYTES
from jarvis_fsm.transcripts.whole import numbered_entries, records_in

_AUDIO_SUFFIXES = {
    ".wav",
    ".flac",
    ".ogg",
    ".oga",
    ".opus",
    ".mp3",
    ".aif",
    ".aiff",
    ".caf",
    ".m4a",
    ".aac",
    ".mp4",
    ".webm",
    ".mov",
    ".m4v",
    ".mkv",
    ".mka",
    ".3gp",
    ".amr",
    ".wma",
    ".avi",
}
_AUDIO_MAGIC = re.compile(
    rb"RIFF|fLaC|OggS|ID3[\x02-\x04]"
    rb"|\x00...ftyp"  # M4A, MP4 and MOV
    rb"|\x1a\x45\xdf\xa3"  # WebM and Matroska
    rb"|\xff[\xe2\xe3\xf1-\xf3\xf9-\xfb]",  # MP3 and AAC with no tag
    re.DOTALL,
)
CHUNK_BYTES = 65536
_SAMPLE_BYTES = 256
_STRAY_BYTES = 1  # control codes in that sample, as a fixed-width export may leave in text
LARGEST_BYTES = 64 * 1024 * 1024  # of a file that is read whole


def is_audio(path: AnyFile) -> bool:
    """Whether a file is audio rather than a transcript. Raises `JarvisError` if it is neither, or cannot be read."""
    try:
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
    except OSError as error:
        raise unreadable(path, error) from None
    if path.suffix.lower() in _AUDIO_SUFFIXES or _AUDIO_MAGIC.match(head):
        return True
    is_binary = sum(byte < 9 for byte in head_in_utf8(head)[:_SAMPLE_BYTES]) > _STRAY_BYTES
    if is_binary and not whole_format_of(path.name, head):
        raise JarvisError(
            Text(
                f"{path} is neither audio nor a transcript.", f"{path} は音声でも文字起こしでもありません。"
            ),
            ErrorCode.UNKNOWN_FORMAT,
        )
    return False


def read_entries(path: AnyFile, zone: tzinfo) -> list[Entry]:
    with path.open("rb") as file:
        return parse_whole(path.name, read_whole(file, path), zone)


def read_whole(file: BinaryIO, path: AnyFile) -> bytes:
    file.seek(0)
    return within_limit(str(path), file.read(LARGEST_BYTES + 1))


def within_limit(name: str, data: bytes) -> bytes:
    """Return `data`, or raise `JarvisError` if there is too much of it to read whole."""
    check_size(name, len(data))
    return data


def check_size(name: str, size: int) -> None:
    if size > LARGEST_BYTES:
        limit = f"{LARGEST_BYTES // 2**20} MiB"
        raise JarvisError(
            Text(
                f"{name} is larger than {limit}. Split it.",
                f"{name} が {limit} を超えています。分割してください。",
            ),
            ErrorCode.TOO_LARGE,
        )


def parse_whole(name: str, data: bytes, zone: tzinfo) -> list[Entry]:
    """Every entry of a finished transcript. Raises `JarvisError` if it is damaged, or has only bad lines."""
    if whole := whole_format_of(name, data[:HEAD_BYTES]):
        records = records_in(whole, name, data)
        entries, skipped = [entry for _, entry in numbered_entries(whole, name, records, zone)], len(records)
    else:
        with refusing_bad_bytes(name):
            text = decode(data)
        reader = LineReader(name, zone, encoding=UTF_8)
        entries = [*reader.feed(text.encode()), *reader.finish()]
        skipped = reader.skipped
    if skipped and not entries:
        raise nothing_read(name)
    return with_cuts(entries)
