"""Sending the open pages each line, card, rule and meeting that has changed."""

from functools import partial

from jarvis_fsm.api.views import View, fire_view, line_view
from jarvis_fsm.core.effects import DropMeeting, Effect, FireStepped, RelabelLines, TalkErased
from jarvis_fsm.core.orchestrator import Orchestrator
from jarvis_fsm.daemon.agent_runs import AgentRuns
from jarvis_fsm.model.fact import Fact
from jarvis_fsm.model.fire import Fire, TaskName
from jarvis_fsm.model.lesson import Lesson
from jarvis_fsm.model.meeting import Meeting
from jarvis_fsm.model.memory import ROOM
from jarvis_fsm.model.plain import to_plain
from jarvis_fsm.model.states import FireState
from jarvis_fsm.model.talk import Line
from jarvis_fsm.web.feed import Feed


class PageUpdates:
    def __init__(self, feed: Feed, orchestrator: Orchestrator, runs: AgentRuns) -> None:
        self._feed, self._orchestrator, self._runs = feed, orchestrator, runs
        self._announced: dict[int, object] = {}  # what the pages were last told of each meeting

    def react(self, effect: Effect) -> None:
        match effect:
            case Fire(forgotten=False):
                self._publish(effect)
            case Fact():
                self._feed.publish("facts", dict)
            case Lesson():
                self._feed.publish("rules", dict)
            case Meeting(unfinished=False) if self._announced.get(effect.id) != (effect.title, effect.ticks):
                self._announced[effect.id] = (
                    effect.title,
                    effect.ticks,
                )  # each line lengthens it, which is no news
                self._feed.publish("meetings", dict)
            case DropMeeting(meeting_id):
                self._announced.pop(meeting_id, None)
                self._feed.publish("meetings", dict)
            case FireStepped(fire, source) if fire.task is TaskName.MINUTES and FireState.POSTED in (
                source,
                fire.state,
            ):
                self._feed.publish("meetings", dict)
            case Line() if effect.track == ROOM:
                self._feed.publish("line", partial(line_view, effect, self._orchestrator.settings))
            case TalkErased() | RelabelLines():
                self._feed.close()  # each page reconnects, and draws itself afresh

    def answer_grew(self, fire_id: int) -> None:
        if (fire := self._orchestrator.fires.get(fire_id)) and fire.state is FireState.RUNNING:
            self._publish(fire)

    def with_text_so_far(self, fire: View) -> View:
        """With what only its runs know: the words so far, and what they are waiting for."""
        progress = self._runs.progress(fire["id"]) if fire["state"] is FireState.RUNNING else None
        return fire | {
            "answer": fire["answer"] or self._runs.text_so_far(fire["id"]),
            "progress": to_plain(progress) or fire["progress"],
        }

    def _publish(self, fire: Fire) -> None:
        self._feed.publish(
            "fire", lambda: self.with_text_so_far(fire_view(fire, self._orchestrator.settings))
        )
