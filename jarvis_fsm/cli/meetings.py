"""`jarvis meetings`."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer
from loguru import logger

from jarvis_fsm.cli.home import send
from jarvis_fsm.model.meeting import TranscriptFormat
from jarvis_fsm.system.terminal import AsJson, show, show_json, tr

if TYPE_CHECKING:
    from jarvis_fsm.api.views import View

app = typer.Typer()
meetings_app = typer.Typer()
app.add_typer(
    meetings_app,
    name="meetings",
    help=tr("List the meetings, read one, or rename it.", "会議を一覧・表示し、名前を付けます。"),
)

_ID_OR_LAST = tr("A meeting's id, or last.", "会議の ID か last。")
WhichMeeting = Annotated[str, typer.Argument(metavar="MEETING", help=_ID_OR_LAST)]
MeetingOption = Annotated[str | None, typer.Option("--meeting", metavar="MEETING", help=_ID_OR_LAST)]


@meetings_app.callback(invoke_without_command=True)
def list_meetings(context: typer.Context, as_json: AsJson = False) -> None:
    from jarvis_fsm.api.meetings import ListMeetings

    if context.invoked_subcommand:
        return
    meetings = send(ListMeetings())["meetings"]
    for meeting in meetings:
        show_meeting(meeting, as_json=as_json)
    if not (meetings or as_json):
        logger.info(
            tr(
                "There is no meeting yet. `jarvis import FILE` brings one in.",
                "会議はまだありません。`jarvis import FILE` で取り込めます。",
            )
        )


@meetings_app.command("show", help=tr("Print a meeting's transcript.", "会議の文字起こしを表示します。"))
def show_transcript(
    meeting: WhichMeeting,
    kind: Annotated[
        TranscriptFormat, typer.Option("--format", case_sensitive=False)
    ] = TranscriptFormat.MARKDOWN,
) -> None:
    from jarvis_fsm.api.meetings import GetTranscript

    show(send(GetTranscript.from_body({"meeting": meeting, "format": kind}))["text"].removesuffix("\n"))


@meetings_app.command(help=tr("Give a meeting a title.", "会議にタイトルを付けます。"))
def rename(meeting: WhichMeeting, title: str, as_json: AsJson = False) -> None:
    from jarvis_fsm.api.meetings import RenameMeeting

    show_meeting(send(RenameMeeting.from_body({"meeting": meeting, "title": title})), as_json=as_json)


@meetings_app.command(help=tr("Rename a speaker in one meeting.", "会議の話者の名前を変えます。"))
def speaker(meeting: WhichMeeting, old: str, new: str, as_json: AsJson = False) -> None:
    from jarvis_fsm.api.meetings import RenameSpeaker

    show_meeting(send(RenameSpeaker.from_body({"meeting": meeting, "old": old, "new": new})), as_json=as_json)


def show_meeting(meeting: "View", *, as_json: bool) -> None:
    show_json(meeting) if as_json else show(meeting_line(meeting))


def meeting_line(meeting: "View") -> str:
    start, end = (datetime.fromisoformat(meeting[key]) for key in ("start", "end"))
    facts = (
        tr(f"{meeting['lines']:,} lines", f"{meeting['lines']:,} 行"),
        ", ".join(meeting["speakers"]),
        tr("minutes", "議事録あり") if meeting["minutes_id"] else "",
    )
    return f"{meeting['id']:>3}  {start:%Y-%m-%d %H:%M}-{end:%H:%M}  {meeting['title']}  ({'; '.join(filter(None, facts))})"
