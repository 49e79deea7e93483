"""What only a running daemon knows: its inputs and its present problems. Each change is sent to the open pages."""

from collections.abc import Callable

from loguru import logger

from jarvis_fsm.api.views import View
from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.status import DEAFNESS, InputStatus
from jarvis_fsm.model.text import Text
from jarvis_fsm.system.language import local
from jarvis_fsm.web.feed import Feed

_DEAF = ("opening", "loading", "no_signal", "unavailable")
_METER_STEPS = 20


class StatusBoard:
    def __init__(self, feed: Feed, on_change: Callable[[], None]) -> None:
        self._feed, self._on_change = feed, on_change
        self.alerts: dict[str, Text] = {}
        self.input: InputStatus | None = None
        self.second_input: InputStatus | None = None
        self._level = 0.0

    @property
    def why_deaf(self) -> Text | None:
        """The cause and its mend, if an alert gives them."""
        return next((self.alerts[topic] for topic in DEAFNESS if topic in self.alerts), None)

    @property
    def cannot_hear(self) -> bool:
        inputs = (self.input, self.second_input)
        return self.why_deaf is not None or any(one and one.state in _DEAF for one in inputs)

    def report(self, status: InputStatus) -> None:
        self.input = status
        self._on_change()

    def report_second(self, status: InputStatus | None) -> None:
        self.second_input = status
        self._on_change()

    def show_level(self, level: float) -> None:
        if (step := round(level * _METER_STEPS) / _METER_STEPS) != self._level:
            self._level = step
            self._feed.publish("level", lambda: {"level": step})

    def alert(self, topic: str, text: Text | None) -> None:
        """Show a problem in the terminal and on the page, until it is cleared with None."""
        if text == self.alerts.get(topic):
            return
        if text is None:
            del self.alerts[topic]
        else:
            self.alerts[topic] = text
            logger.warning("{}", local(text))
        self._on_change()

    def view(self) -> View:
        return {
            "input": to_plain(self.input),
            "second_input": to_plain(self.second_input),
            "alerts": [{"topic": topic, "text": to_plain(text)} for topic, text in self.alerts.items()],
        }
