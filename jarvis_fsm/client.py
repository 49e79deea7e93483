"""`Jarvis`: a home's state and actions from outside, through its daemon or directly when that is down."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlencode

from jarvis_fsm.api import actions, queries
from jarvis_fsm.api.address import Address, not_running
from jarvis_fsm.api.facts import AddFact, ForgetFact, ListFacts
from jarvis_fsm.api.fields import Instant, Title, read_field
from jarvis_fsm.api.meetings import (
    ForgetMeeting,
    GetMeeting,
    GetTranscript,
    ListMeetings,
    RenameMeeting,
    RenameSpeaker,
)
from jarvis_fsm.api.offline import run_offline
from jarvis_fsm.api.operation import Needs, Operation, StoreQuery
from jarvis_fsm.api.replies import started_fire
from jarvis_fsm.api.results import (
    Card,
    Changes,
    Explanation,
    Fact,
    LearnedRule,
    Match,
    Meeting,
    MeetingWithMinutes,
    Reply,
    State,
    Status,
    Task,
)
from jarvis_fsm.api.todos import ListTasks, TickTasks
from jarvis_fsm.api.views import View
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.meeting import MeetingRef, TranscriptFormat
from jarvis_fsm.model.states import Account, FireState, Mode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.settings.load import load, load_settings
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.lock import LockedError

R = TypeVar("R")
OnProgress = Callable[[Card], None]

_PATIENCE_SECONDS = 15  # for a daemon that holds the lock and is still starting, or already stopping
_POLL_SECONDS = 0.1
_UNSETTLED = (FireState.FILTERED, FireState.BUDGET_CHECKED, FireState.RUNNING)
_NOT_A_DRY_RUN = Text("The running Jarvis is not a dry run.", "稼働中の Jarvis はドライランではありません。")
_STOPPED = Text(
    "Jarvis stopped. It carries on when it starts again.",
    "Jarvis が停止しました。次の起動時に続きを作ります。",
)


class Jarvis:
    """The Jarvis of one home, by default `$JARVIS_HOME`. It holds nothing open, and any thread may use it.

    Every method blocks until it is done, and raises `JarvisError` when it cannot be.
    With `dry_run` no agent is started. `quiet` turns Jarvis's loguru messages off, for the whole process.
    """

    def __init__(
        self, home: Home | str | os.PathLike[str] | None = None, *, dry_run: bool = False, quiet: bool = True
    ) -> None:
        home = home or Home.from_environment()
        self.home = home if isinstance(home, Home) else Home(Path(home).expanduser().absolute())
        self._dry_run = dry_run
        if quiet:
            from loguru import logger

            logger.disable("jarvis_fsm")

    def ask(
        self, text: str, *, meeting: MeetingRef | None = None, on_progress: OnProgress | None = None
    ) -> Reply:
        """Waits for the answer to a request, which needs no name. A command such as 「会議モード」 is obeyed."""
        return self.call(actions.Ask(text, meeting), on_progress)

    def minutes(
        self,
        start: datetime | None = None,
        end: datetime | None = None,
        *,
        meeting: MeetingRef | None = None,
        on_progress: OnProgress | None = None,
    ) -> Reply:
        """Writes the minutes of a meeting, by default the last, or of the talk from `start` until `end` or now."""
        return self.call(actions.WriteMinutes(start, end, meeting), on_progress)

    def answer(self, fire_id: int) -> Reply:
        """Answers a fire that was ignored, blocked or missed, or that failed."""
        return self.call(actions.AnswerFire(fire_id))

    def accept_offer(self, fire_id: int, *, on_progress: OnProgress | None = None) -> Reply:
        """Does what a card offers, such as reading the whole of a long meeting in standby."""
        return self.call(actions.AcceptOffer(fire_id), on_progress)

    def look_up(self, fire_id: int) -> Reply:
        """Asks a fire's request again, on the web."""
        return self.call(actions.LookUp(fire_id))

    def explain(self, text: str) -> Explanation:
        """The verdict on a line, and why. It changes nothing."""
        return self.call(queries.Explain(text))

    def search(self, words: str, *, day: date | None = None, limit: int = 50) -> list[Match]:
        """The lines and answers that have every word, newest first."""
        return self.call(queries.Search(words, day, limit))

    def meetings(self) -> list[Meeting]:
        """Oldest first."""
        return self.call(ListMeetings())

    def meeting(self, meeting: MeetingRef = "last") -> MeetingWithMinutes:
        return self.call(GetMeeting(meeting))

    def transcript(self, meeting: MeetingRef = "last", kind: TranscriptFormat | str = "md") -> str:
        """As `md`, `txt`, `srt`, `vtt` or `jsonl`."""
        return self.call(GetTranscript.from_body({"meeting": meeting, "format": kind}))

    def import_file(
        self,
        path: str | os.PathLike[str],
        *,
        at: datetime | None = None,
        title: str = "",
        on_progress: Callable[[float], None] = lambda share: None,
    ) -> Meeting:
        """Stores a recording or a transcript as a meeting that began `at`. A file that is known changes nothing."""
        from jarvis_fsm.api.import_file import FileToImport  # slow to import

        with _as_jarvis_errors():
            title = read_field("title", title, Title)  # now, and not after an hour of transcribing
            settings = load_settings(self.home).settings
            at = at and read_field(
                "at", (at if at.tzinfo else at.replace(tzinfo=settings.zone)).isoformat(), Instant
            )
            file = FileToImport(Path(path).expanduser(), settings)
            known = self.call(ListMeetings(file.digest))
            return known[0] if known else self.call(file.read(at, title, on_progress))

    def rename_meeting(self, meeting: MeetingRef, title: str) -> Meeting:
        return self.call(RenameMeeting(meeting, title))

    def rename_speaker(self, meeting: MeetingRef, old: str, new: str) -> Meeting:
        return self.call(RenameSpeaker(meeting, old, new))

    def forget_meeting(self, meeting: MeetingRef) -> Changes:
        """Erases a meeting, with its minutes and the answers about it, for good."""
        return self.call(ForgetMeeting(meeting))

    def tasks(self, meeting: MeetingRef | None = None, *, ticked_too: bool = False) -> list[Task]:
        """The open tasks in the minutes of one meeting, or of all."""
        return self.call(ListTasks(meeting, ticked_too))

    def tick_tasks(self, *ids: str, done: bool = True) -> list[Task]:
        """Ticks tasks off, or with `done=False` opens them again."""
        return self.call(TickTasks(list(ids), done))

    def state(self) -> State:
        return self.call(queries.GetState())

    def facts(self) -> list[Fact]:
        """What it was told to remember, the newest first."""
        return self.call(ListFacts())

    def add_fact(self, text: str) -> Fact:
        return self.call(AddFact(text))

    def forget_fact(self, fact_id: int) -> Fact:
        return self.call(ForgetFact(fact_id))

    def cards(self, day: date | None = None) -> list[Card]:
        """A day's fires, by default today's."""
        return self.call(queries.ListFires(day))

    def learned_rules(self) -> list[LearnedRule]:
        return self.call(queries.ListRules())

    def say(self, text: str) -> Changes:
        """Hands the running daemon a line as if it had just been heard, and waits for no answer."""
        return self.call(actions.Say(text))

    def choose_mode(self, mode: Mode) -> Changes:
        return self.call(actions.ChooseMode(mode))

    def pause(self) -> Changes:
        return self.call(actions.Pause())

    def resume(self) -> Changes:
        return self.call(actions.Resume())

    def resume_budget(self, extra: int = 0) -> Changes:
        """Lifts an exhausted budget, with `extra` more tokens for today."""
        return self.call(actions.ResumeBudget(extra))

    def retract(self, fire_id: int | None = None, *, teach: bool = True) -> Changes:
        """Takes back a fire, by default the latest. With `teach`, Jarvis learns that it was not called."""
        return self.call(actions.Retract(fire_id, teach))

    def undo(self, fire_id: int) -> Changes:
        """Restores a retracted fire, and withdraws its lesson."""
        return self.call(actions.Undo(fire_id))

    def cancel_timer(self, timer_id: int) -> Changes:
        """Cancels one of `state().timers`."""
        return self.call(actions.CancelTimer(timer_id))

    def accept_rule(self, rule: int | str) -> Changes:
        """Applies a proposed rule, given by its id or its pattern."""
        return self.call(actions.AcceptRule(str(rule)))

    def forget_rule(self, rule: int | str) -> Changes:
        return self.call(actions.ForgetRule(str(rule)))

    def forget(self, start: datetime, end: datetime) -> Changes:
        """Erases the talk of a span, and its answers, for good."""
        return self.call(actions.Forget(start, end))

    def forget_expired(self) -> Changes:
        """Erases the expired talk that Jarvis has kept because there was so much of it."""
        return self.call(actions.ForgetExpired())

    def export(self) -> Changes:
        return self.call(actions.Export())

    def reload(self) -> Status:
        return self.call(actions.Reload())

    def call(self, operation: Operation[R], on_progress: OnProgress | None = None) -> R:
        """Runs any query or action of `jarvis_fsm.api`."""
        return operation.result(self.json(operation, on_progress))

    def json(self, operation: Operation[Any], on_progress: OnProgress | None = None) -> View:
        """Like `call`, but gives the HTTP API's JSON. A fire that it starts is given as it was once it had settled."""
        operation = operation.from_body(operation.body())  # a Struct does not check its own arguments
        give_up = time.monotonic() + _PATIENCE_SECONDS
        with _as_jarvis_errors():
            while True:
                address = Address.find(self.home)
                if address and (view := self._through(address, operation, on_progress)) is not None:
                    return view
                try:
                    return self._without_daemon(operation, on_progress)
                except LockedError:
                    if time.monotonic() >= give_up:
                        raise

    def peek(self, query: StoreQuery[Any]) -> View:
        """Like `json`, but reads the store itself even while the daemon is up, and never sets up or writes to the home."""
        query = query.from_body(query.body())
        with _as_jarvis_errors():
            return query.read_file(self.home.database, load(self.home, write_cache=False).settings)

    def _without_daemon(self, operation: Operation[Any], on_progress: OnProgress | None) -> View:
        if operation.needs is Needs.STORE:
            return run_offline(self.home, operation)
        if operation.needs is Needs.AGENT:
            from jarvis_fsm.daemon.temporary import temporary_daemon

            with temporary_daemon(self.home, dry_run=self._dry_run) as address:
                if (view := self._through(address, operation, on_progress)) is not None:
                    return view
        raise not_running()

    def _through(
        self, address: Address, operation: Operation[Any], on_progress: OnProgress | None
    ) -> View | None:
        """The daemon's reply, or None if the daemon has gone."""
        if self._dry_run and operation.needs is not Needs.STORE:
            state = _send(address, queries.GetState())
            if state and state["budget"]["account"] != Account.DRY_RUN:
                raise JarvisError(_NOT_A_DRY_RUN, ErrorCode.WRONG_STATE)
        view = _send(address, operation)
        if view and operation.needs is Needs.AGENT and (fire := started_fire(view)):
            fire.update(self._settled(address, fire, on_progress))
        return view

    def _settled(self, address: Address, fire: View, on_progress: OnProgress | None) -> View:
        query, reported = queries.GetFire(fire["id"]), None
        while fire["state"] in _UNSETTLED:
            if on_progress and fire != reported:
                on_progress(query.result(reported := fire))
            time.sleep(_POLL_SECONDS)
            latest = _send(address, query)
            fire = latest or run_offline(self.home, query)
            if latest is None and fire["state"] in _UNSETTLED:
                raise JarvisError(_STOPPED, ErrorCode.NOT_RUNNING)
        return fire


def read_state(home: Home) -> View:
    return Jarvis(home, quiet=False).json(queries.GetState())


def _send(address: Address, operation: Operation[Any]) -> View | None:
    if operation.method == "POST":
        return address.call(operation.route, operation.body(), operation.patience_seconds)
    return address.call(f"{operation.route}?{urlencode(operation.body())}")


@contextmanager
def _as_jarvis_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        text = Text(f"The system refused: {error}", f"システムエラー: {error}")
        raise JarvisError(text, ErrorCode.SYSTEM_REFUSED) from error
    except sqlite3.DatabaseError as error:
        text = Text(f"Cannot use the store: {error}", f"ストアを使えません: {error}")
        raise JarvisError(text, ErrorCode.STORE_DAMAGED) from error
