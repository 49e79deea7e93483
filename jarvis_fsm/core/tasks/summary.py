"""A summary of the meeting so far, or of the time that the request names."""

from dataclasses import dataclass

from jarvis_fsm.core.recall.briefing import brief_summary
from jarvis_fsm.core.tasks.answer import ask, prepare, refusal
from jarvis_fsm.core.tasks.protocol import Assignment, CardExtras, Plan, Task
from jarvis_fsm.hearing.request import ParsedRequest
from jarvis_fsm.model.fire import Fire, TaskName
from jarvis_fsm.model.rules import Rules


@dataclass(frozen=True, slots=True)
class SummaryDetails:
    partial: bool = False  # there was no room for the start of the meeting


class Summary(Task[SummaryDetails]):
    name, details = TaskName.SUMMARY, SummaryDetails

    def takes(self, request: ParsedRequest, rules: Rules) -> bool:
        own = rules.tasks.summary
        if request.says(own.words):
            return request.says(own.of_the_talk) or not request.has_subject_besides(own.words)
        # 「昨日は何を話した？」 names a time and nothing else.
        return request.when is not None and not request.keys and request.says(rules.recall.refers_back)

    def plan(self, assignment: Assignment[SummaryDetails]) -> Plan:
        if declined := refusal(assignment):
            return declined
        briefing = prepare(assignment, brief_summary)
        assignment.details = SummaryDetails(briefing.partial)
        return ask(assignment, briefing)

    def card(self, fire: Fire, details: SummaryDetails) -> CardExtras:
        return CardExtras(partial=details.partial)


TASK = Summary()
