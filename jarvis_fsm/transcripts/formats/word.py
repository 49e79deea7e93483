"""A Word document, as Teams and Google Meet save a transcript. Its text is read in whichever layout it has."""

import io
import zipfile
from dataclasses import replace
from datetime import UTC, tzinfo

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.system.encoding import UTF_8
from jarvis_fsm.transcripts.entry import TIMING, Entry
from jarvis_fsm.transcripts.format import Fit, WholeFormat
from jarvis_fsm.transcripts.lines import LineReader

LARGEST_UNPACKED_BYTES = 128 * 1024 * 1024


class Word(WholeFormat):
    suffixes = (".docx",)

    def fit(self, name: str, head: bytes) -> Fit:
        is_named = name.lower().endswith(self.suffixes)
        if head.startswith(b"PK\x03\x04") and (is_named or b"word/" in head):
            return Fit.BY_CONTENT
        return Fit.BY_NAME if is_named else Fit.NO

    def records(self, name: str, data: bytes) -> list[Entry]:
        text = "\n\n".join(map(_with_voice, _paragraphs(name, data)))
        reader = LineReader(name, UTC, encoding=UTF_8)
        return [*reader.feed(text.encode()), *reader.finish()]

    def entry(self, record: Entry, zone: tzinfo) -> Entry:
        """A document's dates are local. They were read as UTC, since the zone was not known then."""
        return replace(record, start=record.start and record.start.replace(tzinfo=zone).astimezone(UTC))


FORMAT = Word()


def _paragraphs(name: str, data: bytes) -> list[str]:
    import docx
    from docx.text.paragraph import Paragraph

    try:
        _check_size(name, data)
        document = docx.Document(io.BytesIO(data))
        return [Paragraph(element, document).text for element in document.element.xpath("//w:p")]
    except JarvisError:
        raise
    except Exception as error:
        raise JarvisError(
            Text(
                f"{name} is damaged, has a password or is not a Word document ({error}). Save it again as .docx.",
                f"{name} は壊れているか、パスワード付きか、Word 文書ではありません（{error}）。.docx で保存し直してください。",
            ),
            ErrorCode.BAD_TRANSCRIPT,
        ) from None


def _check_size(name: str, data: bytes) -> None:
    """Refuse by the sizes that the archive declares. `zipfile` never gives more than those."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(part.file_size for part in archive.infolist())
    if size > LARGEST_UNPACKED_BYTES:
        limit = f"{LARGEST_UNPACKED_BYTES // 2**20} MiB"
        raise JarvisError(
            Text(
                f"{name} unpacks to more than {limit}. Split it, or save it as text.",
                f"{name} は展開すると {limit} を超えます。分割するか、テキストで保存してください。",
            ),
            ErrorCode.TOO_LARGE,
        )


def _with_voice(paragraph: str) -> str:
    """Turn a paragraph of times, speaker and words, as an older Teams writes it, into a WebVTT cue."""
    match paragraph.strip().split("\n", 2):
        case [timing, speaker, words] if TIMING.fullmatch(timing):
            return f"{timing}\n<v {speaker}>{words}"
        case _:
            return paragraph
