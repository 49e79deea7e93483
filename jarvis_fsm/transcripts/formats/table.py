"""Whisper's CSV and TSV: a header that names `start`, `end`, `text` and perhaps `speaker`, then a row for each segment."""

import csv
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, tzinfo
from statistics import median

from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.talk import LONGEST_LINE
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.transcripts.entry import TOO_LONG, Entry
from jarvis_fsm.transcripts.format import Fit, LineFormat, LineParser
from jarvis_fsm.transcripts.json_record import parse_record
from jarvis_fsm.transcripts.opening import TITLE_LINES, opening_lines
from jarvis_fsm.transcripts.timeline import CLOCK, time_in

_NEEDED = {"start", "end", "text"}
_LONGEST_HEADER = 1000
_LONGEST_SEGMENT_SECONDS = 100  # if the first rows last longer, their numbers are milliseconds
_THOUSANDS = re.compile(r"[,\s'](?=\d{3}\b)")
_BAD_ROW = Text(
    "expected a row with a start, an end and text, as in the header",
    "見出しと同じく、開始、終了、本文のある行が必要です",
)


class Table(LineFormat):
    suffixes = ()  # most tables in a folder are not talk, so one is read only when it is named

    def fit(self, name: str, head: bytes) -> Fit:
        return Fit.BY_CONTENT if _parser_for(opening_lines(head)) else Fit.NO

    def parser(self, head: bytes, zone: tzinfo) -> LineParser:
        parser = _parser_for(opening_lines(head))
        assert parser, "only a file that fits is given a parser"
        return parser


FORMAT = Table()


@dataclass
class _Parser(LineParser):
    delimiter: str
    columns: list[str]
    above: list[str]  # the header, and any title over it
    units_in_a_second: int = 1
    open_row: str = ""  # a quoted cell may hold line breaks

    @property
    def pending(self) -> bool:
        return bool(self.open_row)

    def take(self, line: str) -> Entry | None:
        line, self.open_row = f"{self.open_row} {line}".strip(), ""
        if line in self.above or not line.strip(f'{self.delimiter}" '):
            return None
        if self._is_open(line):
            if len(line) > LONGEST_LINE:
                raise JarvisError(TOO_LONG, ErrorCode.TOO_LARGE)
            self.open_row = line
            return None
        row = self.row(line)
        start, end = self.seconds(row)
        return parse_record({"start": start, "end": end, "text": row.get("text", ""), **_speaker(row)}, UTC)

    def ends_block(self, line: str) -> bool:
        return self.pending and re.match(rf"\d+{self.delimiter}\d+{self.delimiter}", line) is not None

    def close_block(self, next_line: str) -> list[Entry]:
        """Take a row whose quote was never closed."""
        entry = self.take('"') if self.open_row else None
        return [entry] if entry else []

    def row(self, line: str) -> dict[str, str]:
        cells = _cells(line, self.delimiter)
        last = len(self.columns) - 1
        if self.columns[last] == "text":  # which some tools leave unquoted
            cells[last:] = [self.delimiter.join(cells[last:]).rstrip(self.delimiter)]
        return dict(zip(self.columns, cells, strict=False))

    def seconds(self, row: dict[str, str]) -> tuple[float, float]:
        try:
            return self._seconds(row["start"].strip()), self._seconds(row["end"].strip())
        except (KeyError, ValueError):
            raise JarvisError(_BAD_ROW, ErrorCode.BAD_TRANSCRIPT) from None

    def _seconds(self, cell: str) -> float:
        if re.fullmatch(CLOCK, cell):
            return time_in(cell).total_seconds()
        return float(_THOUSANDS.sub("", cell).replace(",", ".")) / self.units_in_a_second

    def _is_open(self, line: str) -> bool:
        quotes = line.count('"') - line.count('\\"')
        return self.delimiter != "\t" and f'{self.delimiter}"' in line and quotes % 2 == 1


def _parser_for(lines: list[str]) -> _Parser | None:
    for at, line in enumerate(lines[:TITLE_LINES]):
        for delimiter in ",\t;":
            columns = [cell.strip().lower() for cell in _cells(line[:_LONGEST_HEADER], delimiter)]
            if set(columns) >= _NEEDED:
                parser = _Parser(delimiter, columns, lines[: at + 1])
                parser.units_in_a_second = _units_in_a_second(parser, lines[at + 1 :])
                return parser
    return None


def _units_in_a_second(parser: _Parser, rows: list[str]) -> int:
    lengths = []
    for line in rows:
        with suppress(JarvisError):
            start, end = parser.seconds(parser.row(line))
            lengths.append(end - start)
    return 1 if lengths and median(lengths) < _LONGEST_SEGMENT_SECONDS else 1000


def _cells(line: str, delimiter: str) -> list[str]:
    """Split a row. Whisper's TSV quotes nothing, and an older whisper.cpp puts a backslash before a quote."""
    try:
        return next(
            csv.reader([line.replace('\\"', '""')], delimiter=delimiter, skipinitialspace=True, strict=True)
        )
    except csv.Error:
        return line.split(delimiter)


def _speaker(row: dict[str, str]) -> dict[str, str]:
    """whisper.cpp gives a bare number here, and `speaker 0` in its other outputs."""
    name = row.get("speaker", "").strip()
    return {"speaker": f"speaker {name}" if name.isdecimal() else name}
