"""Telling people who are not looking at the page: by voice, by notification and in the terminal."""

from collections.abc import Callable

from loguru import logger

from jarvis_fsm.core.effects import ArrivedExpired, Effect, FireStepped, Notify, TalkErased, Transitioned
from jarvis_fsm.core.events import Speaking
from jarvis_fsm.core.tasks import task_named
from jarvis_fsm.daemon.notifier import Notifier
from jarvis_fsm.daemon.reading_aloud import AnswerReader
from jarvis_fsm.daemon.status_board import StatusBoard
from jarvis_fsm.model.answer import Cause, Problem
from jarvis_fsm.model.config import Config
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.states import FireState
from jarvis_fsm.model.status import LOGIN
from jarvis_fsm.model.text import Text
from jarvis_fsm.web.feed import Feed

_ANSWERED = Text("An answer is on the dashboard.", "ダッシュボードに回答が届きました。")
_EXPIRED = "expired"  # the topic of an alert


class Announcer:
    def __init__(self, board: StatusBoard, feed: Feed, submit: Callable[[Speaking], object]) -> None:
        self._board, self._feed = board, feed
        self.notifier = Notifier(board.alert)
        self.reader = AnswerReader(submit, board.alert)

    def react(self, effect: Effect, config: Config) -> None:
        match effect:
            case Notify(text, outlets):
                self.notifier.send(text, outlets, config)
            case Transitioned(machine, source, dest, reason):
                logger.debug("{}: {} -> {} ({})", machine, source, dest, reason)
            case FireStepped(Fire(state=FireState.POSTED) as fire, source) if (
                source is not FireState.RETRACTED
            ):
                self._answered(fire, config)
            case FireStepped(Fire(state=FireState.RETRACTED) as fire):
                self.reader.stop(fire.id)
            case FireStepped(Fire(problem=Problem(cause=Cause.LOGGED_OUT)), FireState.RUNNING):
                self._logged_out(config)
            case ArrivedExpired():
                self._board.alert(_EXPIRED, _expired(config.privacy.keep_days))
            case TalkErased():
                self.reader.stop()
                self._board.alert(_EXPIRED, None)

    def _answered(self, fire: Fire, config: Config) -> None:
        if fire.has_run:
            self._board.alert(LOGIN, None)
        if config.speak.enabled and not task_named(fire.task).in_background:
            self.reader.say(fire, config.speak)
        if config.notify.unseen_answers and not self._feed.is_watched:
            self.notifier.send(_ANSWERED, ("desktop",), config)

    def _logged_out(self, config: Config) -> None:
        if LOGIN not in self._board.alerts:
            self._board.alert(LOGIN, text := Problem(Cause.LOGGED_OUT).text)
            self.notifier.send(text, ("desktop",), config)


def _expired(keep_days: int | None) -> Text:
    return Text(
        f"Some of this talk is older than privacy.keep_days ({keep_days}). Search leaves it out, and it will be erased after midnight. "
        "Raise keep_days to keep it.",
        f"privacy.keep_days（{keep_days}日）より古い会話が含まれています。検索には出ず、日付が変わると消去されます。"
        "残すには keep_days を増やしてください。",
    )
