"""What a note says: YAML front matter, and the minutes under the meeting's title."""

import io
import re
import sys
from collections.abc import Sequence
from datetime import timedelta

from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import DoubleQuotedScalarString as Quoted

from jarvis_fsm.core.meetings.todos import with_checkboxes
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.markdown import as_text, inert
from jarvis_fsm.model.meeting import Meeting

# The title and the speakers as they were when the minutes were written. The note gives them as they are now.
_OPENING = re.compile(r"\A# .*\n*(?:👥 .*\n*)?")


def note_text(
    meeting: Meeting, title: str, speakers: Sequence[str], minutes: Fire, settings: Settings
) -> str:
    began = meeting.span.start.astimezone(settings.zone)
    facts = {
        "title": Quoted(title),  # unquoted, a reader of YAML 1.1 takes `no` or `10:30` for something else
        "date": began.date(),
        "time": Quoted(f"{began:%H:%M}"),
        "duration": f"{max(1, round((meeting.ended_at - began) / timedelta(minutes=1)))} min",
        "speakers": list(map(Quoted, speakers)),
    }
    blocks = (
        f"---\n{_as_yaml(facts)}---",
        f"# {as_text(title)}",
        f"> {minutes.problem.markdown[settings.config.language]}" if minutes.problem else "",
        inert(_OPENING.sub("", with_checkboxes(meeting, minutes, settings))).rstrip(),
    )
    return "\n\n".join(filter(None, blocks)) + "\n"


def _as_yaml(facts: object) -> str:
    yaml, text = YAML(), io.StringIO()
    yaml.width = sys.maxsize
    yaml.indent(sequence=4, offset=2)
    yaml.dump(facts, text)
    return text.getvalue()
