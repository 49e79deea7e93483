"""A meeting's transcript in the formats that people take away."""

import html
import json
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import zip_longest
from typing import Any

from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.markdown import as_text
from jarvis_fsm.model.meeting import TranscriptFormat
from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.talk import Line, Opinion, Utterance

_USUAL_CUE = timedelta(seconds=4)  # for a line whose end is not known
_MILLISECOND = timedelta(milliseconds=1)


def transcript_record(line: Line, settings: Settings) -> dict[str, Any]:
    """A line of `data/transcripts/DATE.jsonl`, without its `seq`."""
    said = line.utterance
    record = {
        "ts": settings.stamp(said.start),
        "end": settings.stamp(said.end),
        "text": said.text,
        "source": said.source,
    }
    extras = {"speaker": said.speaker, "cut": said.cut, "opinions": [*map(_opinion_record, said.opinions)]}
    return record | {key: value for key, value in extras.items() if value}


def _opinion_record(opinion: Opinion) -> dict[str, Any]:
    """Only an opinion on a retraction has the fields for one."""
    record: dict[str, Any] = to_plain(opinion)
    if not opinion.keyword:
        del record["keyword"], record["written_score"]
    return record


def transcript_text(
    kind: TranscriptFormat, title: str, began: datetime, lines: Sequence[Line], settings: Settings
) -> str:
    """Subtitles count their times from `began`, and the other formats give the time of day."""
    talk = [line.utterance for line in lines]
    match kind:
        case TranscriptFormat.MARKDOWN:
            rows = [f"# {as_text(title)}", *(_paragraph(said, settings) for said in talk)]
            return "\n\n".join(rows) + "\n"
        case TranscriptFormat.TEXT:
            return "".join(
                f"[{said.start.astimezone(settings.zone):%Y-%m-%d %H:%M:%S}] {_one_line(said.labelled)}\n"
                for said in talk
            )
        case TranscriptFormat.SRT:
            return "\n".join(
                f"{number}\n{timing.replace('.', ',')}\n{_one_line(said.labelled).replace('-->', '→')}\n"
                for number, (timing, said) in enumerate(_cues(talk, began), 1)
            )
        case TranscriptFormat.VTT:
            return "\n".join(
                ["WEBVTT\n", *(f"{timing}\n{_voiced(said)}\n" for timing, said in _cues(talk, began))]
            )
        case TranscriptFormat.JSONL:
            records = (transcript_record(line, settings) | {"seq": line.id} for line in lines)
            return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def _paragraph(said: Utterance, settings: Settings) -> str:
    speaker = f" **{as_text(said.speaker)}**:" if said.speaker else ""
    return f"{said.start.astimezone(settings.zone):%H:%M:%S}{speaker} {as_text(said.text)}"


def _voiced(said: Utterance) -> str:
    speaker, text = (html.escape(_one_line(one), quote=False) for one in (said.speaker or "", said.text))
    return f"<v {speaker}>{text}" if speaker else text


def _cues(talk: Sequence[Utterance], began: datetime) -> Iterator[tuple[str, Utterance]]:
    for said, following in zip_longest(talk, talk[1:]):
        end = said.end
        if end <= said.start:
            end = min(end + _USUAL_CUE, following.start) if following else end + _USUAL_CUE
        yield (
            f"{_offset(said.start - began)} --> {_offset(max(end, said.start + _MILLISECOND) - began)}",
            said,
        )


def _offset(time: timedelta) -> str:
    minutes, milliseconds = divmod(time // _MILLISECOND, 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"


def _one_line(text: str) -> str:
    return " ".join(text.split())
